import { cpus } from 'node:os'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createWorld } from 'backlot/systems'
import { Population } from '../../src/systems/crowd/sim/population.js'
import { median, type BenchOptions, type Report } from '../report.js'
import { halfSideFor, overlapOf, type Contender } from './contender.js'
import { recastCrowd } from './peer.js'

// Ours all avoid and move in every step. Each looks for new neighbours in every eighth, and at its way in every fourth.
const OURS = 10_000
const PEERS = 1000
const SCALES = [5000, 50_000]
/** Metres within which two people overlap. */
const OVERLAP = 0.3
/** Steps that each contender takes at a turn. They alternate, so that a busy machine slows both alike. */
const TURN = 30

function ourCrowd(count: number, coarse: boolean): Contender {
  const half = halfSideFor(count)
  const outline = [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ] as const
  const population = new Population(createWorld(), { area: { outline }, count, coarse })
  population.begin(0, 0)
  return {
    step: () => population.step(0, 0),
    positions: () => population.near(0, 0, Infinity).map(({ position: [x, , z] }) => [x, z]),
    dispose: () => population.dispose(),
  }
}

/** Each one's median milliseconds a step, and its mean share of overlaps, over the later half of some turns. */
function race(contenders: Contender[], turns: number): { time: number; overlap: number }[] {
  const runs = contenders.map(() => ({ times: [] as number[], overlap: 0 }))
  for (let turn = -turns; turn < turns; turn++)
    contenders.forEach((contender, k) => {
      for (let step = 0; step < TURN; step++) {
        contender.tend?.()
        const start = performance.now()
        contender.step()
        if (turn >= 0) runs[k].times.push(performance.now() - start)
      }
      if (turn >= 0) runs[k].overlap += overlapOf(contender.positions(), OVERLAP) / turns
    })
  for (const contender of contenders) contender.dispose()
  return runs.map(({ times, overlap }) => ({ time: median(times), overlap }))
}

/** Megabytes of heap and typed arrays that a crowd keeps. */
function memoryOf(count: number): number {
  setFlagsFromString('--expose-gc')
  const collect: () => void = runInNewContext('gc')
  const used = (): number => {
    // Buffers are freed by the collection after the one that finds them dead.
    collect()
    collect()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return (heapUsed + arrayBuffers) / 2 ** 20
  }
  const before = used()
  const crowd = ourCrowd(count, true)
  const after = used()
  crowd.dispose()
  return after - before
}

export async function benchCrowdSim({ quick }: BenchOptions): Promise<Report> {
  const memory = SCALES.map(memoryOf)
  const [peer, ours] = race([await recastCrowd(PEERS), ourCrowd(OURS, false)], quick ? 4 : 30)
  const [full, coarse] = [false, true].map((isCoarse) =>
    race(
      SCALES.map((count) => ourCrowd(count, isCoarse)),
      quick ? 1 : 5,
    ).map(({ time }) => time),
  )
  const speedup = peer.time / PEERS / (ours.time / OURS)
  const against = [
    ['one person to 4 m²', 'recast-navigation', 'Backlot', 'ratio'],
    ['people', PEERS, OURS, ''],
    ['step, ms', peer.time, ours.time, peer.time / ours.time],
    ['for one person, µs', (1000 * peer.time) / PEERS, (1000 * ours.time) / OURS, speedup],
    [`within ${OVERLAP} m of another, %`, 100 * peer.overlap, 100 * ours.overlap, ''],
  ]
  const row = (name: string, [few, many]: number[]): (string | number)[] => [name, few, many, many / few]
  const scaling = [
    ['people', ...SCALES, 'ratio'],
    row('step, ms', coarse),
    row('step with nobody coarse, ms', full),
    row('memory, MB', memory),
  ]
  return {
    speedup,
    adapter: cpus()[0]?.model ?? 'the CPU',
    tables: [against, scaling],
    figures: { peer, ours, scales: SCALES, coarse, full, memory },
  }
}
