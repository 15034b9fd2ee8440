import { highpModelViewMatrix, positionLocal, vec4 } from 'three/tsl'
import { DoubleSide, NodeMaterial, type Node } from 'three/webgpu'
import type { Moving } from './motion.js'

/** An unlit, see-through material in local space: a shadow, a drop or a flash. It leaves the motion behind it alone. */
export class OverlayMaterial extends NodeMaterial implements Moving {
  motionNode: Node<'vec4'> = vec4(0)

  constructor(name: string) {
    super()
    Object.assign(this, {
      name,
      transparent: true,
      depthWrite: false,
      fog: false,
      side: DoubleSide,
      forceSinglePass: true,
    })
  }

  override setupPositionView(): Node<'vec3'> {
    return highpModelViewMatrix.mul(vec4(positionLocal, 1)).xyz
  }
}
