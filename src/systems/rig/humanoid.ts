export const SIDES = ['left', 'right'] as const
export const FINGERS = ['Index', 'Middle', 'Ring', 'Little'] as const
const FINGER_PARTS = ['Proximal', 'Intermediate', 'Distal'] as const
const THUMB_PARTS = ['Metacarpal', 'Proximal', 'Distal'] as const

const TRUNK = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'] as const
const ARM = ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'] as const
const LEG = ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'] as const

export type Side = (typeof SIDES)[number]

type Sided =
  | (typeof ARM | typeof LEG)[number]
  | `Thumb${(typeof THUMB_PARTS)[number]}`
  | `${(typeof FINGERS)[number]}${(typeof FINGER_PARTS)[number]}`

/** A bone of a humanoid, under VRM 1's name for it. Left and right are the figure's own. */
export type HumanBone = (typeof TRUNK)[number] | `${Side}${Sided}`

export type ByBone<T> = Partial<Record<HumanBone, T>>

export const thumbBones = (side: Side): HumanBone[] => THUMB_PARTS.map((part) => `${side}Thumb${part}` as const)

export const fingerBones = (side: Side, finger: (typeof FINGERS)[number]): HumanBone[] =>
  FINGER_PARTS.map((part) => `${side}${finger}${part}` as const)

function listParents(): Map<HumanBone, HumanBone | null> {
  const parents = new Map<HumanBone, HumanBone | null>()
  const chain = (from: HumanBone | null, bones: readonly HumanBone[]): void =>
    bones.forEach((bone, i) => parents.set(bone, bones[i - 1] ?? from))
  chain(null, TRUNK)
  for (const side of SIDES) {
    const sided = (parts: readonly Sided[]): HumanBone[] => parts.map((part) => `${side}${part}` as const)
    chain('upperChest', sided(ARM))
    chain('hips', sided(LEG))
    chain(`${side}Hand`, thumbBones(side))
    for (const finger of FINGERS) chain(`${side}Hand`, fingerBones(side, finger))
  }
  return parents
}

/** What each bone hangs from in a body that has them all. Parents come first. */
const HUMAN_PARENTS: ReadonlyMap<HumanBone, HumanBone | null> = /* @__PURE__ */ listParents()

export const HUMAN_BONES: readonly HumanBone[] = /* @__PURE__ */ Array.from(/* @__PURE__ */ HUMAN_PARENTS.keys())

/** What a rig must have to be a humanoid. */
export const REQUIRED_BONES: readonly HumanBone[] = /* @__PURE__ */ HUMAN_BONES.filter((bone) =>
  /^(hips|head)$|(Arm|Hand|Leg|Foot)$/.test(bone),
)

/** The nearest bone above one that a body has. */
export function parentAmong(bone: HumanBone, present: ByBone<unknown>): HumanBone | null {
  let parent = HUMAN_PARENTS.get(bone) ?? null
  while (parent && !present[parent]) parent = HUMAN_PARENTS.get(parent) ?? null
  return parent
}
