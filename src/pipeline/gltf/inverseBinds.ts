import type { Skin } from '@gltf-transform/core'
import { Matrix4 } from 'three/webgpu'

export function inverseBindsOf(skin: Skin): Matrix4[] {
  const array = skin.getInverseBindMatrices()?.getArray()
  return skin.listJoints().map((_, i) => (array ? new Matrix4().fromArray(array, i * 16) : new Matrix4()))
}
