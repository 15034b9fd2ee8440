import type { GltfJson } from './json.js'

const TOON_ROUGHNESS = 0.9

/**
 * Makes a VRM's toon materials matte and lit, and returns their indices. Their own fallback is unlit, which glows at
 * night, or fully metallic, which is black with no environment.
 */
export function lightToonMaterials(json: GltfJson): Set<number> {
  const vrm0 = json.extensions?.VRM as { materialProperties?: { shader?: string }[] } | undefined
  const toon = new Set<number>()
  json.materials?.forEach((material, index) => {
    const shader = vrm0?.materialProperties?.[index]?.shader
    if (!material.extensions?.VRMC_materials_mtoon && !shader?.startsWith('VRM/')) return
    // An unlit material's emission is ignored, and exporters repeat the colour there.
    if (shader?.startsWith('VRM/Unlit')) material.emissiveFactor = material.emissiveTexture = undefined
    delete material.extensions?.KHR_materials_unlit
    material.pbrMetallicRoughness = {
      ...material.pbrMetallicRoughness,
      metallicFactor: 0,
      roughnessFactor: TOON_ROUGHNESS,
    }
    toon.add(index)
  })
  return toon
}
