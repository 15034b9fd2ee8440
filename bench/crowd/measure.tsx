import { Sky } from 'backlot'
import { renderScene, type HeadlessScene } from 'backlot/headless'
import type { ReactNode } from 'react'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { mainThreadTimes } from '../mainThread.js'
import { median, type BenchOptions } from '../report.js'

const EYE_HEIGHT = 1.6
/** Metres. */
const FLOOR = 1000

/** A sunlit floor with the sun's shadows, seen at eye level from the middle. */
export function openSquare(people: ReactNode, { quick }: BenchOptions): Promise<HeadlessScene> {
  const [width, height] = quick ? [320, 180] : [960, 540]
  const scene = (
    <>
      <Sky />
      <mesh rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[FLOOR, FLOOR]} />
        <meshLambertMaterial color="#8d8578" />
      </mesh>
      {people}
    </>
  )
  return renderScene(scene, {
    width,
    height,
    seed: 7,
    quality: 'high',
    antialias: 'none',
    camera: { position: [0, EYE_HEIGHT, 0], target: [0, EYE_HEIGHT - 0.5, -10] },
    timeout: 600_000,
  })
}

export interface Timing {
  /** Median milliseconds a frame on the main thread, and until the GPU has finished. */
  mainTime: number
  frameTime: number
  draws: number
  triangles: number
  bytes: number
}

/** Milliseconds for which a scene runs before it is timed, for the JIT to settle, and then in each round. */
const SPELL = { warm: 4000, round: 1000, quick: 300 } as const
const LEAST_FRAMES = 3

async function runFor(scene: HeadlessScene, milliseconds: number): Promise<number[]> {
  const times: number[] = []
  for (const end = performance.now() + milliseconds; performance.now() < end;)
    times.push(...(await mainThreadTimes(scene, LEAST_FRAMES, () => {})))
  return times
}

/** Times some scenes. They take turns, so that a slow spell of the machine falls on all alike. */
export async function timeFrames(scenes: HeadlessScene[], { quick }: BenchOptions): Promise<Timing[]> {
  const samples = scenes.map(() => ({ main: [] as number[], frame: [] as number[] }))
  for (const scene of scenes) {
    await runFor(scene, quick ? SPELL.quick : SPELL.warm)
    // A software driver compiles a pipeline when it first runs it.
    await scene.step()
  }
  for (let round = 0; round < (quick ? 1 : 5); round++) {
    for (const [i, scene] of scenes.entries()) {
      samples[i].main.push(median(await runFor(scene, quick ? SPELL.quick : SPELL.round)))
      samples[i].frame.push((await scene.step()).frameTime)
    }
  }
  return Promise.all(
    scenes.map(async (scene, i) => {
      const { draws, triangles, bytes } = await scene.stats()
      return { mainTime: median(samples[i].main), frameTime: median(samples[i].frame), draws, triangles, bytes }
    }),
  )
}

/** Bytes in the JavaScript heap and in typed arrays, once the garbage is gone. */
export function heldBytes(): number {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc') as () => void
  // Typed arrays are freed by the collection after the one that finds them dead.
  collect()
  collect()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}
