import { MeshBasicMaterial, type AnimationClip } from 'three/webgpu'
import { Check } from '../base/check.js'
import { readRig, type Rig } from '../rig/rig.js'
import { appearanceOf } from './appearance.js'
import { CAST_CLIP_NAMES, createCastClip, type CastClipName } from './clips.js'
import { createPerson, createPersonGeometry } from './person.js'
import { CAST_BONES } from './skeleton.js'

// Both are constants that are costly to make, so each is made when it is first needed.
let rig: Rig | undefined
const clips = /* @__PURE__ */ new Map<CastClipName, AnimationClip>()

/** The rig that every built-in person shares: the source of their clips, and the target of yours. */
export function castRig(): Rig {
  if (rig) return rig
  const plain = { ...appearanceOf(0), hair: 'bald', hat: 'none' } as const
  const scene = createPerson(createPersonGeometry(plain), new MeshBasicMaterial())
  const declared = Object.fromEntries(CAST_BONES.map((bone) => [bone, scene.getObjectByName(bone)]))
  return (rig = readRig({ name: 'the built-in cast', format: 'object', scene, clips: [], declared }))
}

/** A built-in clip, for `castRig`. It is shared: clone it before you change it. */
export function castClip(name: CastClipName): AnimationClip {
  if (!clips.has(name)) clips.set(name, createCastClip(new Check('castClip').oneOf('the name', name, CAST_CLIP_NAMES)))
  return clips.get(name)!
}
