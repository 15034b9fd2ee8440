import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { loadModel, type Quality } from 'backlot'
import type { HeadlessScene } from 'backlot/headless'
import { QUALITIES } from '../../src/stores/status.js'
import { PHASES, type Phase } from '../../src/systems/world/phases.js'
import { median, type BenchOptions, type Report } from '../report.js'
import { garbage, phaseTimes, runFor, type Garbage } from './measure.js'
import { openBaselines, openWorld, PEOPLE, type FullScene } from './scenes.js'

type Row = (string | number)[]

/** A usual game character, as in the crowd's benchmark, which gives the headline; then the lightest for clones. */
const MODELS = ['unreal-mannequin.glb', 'cesium-man.glb']
/** The quality of the headline, which is the default on a real GPU. */
const USUAL: Quality = 'high'
/** Frames for the JIT to settle in, and to measure phases and garbage over; and rounds against the baselines. */
const EFFORT = { full: { warm: 600, frames: 240, rounds: 5 }, quick: { warm: 20, frames: 20, rounds: 1 } } as const
/** Milliseconds of each contender's turn in a round, and the fewest frames. */
const TURN = [600, 3] as const
const [KILOBYTE, MEGABYTE] = [2 ** 10, 2 ** 20]

interface Figures {
  quality: Quality
  people: number
  readyTime: number
  mainTime: number
  phases: Record<Phase, number>
  frameTime: number
  draws: number
  triangles: number
  garbage: Garbage
  bytes: number
  pipelines: number
}

interface Duel {
  model: string
  peerTime: number
  ourTime: number
  peerDraws: number
}

const effortOf = ({ quick }: BenchOptions): (typeof EFFORT)[keyof typeof EFFORT] => EFFORT[quick ? 'quick' : 'full']

async function measure(
  { scene, people }: FullScene,
  options: BenchOptions,
): Promise<Omit<Figures, 'quality' | 'readyTime'>> {
  const { warm, frames } = effortOf(options)
  await runFor(scene, 0, warm)
  const mainTime = median(await runFor(scene, 0, frames))
  const phases = await phaseTimes(scene, frames)
  const made = await garbage(scene, frames)
  // A software driver compiles a pipeline when it first runs it.
  await scene.step()
  const { frameTime } = await scene.step()
  const { draws, triangles, bytes, pipelines } = await scene.stats()
  const count = await people()
  if (count < PEOPLE) throw new Error(`${count} of ${PEOPLE} people are about, so the comparison would be unfair.`)
  return { people: count, mainTime, phases, frameTime, draws, triangles, garbage: made, bytes, pipelines }
}

/** Ours and the baselines take turns, so that a slow spell of the machine falls on both alike. */
async function duel(ours: FullScene, name: string, quality: Quality, options: BenchOptions): Promise<Duel> {
  const file = readFileSync(resolve(process.env.BACKLOT_CORPUS ?? '../shared', 'rigs', name))
  const peer = await openBaselines(await loadModel(file, { name }), ours.door, quality, options)
  const turn = async (scene: HeadlessScene): Promise<number> => median(await runFor(scene, ...TURN))
  const times = { peer: [] as number[], ours: [] as number[] }
  await runFor(peer, 4 * TURN[0], TURN[1])
  for (let round = 0; round < effortOf(options).rounds; round++) {
    times.peer.push(await turn(peer))
    times.ours.push(await turn(ours.scene))
  }
  const peerDraws = peer.renderer.info.render.drawCalls
  await peer.unmount()
  return { model: name, peerTime: median(times.peer), ourTime: median(times.ours), peerDraws }
}

function tablesOf(all: Figures[], duels: Duel[], quality: Quality): Row[][] {
  const row = (name: string, read: (figures: Figures) => number): Row => [name, ...all.map(read)]
  return [
    [
      [`main thread at ${quality}, ms`, 'baselines', 'Backlot', 'ratio', "the baselines' draws"],
      ...duels.map(({ model, peerTime, ourTime, peerDraws }) => [
        `clones of ${model}`,
        peerTime,
        ourTime,
        peerTime / ourTime,
        peerDraws,
      ]),
    ],
    [
      ['', ...all.map((figures) => figures.quality)],
      row('people out of doors', ({ people }) => people),
      row('main thread, ms', ({ mainTime }) => mainTime),
      ...PHASES.map((phase) => row(`  ${phase}`, ({ phases }) => phases[phase])),
      row('frame, ms', ({ frameTime }) => frameTime),
      row('draws', ({ draws }) => draws),
      row('triangles', ({ triangles }) => triangles),
      row('garbage in render, kB', (figures) => figures.garbage.drawing / KILOBYTE),
      row('garbage in the rest, kB', (figures) => figures.garbage.rest / KILOBYTE),
      row('GPU memory, MB', ({ bytes }) => bytes / MEGABYTE),
      row('pipelines', ({ pipelines }) => pipelines),
      row('time to ready, s', ({ readyTime }) => readyTime / 1000),
    ],
  ]
}

export async function benchWorld(options: BenchOptions): Promise<Report> {
  const headline = options.quality ?? USUAL
  const all: Figures[] = []
  const duels: Duel[] = []
  let adapter = ''
  for (const quality of options.quality || options.quick ? [headline] : QUALITIES) {
    const start = performance.now()
    const ours = await openWorld(quality, options)
    const readyTime = performance.now() - start
    all.push({ quality, readyTime, ...(await measure(ours, options)) })
    for (const name of quality === headline ? MODELS.slice(0, options.quick ? 1 : undefined) : [])
      duels.push(await duel(ours, name, quality, options))
    ;({ adapter } = await ours.scene.stats())
    await ours.scene.unmount()
  }
  return {
    adapter,
    speedup: duels[0].peerTime / duels[0].ourTime,
    figures: { quality: headline, baselines: duels, qualities: all },
    tables: tablesOf(all, duels, headline),
  }
}
