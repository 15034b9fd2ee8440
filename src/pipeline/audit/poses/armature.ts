import type { AnimationClip, Mesh, Object3D } from 'three/webgpu'
import { nodesOf } from '../../../systems/rig/body.js'
import { interpolantOf, type TrackSampler } from '../../../systems/rig/interpolant.js'
import { NodeNames } from '../../../systems/rig/tracks.js'
import { AFFINE, compose, multiply } from './affine.js'

/** A node's numbers: its position, quaternion and scale, and then its morph weights. */
const OFFSETS: Readonly<Record<string, number>> = { position: 0, quaternion: 3, scale: 7, morphTargetInfluences: 10 }

/** A clip's tracks, each with the place that it writes to. */
export type Binding = readonly { node: number; at: number; size: number; sampler: TrackSampler }[]

/** A scene's nodes in flat arrays, posed without touching the scene. */
export class Armature {
  /** Parents first. The first is the scene. */
  readonly nodes: Object3D[]
  readonly indexOf: ReadonlyMap<Object3D, number>
  readonly parents: Int32Array
  readonly world: Float64Array
  readonly values: Float64Array
  readonly #rest: Float64Array
  readonly #starts: Int32Array
  readonly #names: NodeNames

  constructor(scene: Object3D) {
    this.nodes = nodesOf(scene)
    this.indexOf = new Map(this.nodes.map((node, index) => [node, index]))
    this.parents = Int32Array.from(this.nodes, (node) => this.indexOf.get(node.parent!) ?? -1)
    const rest: number[] = []
    this.#starts = Int32Array.from(this.nodes, (node) => {
      const start = rest.length
      rest.push(...node.position, ...node.quaternion, ...node.scale, ...((node as Mesh).morphTargetInfluences ?? []))
      return start
    })
    this.#rest = Float64Array.from(rest)
    this.values = this.#rest.slice()
    this.world = new Float64Array(this.nodes.length * AFFINE)
    this.#names = new NodeNames(scene)
    this.pose([], 0)
  }

  /** Where a mesh's morph weights start in `values`. */
  morphsAt(node: number): number {
    return this.#starts[node] + OFFSETS.morphTargetInfluences
  }

  /** The node that a track moves, if it has one here. */
  targetOf(trackName: string): number | undefined {
    const target = this.#names.resolve(trackName)
    return target && Object.hasOwn(OFFSETS, target.property) ? this.indexOf.get(target.node) : undefined
  }

  bind({ tracks }: AnimationClip): Binding {
    return tracks.flatMap((track) => {
      const node = this.targetOf(track.name)
      if (node === undefined) return []
      const at = this.#starts[node] + OFFSETS[this.#names.resolve(track.name)!.property]
      const sampler = interpolantOf(track)
      const room = (this.#starts[node + 1] ?? this.values.length) - at
      return { node, at, size: Math.min(sampler.evaluate(0).length, room), sampler }
    })
  }

  /** Gives the present pose to the nodes of a copy of the scene. */
  copyTo(nodes: readonly Object3D[]): void {
    const { values } = this
    this.#starts.forEach((start, i) => {
      const { position, quaternion, scale, morphTargetInfluences: weights = [] } = nodes[i] as Mesh
      position.fromArray(values, start)
      quaternion.fromArray(values, start + OFFSETS.quaternion)
      scale.fromArray(values, start + OFFSETS.scale)
      for (let k = 0; k < weights.length; k++) weights[k] = values[this.morphsAt(i) + k]
    })
  }

  /** What a clip has no track for is left as the file has it. */
  pose(binding: Binding, time: number): void {
    const { values, world, parents } = this
    values.set(this.#rest)
    for (const { at, size, sampler } of binding) {
      const value = sampler.evaluate(time)
      for (let i = 0; i < size; i++) values[at + i] = value[i]
    }
    for (let node = 0; node < parents.length; node++) {
      compose(values, this.#starts[node], world, node)
      if (parents[node] >= 0) multiply(world, parents[node], world, node, world, node)
    }
  }
}
