import * as v from 'valibot'
import { between, fields, filledList, list, numbers, optional, quaternion, text, whole } from '../common/fields.js'

/** Frames a second, in every track. */
export const RATE = 30
/** How far a mesh's vertex may be from its source, in the sidecar's units. */
export const TOLERANCE = 1e-4

export const LIMITS = {
  /** Of all the ranges that are read, which may overlap. */
  rangeBytes: 512 * 2 ** 20,
  meshes: 4096,
  vertices: 2_000_000,
  triangles: 4_000_000,
  hierarchies: 64,
  bones: 4096,
  /** Bones in one chain. */
  depth: 256,
  libraries: 64,
  clips: 4096,
  frames: 3600 * RATE + 1,
} as const

const name = optional(v.string('Give text.'))
const range = fields({ offset: whole(0, 2 ** 32), length: whole(0, 2 ** 32) })

const mesh = fields({
  name,
  vertices: whole(1, LIMITS.vertices),
  positions: range,
  joints: range,
  weights: range,
  triangles: optional(range),
})

const bone = fields({
  name: v.string('Give text.'),
  parent: optional(whole(-1, LIMITS.bones - 1)),
  translation: optional(numbers(3)),
  rotation: optional(quaternion),
  scale: optional(numbers(3)),
  inverseBind: optional(numbers(16)),
})

const track = fields({
  bone: whole(0, LIMITS.bones - 1),
  translation: optional(range),
  rotation: optional(range),
  scale: optional(range),
})

const clip = fields({
  name: v.string('Give text.'),
  motionId: optional(v.union([v.string(), v.pipe(v.number(), v.finite())], 'Give text or a number.')),
  duration: between(0, LIMITS.frames / RATE, 'Give seconds, up to an hour.'),
  frames: whole(1, LIMITS.frames),
  tracks: list(track, 3 * LIMITS.bones),
})

const library = fields({
  name,
  hierarchy: optional(whole(0, LIMITS.hierarchies - 1)),
  clips: list(clip, LIMITS.clips),
})

export const sidecarSchema = fields({
  $schema: name,
  version: v.literal(1, 'Give 1.'),
  handedness: v.picklist(['left', 'right'], 'Use "left" or "right".'),
  binary: optional(text),
  meshes: filledList(mesh, LIMITS.meshes),
  hierarchies: filledList(fields({ name, bones: list(bone, LIMITS.bones) }), LIMITS.hierarchies),
  motionLibraries: optional(list(library, LIMITS.libraries)),
  extras: optional(v.unknown()),
})

export type SidecarJson = v.InferOutput<typeof sidecarSchema>
export type ByteRange = v.InferOutput<typeof range>

/** Numbers in one value of each kind of track. */
export const WIDTHS = { translation: 3, rotation: 4, scale: 3 } as const
export const PATHS = ['translation', 'rotation', 'scale'] as const

export interface SidecarMesh {
  /** Its group in the OBJ. */
  name?: string
  /** Three numbers a vertex. */
  positions: ArrayLike<number>
  /** Four of each a vertex. A joint is a place in the hierarchy's `bones`. */
  joints: ArrayLike<number>
  weights: ArrayLike<number>
  /** Three vertices a triangle. They tell apart vertices that share a position and differ in weights. */
  triangles?: ArrayLike<number>
}

export interface SidecarBone {
  name: string
  /** A place in `bones`. A root has none, `null` or −1. */
  parent?: number | null
  /** At rest, in its parent's frame. The rotation is a quaternion, `[x, y, z, w]`. */
  translation?: readonly number[]
  rotation?: readonly number[]
  scale?: readonly number[]
  /** From the mesh's frame to the bone's, in columns. Default: the mesh is bound at rest. */
  inverseBind?: readonly number[]
}

/** Each list has one value for every frame, or one for the whole clip. */
export interface SidecarTrack {
  bone: number
  translation?: ArrayLike<number>
  rotation?: ArrayLike<number>
  scale?: ArrayLike<number>
}

export interface SidecarClip {
  name: string
  motionId?: string | number | null
  /** Seconds. Frames are 1/30 s apart, but the last is at this time. */
  duration: number
  frames: number
  tracks: readonly SidecarTrack[]
}

/** All that a rig sidecar says, with arrays where the file has byte ranges. */
export interface Sidecar {
  handedness: 'left' | 'right'
  meshes: readonly SidecarMesh[]
  hierarchies: readonly { name?: string; bones: readonly SidecarBone[] }[]
  motionLibraries?: readonly { name?: string; hierarchy?: number; clips: readonly SidecarClip[] }[]
}

/** The hierarchy and the library that are taken from a sidecar. */
export interface SourceRig extends Pick<Sidecar, 'handedness' | 'meshes'> {
  bones: readonly SidecarBone[]
  clips: readonly SidecarClip[]
}

export function timesOf({ duration, frames }: Pick<SidecarClip, 'duration' | 'frames'>): Float32Array<ArrayBuffer> {
  const times = Float32Array.from({ length: frames }, (_, frame) => frame / RATE)
  // Late in a long clip, a closer key would round onto the one before it.
  if (frames > 1) times[frames - 1] = Math.max(duration, times[frames - 2] + 1e-3)
  return times
}
