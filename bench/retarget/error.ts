import type { HumanBone, Rig } from 'backlot/systems'
import { AnimationMixer, Vector3, type AnimationClip } from 'three/webgpu'

const LIMBS = [
  ['UpperArm', 'LowerArm', 'Hand'],
  ['UpperLeg', 'LowerLeg', 'Foot'],
]
const SEGMENTS = ['left', 'right'].flatMap((side) =>
  LIMBS.flatMap((limb) => [0, 1].map((i) => [side + limb[i], side + limb[i + 1]] as HumanBone[])),
)
/** Times in each clip at which limbs are compared. */
const SAMPLES = 23

/** The world direction of each limb segment through a clip, as three's mixer plays it. */
function directions({ model, bones }: Rig, clip: AnimationClip, duration: number): Vector3[] {
  const mixer = new AnimationMixer(model.scene)
  mixer.clipAction(clip).play()
  const at = (bone: HumanBone): Vector3 => bones[bone]!.node.getWorldPosition(new Vector3())
  const found = Array.from({ length: SAMPLES }, (_, i) => {
    mixer.setTime((duration * i) / SAMPLES)
    return SEGMENTS.map(([from, to]) => at(to).sub(at(from)))
  })
  mixer.stopAllAction()
  return found.flat()
}

/** Degrees between the source's limbs and the target's: the mean of all, and the worst segment's mean over one clip. */
export function limbError(source: Rig, target: Rig, results: AnimationClip[]): { mean: number; worst: number } {
  const means = source.model.clips.flatMap((clip, i) => {
    const [from, onto] = [directions(source, clip, clip.duration), directions(target, results[i], clip.duration)]
    const sums = SEGMENTS.map(() => 0)
    from.forEach((direction, k) => (sums[k % SEGMENTS.length] += direction.angleTo(onto[k])))
    return sums.map((sum) => (sum / SAMPLES) * (180 / Math.PI))
  })
  return { mean: means.reduce((sum, mean) => sum + mean) / means.length, worst: Math.max(...means) }
}
