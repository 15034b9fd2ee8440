import { readFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { resolve } from 'node:path'
import { loadModel, readRig, retarget, type Model, type Rig } from 'backlot/systems'
import type { AnimationClip } from 'three/webgpu'
import { median, type BenchOptions, type Report } from '../report.js'
import { limbError } from './error.js'
import { preparePeer } from './peer.js'

const LIBRARY = 'rigify-clip-library.glb'
const TARGET = 'unreal-mannequin.glb'
/** Keys a second, for both. */
const RATE = 30

function open(name: string): Promise<Model> {
  const file = resolve(process.env.BACKLOT_CORPUS ?? '../shared', 'rigs', name)
  return loadModel(readFileSync(file), { name })
}

interface Run {
  milliseconds: number
  rigs: [Rig, Rig]
  clips: AnimationClip[]
}

/** Each run has files of its own, freshly parsed, so no cache can help it. Parsing is not timed. */
async function timed(prepare: (source: Model, target: Model) => () => Omit<Run, 'milliseconds'>): Promise<Run> {
  const work = prepare(await open(LIBRARY), await open(TARGET))
  const start = performance.now()
  return { ...work(), milliseconds: performance.now() - start }
}

const ours = (footLock: boolean): Promise<Run> =>
  timed((source, target) => {
    const rigs: Run['rigs'] = [readRig(source), readRig(target)]
    return () => ({ rigs, clips: source.clips.map((clip) => retarget(clip, ...rigs, { footLock, rate: RATE }).clip) })
  })

const peer = (): Promise<Run> =>
  timed((source, target) => {
    const rigs: Run['rigs'] = [readRig(source), readRig(target)]
    const convert = preparePeer(...rigs, RATE)
    return () => ({ rigs, clips: source.clips.map(convert) })
  })

const reading = (): Promise<Run> =>
  timed((source, target) => () => ({ rigs: [readRig(source), readRig(target)], clips: [] }))

export async function benchRetarget({ quick }: BenchOptions): Promise<Report> {
  const contenders = [peer, () => ours(false), () => ours(true), reading]
  const runs: Run[][] = contenders.map(() => [])
  for (let round = 0; round < (quick ? 2 : 9); round++)
    for (const [i, run] of contenders.entries()) runs[i].push(await run())

  const [peerTime, ourTime, lockedTime, readingTime] = runs.map((all) => median(all.map((run) => run.milliseconds)))
  const [peerFirst, ourFirst] = runs.map(([first]) => first.milliseconds)
  // The peer leaves its source posed, so limbs are compared with a fresh one.
  const [source, target] = (await reading()).rigs
  const peerError = limbError(source, runs[0][0].rigs[1], runs[0][0].clips)
  const ourError = limbError(source, target, runs[1][0].clips)
  const table = [
    [`${source.model.clips.length} clips`, 'SkeletonUtils', 'Backlot', 'ratio'],
    ['time, ms', peerTime, ourTime, peerTime / ourTime],
    ['first run in the process, ms', peerFirst, ourFirst, peerFirst / ourFirst],
    ['with foot lock, ms', '', lockedTime, peerTime / lockedTime],
    ['with reading both rigs, ms', '', ourTime + readingTime, peerTime / (ourTime + readingTime)],
    ['limb error, mean °', peerError.mean, ourError.mean, ''],
    ['limb error, worst °', peerError.worst, ourError.worst, ''],
  ]
  return {
    speedup: peerTime / ourTime,
    adapter: cpus()[0]?.model ?? 'the CPU',
    tables: [table],
    figures: { peerTime, ourTime, lockedTime, readingTime, peerFirst, ourFirst, peerError, ourError },
  }
}
