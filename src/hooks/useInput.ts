import { useStore } from 'zustand'
import type { InputState } from '../stores/input.js'
import type { Input } from '../systems/input/input.js'
import { inputOf } from '../systems/input/inputOf.js'
import { useWorldFor } from './useWorld.js'

const nothing = (): null => null

/** The world's input, to read in a tick. It never renders again. */
export function useInput(): Input
/** A selection of the input's discrete state. It renders again when that changes. */
export function useInput<T>(selector: (input: InputState) => T): T
export function useInput(selector?: (input: InputState) => unknown): unknown {
  const input = inputOf(useWorldFor('useInput'))
  // The subscription is also what keeps input in use.
  const selection = useStore(input, selector ?? nothing)
  return selector ? selection : input
}
