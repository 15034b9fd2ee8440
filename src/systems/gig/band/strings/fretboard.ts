import type { Triple } from '../../../props/propBuilder.js'

export type StringRole = 'guitar' | 'bass'

/**
 * What a player needs to know of a guitar or a bass, in metres at full size. Seen from in front and held level, its
 * origin is on the strings at the bridge, X runs up the neck, Y is up, and Z comes out of its face.
 */
export interface Fretboard {
  /** Along X: the end of the body, where the strings are struck, the highest place for a hand on the neck, and the nut. */
  tail: number
  pick: number
  joint: number
  nut: number
  /** Half the width of the neck and of the body. */
  neck: number
  side: number
  /** From the strings to the back of the body. */
  back: number
  /** Where the strap is fixed, by the neck. Its other end is at the tail. */
  button: Triple
}

/** Metres from bridge to nut, and from end to end. */
export const SIZE = { guitar: { nut: 0.648, whole: 0.98 }, bass: { nut: 0.84, whole: 1.15 } } as const
