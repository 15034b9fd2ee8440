import { Director } from '../systems/director/director.js'
import { useWorldFor } from './useWorld.js'

export type DirectorHandle = Pick<
  Director,
  'enqueue' | 'cancel' | 'shoot' | 'release' | 'cut' | 'speed' | 'rampSpeed' | 'ownsCamera'
>

/** The world's director, from anywhere in it. It is always the same object, and never renders again. */
export function useDirector(): DirectorHandle {
  return Director.of(useWorldFor('useDirector'))
}

/** A function that gives the director's speed. Call it in a tick: it never renders again. */
export function useSpeed(): () => number {
  return Director.of(useWorldFor('useSpeed')).speed
}
