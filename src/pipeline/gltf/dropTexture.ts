import type { Document, Texture } from '@gltf-transform/core'

/** Removes a texture. A factor that was meant to scale it would alone make a black mirror, or a white glow. */
export function dropTexture(document: Document, texture: Texture): void {
  for (const material of document.getRoot().listMaterials()) {
    if (material.getMetallicRoughnessTexture() === texture) material.setMetallicFactor(0)
    if (material.getEmissiveTexture() === texture) material.setEmissiveFactor([0, 0, 0])
  }
  texture.dispose()
}
