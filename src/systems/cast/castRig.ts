import { MeshBasicMaterial, type AnimationClip } from 'three/webgpu'
import { Check } from '../base/check.js'
import { finish, type Work } from '../base/work.js'
import { readRig, type Rig } from '../rig/rig.js'
import { appearanceOf } from './appearance.js'
import { CAST_CLIP_NAMES, createCastMotion, type CastClipName } from './clips.js'
import { bake } from './motion/bake.js'
import { createPerson, createPersonGeometry } from './person.js'
import { CAST_BONES } from './skeleton.js'

// Both are constants that are costly to make, so each is made when it is first needed.
let rig: Rig | undefined
const clips = /* @__PURE__ */ new Map<CastClipName, AnimationClip>()

/** `castRig`, as work that can be paused. */
export function* makeCastRig(): Work<Rig> {
  if (rig) return rig
  const plain = { ...appearanceOf(0), hair: 'bald', hat: 'none' } as const
  const scene = createPerson(createPersonGeometry(plain), new MeshBasicMaterial())
  yield
  const declared = Object.fromEntries(CAST_BONES.map((bone) => [bone, scene.getObjectByName(bone)]))
  return (rig ??= readRig({ name: 'the built-in cast', format: 'object', scene, clips: [], declared }))
}

/** The rig that every built-in person shares: the source of their clips, and the target of yours. */
export function castRig(): Rig {
  return rig ?? finish(makeCastRig())
}

/** `castClip`, as work that can be paused. */
export function* makeCastClip(name: CastClipName): Work<AnimationClip> {
  const clip = clips.get(name) ?? (yield* bake(name, createCastMotion(name)))
  if (!clips.has(name)) clips.set(name, clip)
  return clips.get(name)!
}

/** A built-in clip, for `castRig`. It is shared: clone it before you change it. */
export function castClip(name: CastClipName): AnimationClip {
  return clips.get(name) ?? finish(makeCastClip(new Check('castClip').oneOf('the name', name, CAST_CLIP_NAMES)))
}
