import type { Material, Mesh, Object3D, SkinnedMesh, Texture } from 'three/webgpu'
import type { Model } from './model.js'

interface Resource {
  dispose(): void
}

/** Listed at load, so that what a user later hangs on a bone or swaps in is never ours to free. */
const owned = /* @__PURE__ */ new WeakMap<Model, Resource[]>()

export function materialsOf(root: Object3D): Set<Material> {
  const materials = new Set<Material>()
  root.traverse((node) => [(node as Mesh).material ?? []].flat().forEach((material) => materials.add(material)))
  return materials
}

export function texturesOf(material: Material): [slot: string, texture: Texture][] {
  return Object.entries(material).filter(([, value]) => (value as Texture | null)?.isTexture)
}

export function markOwned(model: Model): void {
  const resources = new Set<Resource>()
  model.scene.traverse((node) => {
    const { geometry, skeleton } = node as Partial<SkinnedMesh>
    if (geometry) resources.add(geometry)
    if (skeleton) resources.add(skeleton)
  })
  for (const material of materialsOf(model.scene)) {
    resources.add(material)
    for (const [, texture] of texturesOf(material)) {
      const image = texture.image as Partial<ImageBitmap> | null
      resources.add(texture).add({ dispose: () => image?.close?.() })
    }
  }
  owned.set(model, [...resources])
}

/** Frees what `loadModel` made from a file. It leaves alone a model that wraps the user's own objects. */
export function disposeModel(model: Model): void {
  owned.get(model)?.forEach((resource) => resource.dispose())
  owned.delete(model)
}
