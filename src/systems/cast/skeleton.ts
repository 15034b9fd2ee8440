import { Bone, Vector3 } from 'three/webgpu'
import { HUMAN_BONES, parentAmong, type ByBone, type HumanBone } from '../rig/humanoid.js'

/** Metres from sole to crown of the skeleton that every built-in person shares. Each is this one, scaled evenly. */
export const CAST_HEIGHT = 1.75

type Point = readonly [x: number, y: number, z: number]

const TRUNK: Record<string, Point> = {
  hips: [0, 0.95, 0],
  spine: [0, 1.06, 0],
  chest: [0, 1.22, 0],
  neck: [0, 1.43, 0.012],
  head: [0, 1.51, 0],
}

/** The arm is straight and 45° down, with the palm toward the thigh. The middle finger's bones move the two beyond it. */
const RIGHT_SIDE: Record<string, Point> = {
  Shoulder: [0.035, 1.375, 0],
  UpperArm: [0.162, 1.355, 0.01],
  LowerArm: [0.357, 1.16, 0.015],
  Hand: [0.527, 0.99, 0.01],
  ThumbMetacarpal: [0.54, 0.967, -0.018],
  ThumbProximal: [0.557, 0.94, -0.048],
  IndexProximal: [0.592, 0.925, -0.02],
  IndexIntermediate: [0.62, 0.897, -0.022],
  MiddleProximal: [0.592, 0.925, 0.016],
  MiddleIntermediate: [0.621, 0.896, 0.017],
  UpperLeg: [0.088, 0.9, 0],
  LowerLeg: [0.092, 0.49, -0.008],
  Foot: [0.095, 0.085, 0.01],
  Toes: [0.095, 0.025, -0.125],
}

/** Metres, in the rest pose: where along Z a shoe's sole ends behind and in front. Soles lie on y = 0. */
export const SOLE = { heel: 0.07, tip: -0.195 } as const

/** Where each bone rests, in metres. The figure faces −Z, so its right is +X. No bone is turned at rest. */
export function restPositions(): ByBone<Vector3> {
  const positions: Record<string, Vector3> = {}
  for (const [bone, point] of Object.entries(TRUNK)) positions[bone] = new Vector3(...point)
  for (const [part, [x, y, z]] of Object.entries(RIGHT_SIDE)) {
    positions[`left${part}`] = new Vector3(-x, y, z)
    positions[`right${part}`] = new Vector3(x, y, z)
  }
  return positions
}

/** The cast's bones, parents first. A vertex's skin indices count along this list. */
export const CAST_BONES: readonly HumanBone[] = /* @__PURE__ */ HUMAN_BONES.filter(
  (bone) => bone in TRUNK || bone.replace(/^left|^right/, '') in RIGHT_SIDE,
)

/** A new skeleton at rest, in the order of `CAST_BONES`. Each bone has its humanoid name. */
export function createCastBones(): Bone[] {
  const positions = restPositions()
  const bones = CAST_BONES.map((name) => Object.assign(new Bone(), { name }))
  CAST_BONES.forEach((name, i) => {
    const parent = parentAmong(name, positions)
    bones[i].position.copy(positions[name]!)
    if (!parent) return
    bones[i].position.sub(positions[parent]!)
    bones[CAST_BONES.indexOf(parent)].add(bones[i])
  })
  return bones
}
