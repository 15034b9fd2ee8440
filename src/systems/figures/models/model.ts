/*
 * A model is in one frame throughout: it stands on y = 0, faces −Z, and is 1 unit from sole to crown. A matrix is 12
 * floats: three rows, each of which is dotted with (x, y, z, 1).
 */

export const MATRIX_FLOATS = 12

/** The most triangles in each tier. */
export const TIER_TRIANGLES = [6000, 450, 130] as const

/** Pixels along each side of an atlas. */
export const ATLAS_SIZE = 1024

/** An atlas's pixels with less alpha than this are holes. */
export const ATLAS_CUTOFF = 0.5

/** One indexed mesh. Only front faces need drawing: a two-sided part holds both of its sides. */
export interface FigureTier {
  readonly vertexCount: number
  readonly indices: Uint16Array
  /** Three floats a vertex. */
  readonly positions: Float32Array
  readonly normals: Float32Array
  /** Four bones a vertex, the heaviest first, and their weights, which sum to 1. */
  readonly bones: Uint8Array
  readonly weights: Float32Array
  /** Linear RGB, which multiplies the atlas if there is one. */
  readonly colors: Float32Array
  /** Two floats a vertex, from 0 to 1. At v = 0 lies the atlas's first row. */
  readonly uvs: Float32Array
  /** Two floats a vertex: a slot of the palettes, and a shade. See `Palettes`. */
  readonly paint: Float32Array
}

/**
 * What makes each instance an individual. A vertex's colour is `colors × shade × palette[slot]`, times the atlas.
 * Built-in people are white and take all their colour from the palette. Other models keep their own: their slots hold
 * white, or for clothes a tint.
 */
export interface Palettes {
  readonly count: number
  readonly slots: number
  /** Linear RGBA, a row of `slots` for each palette. Alpha is 1. */
  readonly colors: Float32Array
}

/** sRGB RGBA8, `size` pixels square. */
export interface FigureAtlas {
  readonly size: number
  readonly pixels: Uint8Array
  /** Whether it has holes, below `ATLAS_CUTOFF`. */
  readonly cutout: boolean
}

export interface BakedClip {
  readonly name: string
  readonly firstFrame: number
  /**
   * At least 2, evenly spaced with both ends included, so a share `s` of the clip is at
   * `firstFrame + s × (frameCount − 1)`. A loop's last frame repeats its first.
   */
  readonly frameCount: number
  /** Seconds. */
  readonly duration: number
  readonly loops: boolean
  /** Heights that the whole clip covers, for a gait. Otherwise 0. */
  readonly distance: number
}

/** The right arm, raised to hold an umbrella. */
export interface HoldingPose {
  readonly chest: number
  readonly hand: number
  /** For each bone, 1 if it is part of the arm. */
  readonly mask: Uint8Array
  /** For each bone. While it holds, its skinning matrix is the chest's times this. */
  readonly matrices: Float32Array
  /** The middle of the fist while it holds, to be skinned by the chest's matrix. */
  readonly grip: readonly [x: number, y: number, z: number]
}

export interface FigureMotion {
  readonly boneCount: number
  readonly frameCount: number
  /** Skinning matrices. That of a bone in a frame starts at `(frame × boneCount + bone) × MATRIX_FLOATS`. */
  readonly matrices: Float32Array
  /** `FIGURE_CLIPS` in order, and then the user's further clips. */
  readonly clips: readonly BakedClip[]
  readonly head: {
    readonly bone: number
    /** Where the head turns, at rest. */
    readonly pivot: readonly [x: number, y: number, z: number]
    /** Each bone's share in a turn, from 0 to 1. A vertex's is the sum of its bones', by weight. */
    readonly shares: Float32Array
  }
  readonly holding: HoldingPose
  /** Over all poses: the furthest that anything gets from the Y axis, and the highest. */
  readonly bounds: { readonly radius: number; readonly height: number }
}

/** All that drawing needs of one kind of figure, as plain arrays. */
export interface FigureModel {
  readonly name: string
  /** From the fullest to the simplest. */
  readonly tiers: readonly [FigureTier, FigureTier, FigureTier]
  readonly atlas: FigureAtlas | null
  /** The built-in people share one. */
  readonly motion: FigureMotion
  /** Any of them suits it. All models have as many, of as many slots, and those made together share them. */
  readonly palettes: Palettes
}
