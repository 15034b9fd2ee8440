import { TAU } from '../../../base/math.js'
import type { Work } from '../../../base/work.js'

/** The start of a sound. */
export interface Onset {
  /** Seconds. */
  time: number
  /** How much it adds to the bass, and how much it sounds like a snare. */
  kick: number
  snare: number
  /** How much it weighs as a beat. A hi-hat weighs little. */
  weight: number
}

/** What the beat and the sections of a track are found from. */
export interface Onsets {
  onsets: Onset[]
  /** The mean square of each hop. */
  power: Float32Array
  /** Seconds. */
  hop: number
  duration: number
}

/** Seconds. */
const HOP = 0.005
/** Hertz: a kick, a drum's body, three bands that only noise such as a snare's fills together, and cymbals. */
const BANDS = [65, 170, 550, 1400, 3200, 8000] as const
const Q = 1.4
/** Hops. A level is the mean of `SPAN`, and rises above the most of the `MEMORY` before, which hides a bass note's ripple. */
const SPAN = 3
const MEMORY = 5
/** Hops to either side in which an onset is the strongest, and in which its bands are gathered. */
const APART = 8
const GATHER = 3
/** A snare spreads its energy thinly, where a kick has all of its own in one band. */
const SNARE_GAIN = 6
const TONE_GAIN = 0.3
/** An onset weighs at least this share of the track's root mean square. */
const FAINT = 0.03
/** Hops between pauses. */
const SLICE = 400

/** The root mean square round each hop, in one band. */
function* levelsIn(pcm: Float32Array, rate: number, size: number, centre: number): Work<Float32Array> {
  const power = new Float32Array(Math.floor(pcm.length / size))
  const angle = TAU * Math.min(centre / rate, 0.4)
  const alpha = Math.sin(angle) / (2 * Q)
  const gain = alpha / (1 + alpha)
  const a1 = (-2 * Math.cos(angle)) / (1 + alpha)
  const a2 = (1 - alpha) / (1 + alpha)
  const state = new Float64Array(2)
  const filter = (from: number, to: number): void => {
    let [z1, z2] = state
    for (let hop = from; hop < to; hop++) {
      let sum = 0
      for (let i = hop * size, end = i + size; i < end; i++) {
        // The offset keeps a dying filter out of denormal numbers, which are slow.
        const input = gain * pcm[i] + 1e-20
        const output = input + z1
        z1 = z2 - a1 * output
        z2 = -input - a2 * output
        sum += output * output
      }
      power[hop] = sum / size
    }
    state.set([z1, z2])
  }
  for (let hop = 0; hop < power.length; hop += SLICE) {
    filter(hop, Math.min(hop + SLICE, power.length))
    yield
  }
  return power.map((_, hop) => {
    let sum = 0
    for (let i = Math.max(hop - SPAN + 1, 0); i <= hop; i++) sum += power[i]
    return Math.sqrt(sum / SPAN)
  })
}

function most(values: Float32Array, from: number, to: number): number {
  let top = 0
  for (let i = Math.max(from, 0); i <= to && i < values.length; i++) if (values[i] > top) top = values[i]
  return top
}

function soundOf([kick, body, low, middle, high, cymbal]: number[], time: number): Onset {
  const snare = SNARE_GAIN * Math.cbrt(low * middle * high)
  return { time, kick, snare, weight: kick + snare + TONE_GAIN * (body + low + middle + high + cymbal) }
}

/** Finds where sounds start in one channel of audio. */
export function* findOnsets(pcm: Float32Array, sampleRate: number): Work<Onsets> {
  const size = Math.round(HOP * sampleRate)
  const hop = size / sampleRate
  const rises: Float32Array[] = []
  const power = new Float32Array(Math.floor(pcm.length / size))
  const total = new Float32Array(power.length)
  for (const centre of BANDS) {
    const levels = yield* levelsIn(pcm, sampleRate, size, centre)
    yield
    const rise = levels.map((level, at) => Math.max(level - most(levels, at - SPAN - MEMORY + 1, at - SPAN), 0))
    for (let at = 0; at < levels.length; at++) {
      power[at] += levels[at] ** 2
      total[at] += rise[at]
    }
    rises.push(rise)
    yield
  }

  const faint = FAINT * Math.sqrt(power.reduce((sum, value) => sum + value, 0) / power.length)
  const onsets: Onset[] = []
  for (let at = 0; at < total.length; at++) {
    if (at % (10 * SLICE) === 0) yield
    if (total[at] <= most(total, at - APART, at - 1) || total[at] < most(total, at + 1, at + APART)) continue
    // The sound began where the rise did.
    let start = at
    while (start > Math.max(at - APART, 0) && total[start - 1] > total[at] / 3) start--
    const bands = rises.map((rise) => most(rise, at - GATHER, at + GATHER))
    const onset = soundOf(bands, start * hop)
    if (onset.weight > faint) onsets.push(onset)
  }
  return { onsets, power, hop, duration: pcm.length / sampleRate }
}
