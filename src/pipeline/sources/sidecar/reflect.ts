import type { SidecarBone, SidecarClip } from './format.js'

/** Reflection in Z. A rotation's axis is mirrored and its sense reversed, so x and y change sign where z keeps its own. */
const POINT = [1, 1, -1]
const QUATERNION = [-1, -1, 1, 1]
const MATRIX = [1, 1, -1, 1, 1, 1, -1, 1, -1, -1, 1, -1, 1, 1, -1, 1]

function signed(values: ArrayLike<number> | undefined, signs: readonly number[]): number[] | undefined {
  return values && Array.from(values, (value, i) => value * signs[i % signs.length] + 0)
}

export function reflectBone(bone: SidecarBone): SidecarBone {
  return {
    ...bone,
    translation: signed(bone.translation, POINT),
    rotation: signed(bone.rotation, QUATERNION),
    inverseBind: signed(bone.inverseBind, MATRIX),
  }
}

export function reflectClip(clip: SidecarClip): SidecarClip {
  const tracks = clip.tracks.map((track) => ({
    ...track,
    translation: signed(track.translation, POINT),
    rotation: signed(track.rotation, QUATERNION),
  }))
  return { ...clip, tracks }
}
