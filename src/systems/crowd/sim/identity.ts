import { GOLDEN } from '../../base/math.js'
import { HEIGHT, PACE } from '../../figures/stranger.js'
import { draw, mix, STREAM } from './chance.js'
import type { Chunks } from './chunks.js'
import type { People } from './people.js'
import type { Identity } from './types.js'

/** The odds that two who are next in a chunk's list walk together. */
const PAIRS = 0.22

export const keyOfChunk = (seed: number, column: number, row: number): number => mix(mix(seed, column), row)

export const isPaired = (chunkKey: number, index: number): boolean => draw(chunkKey, STREAM.company, index >> 1) < PAIRS

/** From 0 to 1. The lower it is, the later they stay out and the worse the weather that they stand. */
export const rankOf = (chunkKey: number, index: number): number =>
  (draw(chunkKey, STREAM.rank, 0) + (isPaired(chunkKey, index) ? index & ~1 : index) * GOLDEN) % 1

const middling = (key: number, stream: number): number => (draw(key, stream, 0) + draw(key, stream, 1)) / 2

/** Fills in what follows from a chunk's key and an index alone. */
export function identify(people: People, i: number, chunkKey: number, index: number): void {
  const key = mix(chunkKey, index)
  people.key[i] = key
  people.index[i] = index
  people.rank[i] = rankOf(chunkKey, index)
  people.look[i] = mix(key, STREAM.look)
  people.height[i] = HEIGHT.least + (HEIGHT.most - HEIGHT.least) * middling(key, STREAM.height)
  people.pace[i] = PACE.least + (PACE.most - PACE.least) * middling(key, STREAM.pace)
}

/** An id is a chunk's column and row, and an index among its people. */
export const idOf = (people: People, chunks: Chunks, i: number): string =>
  `${chunks.column[people.chunk[i]]},${chunks.row[people.chunk[i]]}:${people.index[i]}`

/** The chunk and the index that an id names, or `null` if nobody has it. */
export function parseId(chunks: Chunks, id: unknown): [chunk: number, index: number] | null {
  const parts = typeof id === 'string' ? /^(-?\d+),(-?\d+):(\d+)$/.exec(id) : null
  const chunk = parts ? chunks.at(Number(parts[1]), Number(parts[2])) : -1
  return chunk >= 0 && Number(parts![3]) < chunks.sizeOf(chunk) ? [chunk, Number(parts![3])] : null
}

export function identityOf({ key, look, height, pace }: People, i: number): Identity {
  const habit = (stream: number): number => draw(key[i], stream, 0)
  return {
    look: look[i],
    height: height[i],
    pace: pace[i],
    habits: { lingering: habit(STREAM.lingering), visiting: habit(STREAM.visiting), umbrella: habit(STREAM.umbrella) },
  }
}
