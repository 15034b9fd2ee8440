import { PropertyBinding, type Object3D } from 'three/webgpu'
import { nodesOf } from './body.js'

export interface TrackTarget {
  node: Object3D
  /** The rest of the track's name: `quaternion`, `morphTargetInfluences[smile]`, `material.color`. */
  property: string
}

/** The parts of a track's name. A node's name may hold dots, so the property is matched from the end. */
const TRACK_NAME = /^(.*?)(?:\.bones\[(.+)\])?\.((?:(?:material|materials|map)(?:\[.+\])?\.)?\w+(?:\[.*\])?)$/s

const plain = (name: string): string => PropertyBinding.sanitizeNodeName(name)

/** Finds the nodes of one model by the names that clips and people use for them. */
export class NodeNames {
  readonly #exact = new Map<string, Object3D>()
  readonly #loose = new Map<string, Object3D>()
  readonly #resolved = new Map<string, TrackTarget | null>()

  constructor(private readonly root: Object3D) {
    for (const node of nodesOf(root).reverse()) {
      this.#exact.set(node.uuid, node)
      if (node.name) this.#exact.set(node.name, node)
      if (node.name) this.#loose.set(plain(node.name), node)
    }
  }

  /** The first node of a name, spelled as in its file or as three's loaders leave it. */
  find(name: string): Object3D | undefined {
    return this.#exact.get(name) ?? this.#loose.get(plain(name))
  }

  /** What a track must call a node for three's mixer to find it. */
  addressOf(node: Object3D): string {
    return this.#exact.get(node.name) === node && plain(node.name) === node.name ? node.name : node.uuid
  }

  resolve(trackName: string): TrackTarget | null {
    let target = this.#resolved.get(trackName)
    if (target === undefined) this.#resolved.set(trackName, (target = this.#parse(trackName)))
    return target
  }

  #parse(trackName: string): TrackTarget | null {
    const [, name, bone, property] = TRACK_NAME.exec(trackName) ?? []
    const node = property && ((bone ?? name) ? this.find(bone ?? name) : this.root)
    return node ? { node, property } : null
  }
}

export function resolveTrack(root: Object3D, trackName: string): TrackTarget | null {
  return new NodeNames(root).resolve(trackName)
}
