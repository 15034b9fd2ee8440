import { wrap } from '../../../base/math.js'
import { BAR } from '../passages.js'
import type { Onset } from './onsets.js'

const BEAT_BINS = 48
const BINS = BAR * BEAT_BINS
/** Seconds to either side of a beat in which an onset is on it. */
const WINDOW = 0.035
/** What counts for a tempo besides the weight on its beats: a snare on 2 and 4, and little between the beats. */
const BACKBEAT = 1.6
const OFFBEAT = 0.5
/** What tells a bar's first beat from the others: a kick on it, and that the music starts there. */
const DOWNBEAT = 0.2
const OPENING = 0.1
/** The music starts with the first onset that has this share of the greatest weight. */
const LOUD = 0.3

export interface BarFit {
  /** Seconds at which a bar starts: the first that does. */
  phase: number
  /** How much the onsets sound like a bar of this tempo. It compares between tempos of one track. */
  fit: number
  /** The weight on the beats, over what chance would put there. */
  clarity: number
}

/** The mean bar: what falls round each of its bins. */
function fold(onsets: Onset[], bar: number, key: 'kick' | 'snare' | 'weight'): Float64Array {
  const bins = new Float64Array(BINS)
  const reach = (WINDOW / bar) * BINS
  for (const onset of onsets) {
    const place = (onset.time / bar) * BINS
    for (let bin = Math.ceil(place - reach); bin < place + reach; bin++)
      bins[wrap(bin, BINS)] += onset[key] * bar * (1 - ((bin - place) / reach) ** 2)
  }
  return bins
}

/** Finds where bars of a tempo start, by how a drummer marks them. */
export function fitBar(onsets: Onset[], bpm: number): BarFit {
  const bar = (BAR * 60) / bpm
  const [kick, snare, weight] = (['kick', 'snare', 'weight'] as const).map((key) => fold(onsets, bar, key))
  const loud = LOUD * onsets.reduce((top, onset) => Math.max(top, onset.weight), 0)
  const opening = onsets.find((onset) => onset.weight >= loud)!.time
  const chance = weight.reduce((sum, value) => sum + value) / BINS
  let best = { phase: 0, fit: 0, clarity: 0, score: -Infinity }
  for (let bin = 0; bin < BINS; bin++) {
    const at = (bins: Float64Array, beat: number): number => bins[Math.round(bin + beat * BEAT_BINS) % BINS]
    const mean = (from: number): number =>
      (at(weight, from) + at(weight, from + 1) + at(weight, from + 2) + at(weight, from + 3)) / BAR
    const answer = Math.min(at(snare, 1), at(snare, 3)) - Math.max(at(snare, 0), at(snare, 2))
    // A snare answers a kick. Without one, any even click would pass for a backbeat at twice its tempo.
    const backbeat = Math.min(answer, at(kick, 0))
    // At two thirds of a tempo, its half beats fall on both thirds. Swing uses only the second.
    const between = Math.max(mean(0.5), Math.min(mean(1 / 3), mean(2 / 3)))
    const fit = mean(0) - OFFBEAT * between + BACKBEAT * Math.max(backbeat, 0)
    const phase = (bin / BINS) * bar
    const opens = Math.abs(wrap(opening - phase + bar / 2, bar) - bar / 2) < WINDOW
    const score = fit + DOWNBEAT * at(kick, 0) + (opens ? OPENING * mean(0) : 0)
    if (score > best.score) best = { phase, fit, clarity: mean(0) / chance, score }
  }
  return { phase: wrap(best.phase + meanLag(onsets, best.phase, bar / BAR), bar), fit: best.fit, clarity: best.clarity }
}

/** Seconds by which the onsets on some beats come after them. */
function meanLag(onsets: Onset[], phase: number, beat: number): number {
  let sum = 0
  let total = 0
  for (const { time, weight } of onsets) {
    const lag = wrap(time - phase + beat / 2, beat) - beat / 2
    if (Math.abs(lag) > WINDOW) continue
    sum += lag * weight
    total += weight
  }
  return total > 0 ? sum / total : 0
}
