import type { Work } from '../../../base/work.js'
import type { Grid } from '../chart.js'
import { fitBar } from './bar.js'
import type { Onset } from './onsets.js'

/** Beats a minute. */
const SLOWEST = 66
const FASTEST = 190
const STEP = 0.25
/** Seconds in one bin of the gaps between onsets, and by which a player may be out. */
const BIN = 0.004
const SLACK = 0.02
/** Numbers of beats after which a rhythm repeats. */
const REPEATS = [1, 2, 4]
const CANDIDATES = 6
/** The share by which a rough tempo may be out. */
const ROUGH = 0.008
const FOLD_BINS = 64
/** Where a rhythm does not settle between a tempo and its double, the one nearer to this wins. */
const LIKELIEST = 120
const BIAS = 0.12
const LEAST_ONSETS = 8
/** How many times chance the beats must catch of the onsets' weight, and more by `LUCK / √count`. */
const CLEAR_BEAT = 1.25
const LUCK = 9

/** The tempos at which the onsets best repeat, each with its half and its double. */
function* roughTempos(onsets: Onset[]): Work<number[]> {
  const longest = (Math.max(...REPEATS) * 60) / SLOWEST + SLACK
  const gaps = new Float64Array(Math.ceil(longest / BIN) + 2)
  for (let i = 0; i < onsets.length; i++) {
    for (let j = i + 1; j < onsets.length && onsets[j].time - onsets[i].time < longest; j++)
      gaps[Math.round((onsets[j].time - onsets[i].time) / BIN)] += onsets[i].weight * onsets[j].weight
    if (i % 500 === 0) yield
  }
  const near = (gap: number): number => {
    let sum = 0
    for (let bin = Math.ceil((gap - SLACK) / BIN); bin * BIN < gap + SLACK; bin++)
      sum += gaps[bin] * (1 - Math.abs(bin * BIN - gap) / SLACK)
    return sum
  }
  const scored = Array.from({ length: (FASTEST - SLOWEST) / STEP + 1 }, (_, i) => {
    const bpm = SLOWEST + i * STEP
    return { bpm, score: REPEATS.reduce((sum, beats) => sum + near((beats * 60) / bpm), 0) }
  })
  return scored
    .filter(({ score }, i) => score > (scored[i - 1]?.score ?? 0) && score >= (scored[i + 1]?.score ?? 0))
    .sort((a, b) => b.score - a.score)
    .slice(0, CANDIDATES)
    .flatMap(({ bpm }) => [bpm, bpm / 2, bpm * 2])
    .filter((bpm) => bpm >= SLOWEST && bpm <= FASTEST)
    .filter((bpm, i, all) => all.findIndex((other) => Math.abs(other / bpm - 1) < ROUGH / 2) === i)
}

/** How closely the onsets pile up when all beats are laid over each other. */
function sharpness(onsets: Onset[], bpm: number, fold: Float64Array): number {
  fold.fill(0)
  for (let i = 0; i < onsets.length; i++) {
    const place = ((onsets[i].time * bpm) / 60) * FOLD_BINS
    const bin = Math.floor(place)
    fold[bin % FOLD_BINS] += onsets[i].weight * (bin + 1 - place)
    fold[(bin + 1) % FOLD_BINS] += onsets[i].weight * (place - bin)
  }
  let sum = 0
  for (let i = 0; i < FOLD_BINS; i++) sum += (fold[i] + 2 * fold[(i + 1) % FOLD_BINS] + fold[(i + 2) % FOLD_BINS]) ** 2
  return sum
}

/** The tempo near a rough one that stays in step from the first onset to the last. */
function* refine(onsets: Onset[], rough: number): Work<number> {
  const fold = new Float64Array(FOLD_BINS)
  const step = BIN / (onsets.at(-1)!.time - onsets[0].time)
  let best = { bpm: rough, score: 0 }
  for (let i = -Math.ceil(ROUGH / step); i * step <= ROUGH; i++) {
    const bpm = rough * (1 + i * step)
    const score = sharpness(onsets, bpm, fold)
    if (score > best.score) best = { bpm, score }
    if (i % 16 === 0) yield
  }
  return best.bpm
}

/** The steady beat that some onsets keep, or `null` if they keep none. A tempo that is given is taken as it is. */
export function* findGrid(onsets: Onset[], given?: number): Work<Grid | null> {
  if (onsets.length < LEAST_ONSETS) return null
  let best: (Grid & { score: number; clarity: number }) | null = null
  for (const rough of given ? [given] : yield* roughTempos(onsets)) {
    const bpm = given ?? (yield* refine(onsets, rough))
    const { phase, fit, clarity } = fitBar(onsets, bpm)
    const score = fit * (1 - BIAS * Math.abs(Math.log2(bpm / LIKELIEST)))
    if (!best || score > best.score) best = { bpm, phase, score, clarity }
    yield
  }
  return best && best.clarity > CLEAR_BEAT + LUCK / Math.sqrt(onsets.length)
    ? { bpm: best.bpm, phase: best.phase }
    : null
}
