import { AnimationMixer, LoopOnce, Vector3, type AnimationClip, type SkinnedMesh } from 'three/webgpu'
import { openShipped } from '../../src/pipeline/audit/openShipped.js'
import { Armature } from '../../src/pipeline/audit/poses/armature.js'
import { SAMPLES } from '../../src/pipeline/audit/poses/checkPoses.js'
import { Skinner } from '../../src/pipeline/audit/poses/skinner.js'
import type { Model } from '../../src/systems/model/model.js'
import { nodesOf } from '../../src/systems/rig/body.js'

export interface SkinningComparison {
  /** Milliseconds for all the poses: through three's mixer and `getVertexPosition`, and through the audit's skinner. */
  peer: number
  ours: number
  poses: number
  /** In each pose. */
  vertices: number
  /** The farthest that the two put any vertex apart, in the GLB's units. */
  worstError: number
}

/** Gives each pose's vertices in turn, in a buffer that the next overwrites. */
type Evaluation = (model: Model) => Generator<Float32Array>

/** Each side's time is the best of this many turns, since a busy machine only ever adds to one. */
const ROUNDS = 7
/** A share of the farthest coordinate. Floats have seven digits. */
const TOLERANCE = 1e-4

const timesOf = ({ duration }: AnimationClip): number[] => SAMPLES.map((share) => share * duration)

const ours: Evaluation = function* ({ scene, clips }) {
  const armature = new Armature(scene)
  const skinner = new Skinner(armature)
  yield skinner.skin()
  for (const clip of clips) {
    const binding = armature.bind(clip)
    for (const time of timesOf(clip)) {
      armature.pose(binding, time)
      yield skinner.skin()
    }
  }
}

const peer: Evaluation = function* ({ scene, clips }) {
  const meshes = nodesOf(scene).filter((node): node is SkinnedMesh => 'isMesh' in node)
  const positions = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.geometry.attributes.position.count * 3, 0))
  const point = new Vector3()
  const skin = (): Float32Array => {
    scene.updateMatrixWorld(true)
    let at = 0
    for (const mesh of meshes) {
      for (let i = 0, { count } = mesh.geometry.attributes.position; i < count; i++, at += 3)
        mesh.getVertexPosition(i, point).applyMatrix4(mesh.matrixWorld).toArray(positions, at)
    }
    return positions
  }
  const mixer = new AnimationMixer(scene)
  yield skin()
  for (const clip of clips) {
    const action = Object.assign(mixer.clipAction(clip).setLoop(LoopOnce, 1).play(), { paused: true })
    for (const time of timesOf(clip)) {
      action.time = time
      mixer.update(0)
      yield skin()
    }
    action.stop()
  }
}

function timeOf(evaluate: Evaluation, model: Model): number {
  const start = performance.now()
  for (const poses = evaluate(model); !poses.next().done;);
  return performance.now() - start
}

/** The farthest apart that the two put any vertex. It throws if they disagree. */
export function checkSkinning(model: Model): Pick<SkinningComparison, 'poses' | 'vertices' | 'worstError'> {
  const result = { poses: 0, vertices: 0, worstError: 0 }
  let extent = 0
  const theirs = peer(model)
  for (const a of ours(model)) {
    const b: Float32Array = theirs.next().value
    if (a.length !== b.length) throw new Error(`The skinner has ${a.length / 3} vertices, and three ${b.length / 3}.`)
    for (let i = 0; i < a.length; i += 3) {
      result.worstError = Math.max(result.worstError, Math.hypot(a[i] - b[i], a[i + 1] - b[i + 1], a[i + 2] - b[i + 2]))
      extent = Math.max(extent, Math.abs(b[i]), Math.abs(b[i + 1]), Math.abs(b[i + 2]))
    }
    result.poses++
    result.vertices = a.length / 3
  }
  // Its last step puts the scene back at rest.
  theirs.next()
  if (!(result.worstError <= TOLERANCE * extent))
    throw new Error(`The skinner and three differ by ${result.worstError}.`)
  return result
}

/**
 * Poses every vertex of a GLB at rest and in the first, middle and last frame of each clip, both ways. Parsing is left
 * out. Our time includes unpacking the attributes, and both include binding and sampling the clips.
 */
export async function compareSkinning(glb: Uint8Array): Promise<SkinningComparison> {
  const model = await openShipped(new Uint8Array(glb), 'actor.glb')
  const checked = checkSkinning(model)
  const rounds = Array.from({ length: ROUNDS }, () => [timeOf(peer, model), timeOf(ours, model)])
  const best = (side: number): number => Math.min(...rounds.map((round) => round[side]))
  return { peer: best(0), ours: best(1), ...checked }
}
