import { expect, test } from 'vitest'
import { createStream } from '../../src/systems/base/random.js'
import { finish } from '../../src/systems/base/work.js'
import { findOnsets } from '../../src/systems/gig/music/detect/onsets.js'
import { findPassages } from '../../src/systems/gig/music/detect/sections.js'
import { findGrid } from '../../src/systems/gig/music/detect/tempo.js'
import { SOAK } from '../support/soak.js'
import { RATE, track } from '../support/tracks.js'

const onsetsOf = (pcm) => finish(findOnsets(pcm, RATE))
const gridOf = (pcm, bpm) => finish(findGrid(onsetsOf(pcm).onsets, bpm))
const TEMPOS = SOAK ? [...Array.from({ length: 85 }, (_, i) => 70 + 1.3 * i), 180] : [70, 88.5, 107, 133, 156, 180]

const TRACKS = [
  ...['rock', 'dance', 'syncopated', 'click'].map((style) => ({ style })),
  { style: 'rock', swing: 2 / 3, seed: 5 },
  ...(SOAK
    ? [
        { style: 'house', seed: 5 },
        { style: 'dance', pad: 0.06, seed: 5 },
      ]
    : []),
]

test.each(TRACKS)('the tempo of %j is found within 1 bpm, and its beats within 20 ms', (options) => {
  const misses = TEMPOS.flatMap((bpm) => {
    const phase = (bpm * 0.37) % 1
    const grid = gridOf(track({ bpm, phase, ...options }))
    const beats = ((grid?.phase - phase) * bpm) / 60
    const late = ((beats - Math.round(beats)) * 60) / bpm
    return Math.abs(grid?.bpm - bpm) < 1 && Math.abs(late) < 0.02 ? [] : [{ bpm, grid }]
  })
  expect(misses).toEqual([])
})

test.each(['halfTime', 'breakbeat'])('a %s is taken at its tempo, or at the half or the double', (style) => {
  for (const bpm of SOAK ? TEMPOS : [81, 121, 150]) {
    const found = gridOf(track({ bpm, style })).bpm
    expect(Math.min(...[0.5, 1, 2].map((times) => Math.abs(found * times - bpm)))).toBeLessThan(1)
  }
})

test('a bar starts on its first kick', () => {
  for (const phase of [0.1, 0.9, 1.6]) expect(gridOf(track({ bpm: 112, phase })).phase).toBeCloseTo(phase, 1)
})

test('a given tempo is kept, and its phase found', () => {
  expect(gridOf(track({ bpm: 100, phase: 0.4 }), 100)).toEqual({ bpm: 100, phase: expect.closeTo(0.4, 1) })
})

test('silence, a drone and knocks at random have no tempo', () => {
  const random = createStream(1, 'knocks')
  const knocks = new Float32Array(20 * RATE)
  for (let n = 0; n < 60; n++)
    for (let i = 0, at = random.int(0, 19 * RATE); i < 2000; i++) knocks[at + i] += Math.sin(i / 9) * Math.exp(-i / 300)
  const drone = Float32Array.from(knocks, (_, i) => Math.sin(i / 20))
  expect([new Float32Array(0), new Float32Array(5 * RATE), drone, knocks].map((pcm) => gridOf(pcm))).toEqual(
    Array(4).fill(null),
  )
})

test('loud bars are a chorus, and a silence parts two songs', () => {
  const loudness = (bar) => (bar < 8 ? 0.5 : bar < 16 ? 1 : bar < 19 ? 0 : 0.5)
  const onsets = onsetsOf(track({ bpm: 160, seconds: 36, loudness }))
  const passages = findPassages(onsets, { bpm: 160, phase: 0 })
  expect(passages.map(({ section, song, start }) => [section, song, start / 4])).toEqual([
    ['verse', 0, 0],
    ['chorus', 0, 8],
    ['rest', 0, 16],
    ['verse', 1, 19],
  ])
})
