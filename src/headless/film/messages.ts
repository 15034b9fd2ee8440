import type { Quality } from '../../systems/renderer/quality.js'
import type { Antialias } from '../../systems/stage/output.js'
import type { CameraOptions } from '../../testing/manualRoot.js'

/** All that decides a film's pictures, besides the scene. */
export interface Shoot {
  seed: string
  fps: number
  /** Pixels drawn. */
  width: number
  height: number
  quality: Quality
  /** Not TRAA, in which each picture depends on those before it. */
  antialias?: Exclude<Antialias, 'traa'>
  /** Overrides the scene's own `camera`. */
  camera: CameraOptions
}

/** From the command to the process that draws. Frames are asked for one at a time, in rising order. */
export type Request = { type: 'open'; shoot: Shoot; scene: string; project: string } | { type: 'draw'; frame: number }

export type Reply =
  | { type: 'ready'; adapter: string }
  /** The world has reached a frame on its way to the one that was asked for. */
  | { type: 'passed'; frame: number }
  | { type: 'drawn'; pixels: Uint8Array }
  | { type: 'failed'; message: string; stack: string }
