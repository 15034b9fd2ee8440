import { Matrix4, Object3D } from 'three/webgpu'
import { Pose } from '../../animator/pose.js'
import { Puppet } from '../../animator/puppet.js'
import type { Reel } from '../../animator/reel.js'
import type { Joint } from '../../rig/joint.js'
import type { Rig } from '../../rig/rig.js'
import { stanceOf } from '../../rig/stance.js'
import type { PoseWriter } from './bakeMotion.js'
import { writeMatrix } from './matrices.js'
import { MATRIX_FLOATS } from './model.js'

function copyBare(node: Object3D, copies: Map<Object3D, Object3D>): Object3D {
  const copy = new Object3D()
  copies.set(node, copy)
  if (!node.matrixAutoUpdate) node.matrix.decompose(copy.position, copy.quaternion, copy.scale)
  else {
    copy.position.copy(node.position)
    copy.quaternion.copy(node.quaternion)
    copy.scale.copy(node.scale)
  }
  for (const child of node.children) copy.add(copyBare(child, copies))
  return copy
}

/** A rig's nodes, copied without their meshes, so that it can be posed and the original left alone. */
export class Mannequin {
  readonly pose: Pose
  readonly #copies = new Map<Object3D, Object3D>()
  readonly #root: Object3D
  #height = 0

  constructor(readonly rig: Rig) {
    this.#root = copyBare(rig.model.scene, this.#copies)
    for (const joint of rig.joints) {
      const [node, rest] = [this.twin(joint.node)!, stanceOf(rig).localRest(joint)]
      node.position.copy(rest.position)
      node.quaternion.copy(rest.quaternion)
      node.scale.copy(rest.scale)
    }
    this.pose = new Pose(new Puppet(rig, this.#copies))
    this.height = rig.height
  }

  /** The length, in the file's units, that is 1 in the mannequin's world. */
  get height(): number {
    return this.#height
  }

  set height(height: number) {
    const root = this.#root
    this.#height = height
    root.matrix.makeScale(1 / height, 1 / height, 1 / height).multiply(this.rig.upright)
    root.matrix.decompose(root.position, root.quaternion, root.scale)
    root.updateMatrixWorld(true)
  }

  twin(node: Object3D): Object3D | undefined {
    return this.#copies.get(node)
  }

  worldOf(joint: Joint): Matrix4 {
    return this.twin(joint.node)!.matrixWorld
  }

  /** Takes a clip's pose, at some seconds into the part of it that plays. */
  strike(reel: Reel, seconds: number, looping = false): void {
    const { pose } = this
    pose.reset()
    reel.sample(pose, reel.from + seconds, 1, false, looping)
    pose.flatten()
    pose.write()
    this.#root.updateMatrixWorld(true)
  }

  /** Goes to rest, but for the joints that `holds`, which stay bent as they are. */
  rest(holds: (joint: Joint) => boolean = () => false): void {
    const held = this.rig.joints.filter(holds).map(({ node }) => this.twin(node)!)
    const poses = held.map((node) => [node.position.clone(), node.quaternion.clone(), node.scale.clone()] as const)
    this.pose.restore()
    held.forEach(({ position, quaternion, scale }, i) => {
      position.copy(poses[i][0])
      quaternion.copy(poses[i][1])
      scale.copy(poses[i][2])
    })
    this.#root.updateMatrixWorld(true)
  }

  /** What writes the matrices that take some joints from the pose that they have now to the one that they have then. */
  bind(joints: readonly Joint[]): PoseWriter {
    const worlds = joints.map((joint) => this.worldOf(joint))
    const inverses = worlds.map((world) => world.clone().invert())
    const skin = new Matrix4()
    return (matrices, at) => {
      for (let bone = 0; bone < worlds.length; bone++)
        writeMatrix(skin.multiplyMatrices(worlds[bone], inverses[bone]), matrices, at + bone * MATRIX_FLOATS)
    }
  }
}
