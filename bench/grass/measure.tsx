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
    shadows: 'none',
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

/** A scene under test, and how to count what its grass drew. */
export interface Contender {
  scene: HeadlessScene
  count(): Promise<Record<string, number>>
}

/**
 * For each contender, the mean over some stops on the path of a frame's time until the GPU has finished, and of its
 * counts. They take turns frame by frame, so that a slow spell of the machine falls on all alike.
 */
export async function alongPath(contenders: Contender[], { quick }: BenchOptions): Promise<Record<string, number>[]> {
  const stops = quick ? [0] : [0, 45, 90, 135, 180]
  const means = contenders.map((): Record<string, number> => ({}))
  for (const metres of stops) {
    const times = contenders.map((): number[] => [])
    for (const { scene } of contenders) await arrive(scene, metres)
    for (let frame = 0; frame <= (quick ? 1 : 5); frame++) {
      for (const [i, { scene }] of contenders.entries()) times[i].push((await scene.step()).frameTime)
    }
    for (const [i, { count }] of contenders.entries()) {
      // The first frame uploads all that was streamed while catching up.
      const figures = { ...(await count()), frameTime: median(times[i].slice(1)) }
      for (const [name, value] of Object.entries(figures)) means[i][name] = (means[i][name] ?? 0) + value / stops.length
    }
  }
  return means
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
  scenes: HeadlessScene[],
  { quick }: BenchOptions,
): Promise<{ typical: number; worst: number }[]> {
  const [runs, frames] = quick ? [1, 60] : [9, 300]
  const results = scenes.map((): number[][] => [])
  for (let run = 0; run <= runs; run++) {
    for (const [i, scene] of scenes.entries()) {
      await arrive(scene, 0)
      const times = await mainThreadTimes(scene, SETTLING_FRAMES + frames, (frame) =>
        walk(scene, (frame / 60) * TRAVEL_SPEED),
      )
      if (run > 0) results[i].push(times.slice(SETTLING_FRAMES))
    }
  }
  return results.map((all) => {
    const perFrame = all[0].map((_, frame) => median(all.map((times) => times[frame])))
    return { typical: median(perFrame), worst: Math.max(...perFrame) }
  })
}

/** For each scene, the median frame and main-thread time with the camera at rest, taking turns. */
export async function atRest(
  scenes: HeadlessScene[],
  { quick }: BenchOptions,
): Promise<{ frameTime: number; mainTime: number }[]> {
  const results = scenes.map(() => ({ frame: [] as number[], main: [] as number[] }))
  for (let run = 0; run < (quick ? 1 : 12); run++) {
    for (const [i, scene] of scenes.entries()) {
      results[i].main.push(median(await mainThreadTimes(scene, 100, () => {})))
      results[i].frame.push((await scene.step()).frameTime)
    }
  }
  return results.map(({ frame, main }) => ({ frameTime: median(frame), mainTime: median(main) }))
}
