import { createStore, type StoreApi } from 'zustand/vanilla'

export const INPUT_DEVICES = ['keyboard', 'gamepad', 'touch'] as const

/** The mouse counts as `'keyboard'`. */
export type InputDevice = (typeof INPUT_DEVICES)[number]

export interface InputStatus {
  /** The device that was used last, for prompts. */
  device: InputDevice
  pointerLocked: boolean
  /** True for 1,500 ms after the pad was last touched, also while a panel has the screen. */
  gpActive: boolean
  /** Whether a panel has the screen. */
  modal: boolean
}

/** The discrete state of a world's input. Its `Input` is the writer. */
export interface InputState extends InputStatus {
  /** Whether a key is down, by its physical code. */
  down(code: string): boolean
  /** Whether a mouse button is down. */
  held(button: number): boolean
  /** The codes of all keys that are down. */
  keys: readonly string[]
  /** Whether the pointer is locked or the pad is active. */
  acting: boolean
  padConnected: boolean
  replaying: boolean
}

export type InputStore = StoreApi<InputState>

export function createInputStore(): InputStore {
  return createStore<InputState>(() => ({
    down: () => false,
    held: () => false,
    keys: [],
    device: 'keyboard',
    pointerLocked: false,
    gpActive: false,
    acting: false,
    modal: false,
    padConnected: false,
    replaying: false,
  }))
}
