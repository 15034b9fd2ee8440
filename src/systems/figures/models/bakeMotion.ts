import { Matrix4, type Vector3 } from 'three/webgpu'
import type { Work } from '../../base/work.js'
import { readMatrix, writeMatrix } from './matrices.js'
import { MATRIX_FLOATS, type BakedClip, type FigureMotion, type HoldingPose } from './model.js'

/** Frames a second: of a gait, whose feet must hold still between frames, and of the rest. */
const RATE = { gait: 40, other: 20 } as const
/** A longer clip is sampled more thinly. */
const MOST_FRAMES = 300

/** Writes every bone's skinning matrix, from `at` on. */
export type PoseWriter = (matrices: Float32Array, at: number) => void

/** A clip that is ready to be sampled. */
export interface Take extends Pick<BakedClip, 'name' | 'duration' | 'loops' | 'distance'> {
  write(seconds: number, matrices: Float32Array, at: number): void
}

/** The bones that a figure is baked with. */
export interface Frame {
  readonly boneCount: number
  readonly head: FigureMotion['head']
  readonly chest: number
  readonly hand: number
  readonly arm: Uint8Array
  /** The middle of the right fist, at rest. */
  readonly fist: Vector3
}

export function holdingPose({ boneCount, chest, hand, arm, fist }: Frame, write: PoseWriter): HoldingPose {
  const matrices = new Float32Array(boneCount * MATRIX_FLOATS)
  write(matrices, 0)
  const fromChest = readMatrix(matrices, chest * MATRIX_FLOATS, new Matrix4()).invert()
  const matrix = new Matrix4()
  for (let at = 0; at < matrices.length; at += MATRIX_FLOATS)
    writeMatrix(readMatrix(matrices, at, matrix).premultiply(fromChest), matrices, at)
  const grip = fist.clone().applyMatrix4(readMatrix(matrices, hand * MATRIX_FLOATS, matrix))
  return { chest, hand, mask: arm, matrices, grip: [grip.x, grip.y, grip.z] }
}

export type Reels = Pick<FigureMotion, 'boneCount' | 'frameCount' | 'matrices' | 'clips'>

/** Samples clips one after another into one array. */
export function* bakeTakes(boneCount: number, takes: readonly Take[]): Work<Reels> {
  let frameCount = 0
  const clips = takes.map(({ name, duration, loops, distance }): BakedClip => {
    const steps = Math.round(duration * (distance > 0 ? RATE.gait : RATE.other))
    const count = Math.min(Math.max(steps + 1, 2), MOST_FRAMES)
    frameCount += count
    return { name, duration, loops, distance, firstFrame: frameCount - count, frameCount: count }
  })
  const stride = boneCount * MATRIX_FLOATS
  const matrices = new Float32Array(frameCount * stride)
  for (const [i, { firstFrame, frameCount: count, duration, loops }] of clips.entries())
    for (let frame = 0; frame < count; frame++) {
      const at = (firstFrame + frame) * stride
      if (loops && frame === count - 1) matrices.copyWithin(at, firstFrame * stride, (firstFrame + 1) * stride)
      else takes[i].write((duration * frame) / (count - 1), matrices, at)
      yield
    }
  return { boneCount, frameCount, matrices, clips }
}
