import type { Camera, Scene, WebGPURenderer } from 'three/webgpu'
import type { Quality } from '../../stores/status.js'
import type { WorldHandle } from '../world/world.js'
import type { Antialias } from './output.js'
import type { ShadowKind } from './sunShadow.js'

export interface StageOptions {
  world: WorldHandle
  /** A started renderer, or `null` for a world that runs without drawing. */
  renderer: WebGPURenderer | null
  scene: Scene
  camera: Camera
  /** Default: tuned to the frame rate, from `'high'` down, or `'minimal'` on a software adapter. */
  quality?: Quality
  /** Whether the stage draws the scene. With false, draw it yourself after the `late` phase. Default true. */
  render?: boolean
  /** Default: `'msaa'` from `medium` up, else `'none'`. */
  antialias?: Antialias
  /** Default: `'sun'` from `high` up, else `'contact'`. */
  shadows?: ShadowKind
  /** The element that `world.input` listens on. Default: the renderer's canvas. */
  inputElement?: HTMLElement | null
  /** Receives what preparing or drawing a frame throws. Without it the error leaves the frame. */
  onError?: (error: unknown) => void
}
