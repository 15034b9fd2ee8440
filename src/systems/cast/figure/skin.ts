import { smoothstep } from '../../base/math.js'
import type { HumanBone } from '../../rig/humanoid.js'
import { CAST_BONES } from '../skeleton.js'

/** The bones that move a point, as indices into `CAST_BONES`, with weights that sum to 1. */
export type Skin = readonly (readonly [bone: number, weight: number])[]

const RIGID = /* @__PURE__ */ new Map(/* @__PURE__ */ CAST_BONES.map((bone, i): [HumanBone, Skin] => [bone, [[i, 1]]]))

export const boundTo = (bone: HumanBone): Skin => RIGID.get(bone)!

export function mixSkin(from: Skin, to: Skin, share: number): Skin {
  if (share <= 0 || from === to) return from
  if (share >= 1) return to
  const mixed = from.map(([bone, weight]): [number, number] => [bone, weight * (1 - share)])
  for (const [bone, weight] of to) {
    const known = mixed.find((entry) => entry[0] === bone)
    if (known) known[1] += weight * share
    else mixed.push([bone, weight * share])
  }
  return mixed
}

/** A bone, and the stretch over which it takes over from those before it. */
export type Handover = readonly [bone: HumanBone, from: number, to: number]

/** The skin at a place along a chain of bones. */
export function skinAlong(place: number, first: Skin, handovers: readonly Handover[]): Skin {
  return handovers.reduce((skin, [bone, from, to]) => mixSkin(skin, boundTo(bone), smoothstep(from, to, place)), first)
}

const OPPOSITE = /* @__PURE__ */ CAST_BONES.map((bone) =>
  CAST_BONES.indexOf(bone.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left')) as HumanBone),
)

export const mirrorSkin = (skin: Skin): Skin => skin.map(([bone, weight]) => [OPPOSITE[bone], weight])
