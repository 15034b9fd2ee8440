import { Matrix4, type Object3D } from 'three/webgpu'
import type { ByBone, HumanBone } from '../rig/humanoid.js'
import type { Joint } from '../rig/joint.js'
import type { Rig } from '../rig/rig.js'
import { stanceOf } from '../rig/stance.js'

/** One body that can be posed: a rig's own nodes, or a copy of them. */
export class Puppet {
  readonly root: Object3D
  readonly bones: ByBone<Object3D> = {}
  /** For each bone, from the figure's own axes in a T-pose to the bone's. */
  readonly axes: ByBone<Matrix4> = {}

  /** @param copies The copy of each of the rig's nodes. Without it, the rig's own nodes are posed. */
  constructor(
    readonly rig: Rig,
    private readonly copies?: ReadonlyMap<Object3D, Object3D>,
  ) {
    this.root = this.twin(rig.model.scene)
    const stance = stanceOf(rig)
    for (const [bone, joint] of Object.entries(rig.bones) as [HumanBone, Joint][]) {
      const { rotation, scale } = stance.of(joint)
      const inTPose = stance.toTPose[bone]?.clone().multiply(rotation) ?? rotation.clone()
      this.bones[bone] = this.twin(joint.node)
      this.axes[bone] = new Matrix4().makeRotationFromQuaternion(inTPose.invert()).multiplyScalar(1 / scale)
      this.axes[bone].elements[15] = 1
    }
  }

  twin(node: Object3D): Object3D {
    return this.copies?.get(node) ?? node
  }
}
