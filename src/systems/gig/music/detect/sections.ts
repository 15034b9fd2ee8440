import { clamp } from '../../../base/math.js'
import type { Section } from '../../beat.js'
import { beatsAt, beatsIn, plainPassages, type Grid } from '../chart.js'
import { BAR, ENERGY, type Passage } from '../passages.js'
import type { Onsets } from './onsets.js'

/** Decibels. A bar this far under the loud ones is silent, and an intro is this far under the verses. */
const SILENT = 24
const INTRO = 3
/** Decibels between a song's quiet bars and its loud ones, below which its loudness tells nothing. */
const EVEN = 1
/** Which bars stand for the quiet and the loud ones. */
const QUIET_RANK = 0.3
const LOUD_RANK = 0.85
/** Bars. A shorter silence is a break in a song, and a shorter swell is a fill. */
const LEAST_REST = 2
const SMOOTHING = 2
/** How far a verse's energy strays from the usual with its loudness. */
const VERSE_RANGE = 0.15

const ranked = (values: number[], rank: number): number =>
  values.toSorted((a, b) => a - b)[Math.round(rank * (values.length - 1))]

/** Decibels in each bar. */
function barLevels({ power, hop, duration }: Onsets, grid: Grid): number[] {
  const bars = Array.from({ length: beatsIn(grid, duration) / BAR }, () => ({ sum: 0, hops: 0 }))
  power.forEach((value, at) => {
    const bar = bars[clamp(Math.floor(beatsAt(grid, at * hop) / BAR), 0, bars.length - 1)]
    bar.sum += value
    bar.hops++
  })
  const levels = bars.map(({ sum, hops }) => 10 * Math.log10(sum / Math.max(hops, 1) + 1e-12))
  // A sliver of a bar before the first beat says nothing of its own.
  if (bars.length > 1 && bars[0].hops < bars[1].hops / BAR) levels[0] = levels[1]
  return levels
}

/** The stretches of like values, each as its first index and the one after its last. */
function runsOf<T>(values: T[]): [from: number, to: number][] {
  const starts = values.flatMap((value, i) => (i === 0 || value !== values[i - 1] ? [i] : []))
  return starts.map((from, i) => [from, starts[i + 1] ?? values.length])
}

function songPassages(bars: number[], song: number, first: number): Passage[] {
  const levels = bars.map((_, i) => {
    const reach = Math.min(SMOOTHING, Math.max(Math.min(i, bars.length - 1 - i), 1))
    return ranked(bars.slice(Math.max(i - reach, 0), i + reach + 1), 0.5)
  })
  const quiet = ranked(levels, QUIET_RANK)
  const loud = ranked(levels, LOUD_RANK)
  if (loud - quiet < EVEN) return plainPassages(song, first * BAR, (first + bars.length) * BAR)
  const introEnd = levels.findIndex((level) => level > quiet - INTRO)
  const sections = levels.map((level, i): Section =>
    i < introEnd ? 'intro' : level > (quiet + loud) / 2 ? 'chorus' : 'verse',
  )
  return runsOf(sections).map(([from, to]) => {
    const section = sections[from]
    const above = (ranked(levels.slice(from, to), 0.5) - quiet) / (loud - quiet)
    const energy = ENERGY[section] + (section === 'verse' ? clamp(above, -1, 1) * VERSE_RANGE : 0)
    return { section, song, start: (first + from) * BAR, energy }
  })
}

/** Parts a track into songs at its silences, and those into sections by their loudness. */
export function findPassages(onsets: Onsets, grid: Grid): Passage[] {
  const levels = barLevels(onsets, grid)
  const floor = ranked(levels, LOUD_RANK) - SILENT
  const silent = levels.map((level) => level < floor)
  for (const [from, to] of runsOf(silent))
    if (to - from < LEAST_REST && from > 0 && to < silent.length) silent.fill(false, from, to)
  let songs = 0
  return runsOf(silent).flatMap(([from, to]): Passage[] =>
    silent[from]
      ? [{ section: 'rest', song: Math.max(songs - 1, 0), start: from * BAR, energy: 0 }]
      : songPassages(levels.slice(from, to), songs++, from),
  )
}
