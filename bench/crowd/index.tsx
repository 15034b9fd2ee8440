import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { Crowd, loadModel, type CrowdHandle, type CrowdProps } from 'backlot'
import type { HeadlessScene } from 'backlot/headless'
import { createRef } from 'react'
import type { BenchOptions, Report } from '../report.js'
import { Clones } from './clones.js'
import { heldBytes, openSquare, timeFrames, type Timing } from './measure.js'

type Row = (string | number)[]

/** A usual game character, which gives the headline; then the lightest for clones to draw, and one of many parts. */
const MODELS = ['unreal-mannequin.glb', 'cesium-man.glb', 'town-woman.glb']
const COUNT = 1000
const SCALES = [5000, 50_000] as const
/** Square metres for each person. */
const ROOM = 4
const MEGABYTE = 2 ** 20

const sideFor = (count: number): number => Math.sqrt(count * ROOM)

async function openCrowd(count: number, options: BenchOptions, cast?: CrowdProps['cast']): Promise<HeadlessScene> {
  const half = sideFor(count) / 2
  // prettier-ignore
  const area: CrowdProps['area'] = { outline: [[-half, -half], [half, -half], [half, half], [-half, half]] }
  const crowd = createRef<CrowdHandle>()
  const errors: Error[] = []
  const scene = await openSquare(
    <Crowd ref={crowd} count={count} area={area} cast={cast} steady onError={(error) => errors.push(error)} />,
    options,
  )
  if (errors.length > 0) throw errors[0]
  const live = crowd.current!.near(0, 0, 2 * half).length
  if (live !== count) throw new Error(`${live} of ${count} people are about, so the comparison would be unfair.`)
  return scene
}

async function compare(name: string, options: BenchOptions): Promise<{ timings: Timing[]; adapter: string }> {
  const file = readFileSync(resolve(process.env.BACKLOT_CORPUS ?? '../shared', 'rigs', name))
  const model = await loadModel(file, { name })
  const scenes = [
    await openSquare(<Clones model={model} count={COUNT} side={sideFor(COUNT)} />, options),
    await openCrowd(COUNT, options, [file]),
    await openSquare(null, options),
  ]
  const timings = await timeFrames(scenes, options)
  const { adapter } = await scenes[0].stats()
  for (const scene of scenes) await scene.unmount()
  return { timings, adapter }
}

async function scale(options: BenchOptions): Promise<(Timing & { heldBytes: number })[]> {
  const scenes: HeadlessScene[] = []
  const held: number[] = []
  // What is made only once in a process would otherwise count against the first.
  await (await openCrowd(1, options)).unmount()
  for (const count of SCALES) {
    const before = heldBytes()
    scenes.push(await openCrowd(count, options))
    held.push(heldBytes() - before)
  }
  const timings = await timeFrames(scenes, options)
  for (const scene of scenes) await scene.unmount()
  return timings.map((timing, i) => ({ ...timing, heldBytes: held[i] }))
}

function gains(model: string, [peer, ours, bare]: Timing[]): Row[] {
  const gain = (name: string, key: keyof Timing): Row => [name, peer[key], ours[key], peer[key] / ours[key], bare[key]]
  return [
    [`${COUNT} of ${model}`, 'clones', 'Backlot', 'ratio', 'nobody'],
    gain('main thread, ms', 'mainTime'),
    gain('frame, ms', 'frameTime'),
    gain('draws', 'draws'),
    gain('triangles', 'triangles'),
  ]
}

export async function benchCrowd(options: BenchOptions): Promise<Report> {
  const [few, many] = await scale(options)
  const runs = []
  for (const name of MODELS.slice(0, options.quick ? 1 : undefined))
    runs.push({ name, ...(await compare(name, options)) })
  const [{ timings, adapter }] = runs
  const [peer, ours, bare] = timings

  const cost = (name: string, key: keyof typeof few, unit = 1): Row => [
    name,
    few[key] / unit,
    many[key] / unit,
    many[key] / few[key],
  ]
  return {
    adapter,
    speedup: peer.mainTime / ours.mainTime,
    figures: { frameSpeedup: peer.frameTime / ours.frameTime, peer, ours, nobody: bare, scaling: { few, many } },
    tables: [
      ...runs.map((run) => gains(run.name, run.timings)),
      [
        ['built-in people', ...SCALES, 'ratio'],
        cost('main thread, ms', 'mainTime'),
        cost('frame, ms', 'frameTime'),
        cost('draws', 'draws'),
        cost('triangles', 'triangles'),
        cost('GPU memory, MB', 'bytes', MEGABYTE),
        cost('heap and arrays, MB', 'heldBytes', MEGABYTE),
      ],
    ],
  }
}
