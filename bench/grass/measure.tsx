import { Sky, Terrain } from 'backlot'
import { renderScene, type HeadlessScene } from 'backlot/headless'
import type { ReactNode } from 'react'
import type { PerspectiveCamera } from 'three/webgpu'
import { mainThreadTimes } from '../mainThread.js'
import { median, type BenchOptions } from '../report.js'

const EYE_HEIGHT = 1.6
/** Metres a second. */
const TRAVEL_SPEED = 20
/** Frames that the slowest streamer needs to catch up: one for each tile. */
const CATCH_UP_FRAMES = 100

/** Frames after a jump that are not counted: they upload all that was streamed while catching up. */
const SETTLING_FRAMES = 5

/** Slices of depth in metres, each masked alone. */
export const BANDS = { near: [0.1, 8], middle: [8, 25], far: [25, 60] } as const
export type Coverage = Record<keyof typeof BANDS, number>

export function openMeadow(grass: ReactNode, { quick }: BenchOptions): Promise<HeadlessScene> {
  const [width, height] = quick ? [320, 180] : [960, 540]
  const scene = (
    <>
      <Sky />
      <Terrain />
      {grass}
    </>
  )
  return renderScene(scene, {
    width,
    height,
    seed: 7,
    quality: 'high',
    antialias: 'none',
    budgeted: true,
    timeout: 600_000,
  })
}

/** Puts the camera some metres along the one path, looking along it. */
function walk({ camera, world }: HeadlessScene, metres: number, height = EYE_HEIGHT, pitch = -0.09): void {
  const [x, z] = [metres * 0.6 + Math.sin(metres / 40) * 12, 6 - metres * 0.8]
  camera.position.set(x, world.scope.ground.heightAt(x, z) + height, z)
  camera.rotation.set(pitch, -0.64 - Math.cos(metres / 40) * 0.2, 0, 'YXZ')
}

async function arrive(scene: HeadlessScene, metres: number, height?: number, pitch?: number): Promise<void> {
  walk(scene, metres, height, pitch)
  await scene.step(CATCH_UP_FRAMES * 3, { draw: 'none', delta: 0 })
}

/** The mean over some stops on the path of a frame's time until the GPU has finished, and of what `count` gives there. */
export async function alongPath<T extends Record<string, number>>(
  scene: HeadlessScene,
  { quick }: BenchOptions,
  count: () => Promise<T>,
): Promise<T & { frameTime: number }> {
  const stops = quick ? [0] : [0, 45, 90, 135, 180]
  const mean: Record<string, number> = {}
  await scene.step()
  for (const metres of stops) {
    await arrive(scene, metres)
    const times: number[] = []
    for (let frame = 0; frame < (quick ? 1 : 3); frame++) times.push((await scene.step()).frameTime)
    for (const [name, value] of Object.entries({ ...(await count()), frameTime: median(times) }))
      mean[name] = (mean[name] ?? 0) + value / stops.length
  }
  return mean as T & { frameTime: number }
}

/** The percentage of the picture that blades alone cover in each band. */
export async function coverage(scene: HeadlessScene, height?: number, pitch?: number): Promise<Coverage> {
  const camera = scene.camera as PerspectiveCamera
  const original = [camera.near, camera.far] as const
  const clip = ([near, far]: readonly [number, number]): void =>
    Object.assign(camera, { near, far }).updateProjectionMatrix()
  const backdrop = ['<Sky>', '<Terrain>'].map((name) => scene.scene.getObjectByName(name)!)
  await arrive(scene, 0, height, pitch)

  const shares: Record<string, number> = {}
  for (const object of backdrop) object.visible = false
  for (const [band, depths] of Object.entries(BANDS)) {
    clip(depths)
    await scene.step(1, { delta: 0 })
    const pixels = await scene.pixels()
    shares[band] = (pixels.filter((value, i) => i % 4 === 3 && value > 127).length / (pixels.length / 4)) * 100
  }
  for (const object of backdrop) object.visible = true
  clip(original)
  return shares as Coverage
}

/**
 * The main thread's typical and worst frame while travelling. The same stretch is run several times after a warm-up,
 * and each frame counts with its median, so that the worst is the code's and not a hiccup of the machine's.
 */
export async function travel(
  scene: HeadlessScene,
  { quick }: BenchOptions,
): Promise<{ typical: number; worst: number }> {
  const [runs, frames] = quick ? [1, 60] : [9, 300]
  const results: number[][] = []
  for (let run = 0; run <= runs; run++) {
    await arrive(scene, 0)
    const times = await mainThreadTimes(scene, SETTLING_FRAMES + frames, (frame) =>
      walk(scene, (frame / 60) * TRAVEL_SPEED),
    )
    if (run > 0) results.push(times.slice(SETTLING_FRAMES))
  }
  const perFrame = results[0].map((_, frame) => median(results.map((times) => times[frame])))
  return { typical: median(perFrame), worst: Math.max(...perFrame) }
}
