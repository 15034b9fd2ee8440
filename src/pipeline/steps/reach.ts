import type { Document, Node } from '@gltf-transform/core'
import { Box3, Matrix4, Vector3 } from 'three/webgpu'
import { floatsOf } from '../gltf/arrays.js'
import { inverseBindsOf } from '../gltf/inverseBinds.js'
import { sceneOf } from '../gltf/view.js'

/** A node, with what its errors can move. */
export interface Limb {
  readonly node: Node
  /** Its parent's place in the list, or −1. */
  readonly parent: number
  /** Round every vertex that it has a share in, in its own frame. */
  readonly box: Box3
  /** The scene's units in one of its own, and in one of its parent's. */
  scale: number
  parentScale: number
  /** How far from it anything that it moves can be, in the scene's units. */
  reach: number
}

const largest = (values: Float32Array): number => values.reduce((most, x) => Math.max(most, Math.abs(x)), 0)

function addFlesh(node: Node, limbs: ReadonlyMap<Node, Limb>): void {
  const skin = node.getSkin()
  const inverses = skin ? inverseBindsOf(skin) : [new Matrix4()]
  const carriers = skin?.listJoints() ?? [node]
  const point = new Vector3()
  for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
    const [positions, joints, weights] = ['POSITION', 'JOINTS_0', 'WEIGHTS_0'].map((semantic) => {
      const accessor = primitive.getAttribute(semantic)
      return accessor && floatsOf(accessor)
    })
    if (!positions) continue
    const boxes = carriers.map(() => new Box3())
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      point.fromArray(positions, vertex * 3)
      if (!skin || !joints || !weights) boxes[0].expandByPoint(point)
      else for (let i = vertex * 4; i < vertex * 4 + 4; i++) if (weights[i] > 0) boxes[joints[i]]?.expandByPoint(point)
    }
    const moves = primitive.listTargets().flatMap((target) => target.getAttribute('POSITION') ?? [])
    const morphed = Math.max(0, ...moves.map((accessor) => largest(floatsOf(accessor))))
    boxes.forEach((box, i) => limbs.get(carriers[i])?.box.union(box.expandByScalar(morphed).applyMatrix4(inverses[i])))
  }
}

/** The scene's nodes, parents first. `socket` is how far, in the scene's units, what a game hangs on a node may reach. */
export function limbsOf(document: Document, socket: number): Limb[] {
  const limbs: Limb[] = []
  const add = (node: Node, parent: number): void => {
    const parentScale = limbs[parent]?.scale ?? 1
    // A node that is hidden by its scale may be shown by a clip.
    const scale = parentScale * (Math.max(...node.getScale().map(Math.abs)) || 1)
    const box = new Box3(new Vector3(), new Vector3()).expandByScalar(socket / scale)
    const index = limbs.push({ node, parent, box, scale, parentScale, reach: 0 }) - 1
    for (const child of node.listChildren()) add(child, index)
  }
  for (const node of sceneOf(document).listChildren()) add(node, -1)
  const byNode = new Map(limbs.map((limb) => [limb.node, limb]))
  for (const { node } of limbs) addFlesh(node, byNode)
  for (const limb of limbs.toReversed()) {
    const { box, node, parent } = limb
    limb.reach = Math.max(limb.reach, box.max.clone().max(box.min.clone().negate()).length() * limb.scale)
    const offset = Math.hypot(...node.getTranslation()) * limb.parentScale
    if (parent >= 0) limbs[parent].reach = Math.max(limbs[parent].reach, offset + limb.reach)
  }
  return limbs
}
