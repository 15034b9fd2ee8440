import type { KeyframeTrack } from 'three/webgpu'

export interface TrackSampler {
  /** The value at a time, in a buffer that the next call overwrites. */
  evaluate(time: number): ArrayLike<number>
}

/** What three's tracks have and its types leave out. The glTF loader replaces the factory for cubic tracks. */
interface Interpolating {
  createInterpolant: ((result?: Float32Array) => TrackSampler) & { isInterpolantFactoryMethodGLTFCubicSpline?: boolean }
}

/** Samples a track as three's mixer does, whether it is linear, stepped or cubic. */
export function interpolantOf(track: KeyframeTrack): TrackSampler {
  return (track as unknown as Interpolating).createInterpolant()
}

/** Whether each key holds two tangents beside its value. */
export function isCubic(track: KeyframeTrack): boolean {
  return Boolean((track as unknown as Interpolating).createInterpolant.isInterpolantFactoryMethodGLTFCubicSpline)
}
