import type { Texture } from 'three/webgpu'
import type { Bytes } from './file.js'

/** What a format's parser needs besides its file. */
export interface ParseContext {
  /** Makes a texture whose first row is the image's top. `name` tells formats that have no signature. */
  decodeImage(bytes: Bytes, name: string): Promise<Texture>
  /** Receives a fault that the model survives, worded to follow the file's name. */
  warn(problem: string): void
}
