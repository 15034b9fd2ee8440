import { context, highpModelNormalViewMatrix, highpModelViewMatrix } from 'three/tsl'
import type { NodeMaterial } from 'three/webgpu'

/** Has a material's matrices joined on the CPU, where they keep their precision far from the origin. */
export function precise<M extends NodeMaterial>(material: M): M {
  material.contextNode = context({
    modelViewMatrix: highpModelViewMatrix,
    modelNormalViewMatrix: highpModelNormalViewMatrix,
  })
  return material
}
