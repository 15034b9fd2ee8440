type Extensions = Record<string, unknown>

export interface GltfTexture {
  source?: number
  extensions?: Record<string, { source?: number }>
}

export interface GltfMaterial {
  name?: string
  pbrMetallicRoughness?: { metallicFactor?: number; roughnessFactor?: number; metallicRoughnessTexture?: unknown }
  emissiveFactor?: number[]
  emissiveTexture?: unknown
  extensions?: Extensions
}

/** A run of bytes in a buffer. */
export interface GltfRange {
  buffer: number
  byteOffset?: number
  byteLength: number
}

export interface GltfBufferView extends GltfRange {
  extensions?: Record<string, Partial<GltfRange>>
}

export interface GltfPrimitive {
  attributes: Record<string, number>
  indices?: number
  targets?: Record<string, number>[]
  extensions?: { CESIUM_primitive_outline?: { indices?: number } }
}

export interface GltfNode {
  name?: string
  children?: number[]
  mesh?: number
  matrix?: number[]
  translation?: number[]
  rotation?: number[]
  scale?: number[]
  extensions?: { EXT_mesh_gpu_instancing?: { attributes: Record<string, number> } }
}

export interface GltfAnimation {
  name?: string
  channels: { sampler: number; target: { node?: number; path: string } }[]
  samplers: { input: number; output: number; interpolation?: string }[]
  extras?: unknown
}

export interface GltfAccessor {
  bufferView?: number
  componentType: number
  type: string
  count: number
  min?: number[]
  max?: number[]
}

/** The parts of a glTF document that are read or changed here. */
export interface GltfJson {
  asset: { version: string; generator?: string }
  extensionsUsed?: string[]
  extensionsRequired?: string[]
  extensions?: Extensions
  scene?: number
  scenes?: { nodes?: number[] }[]
  nodes?: GltfNode[]
  meshes?: { primitives: GltfPrimitive[] }[]
  skins?: { joints: number[]; inverseBindMatrices?: number }[]
  animations?: GltfAnimation[]
  materials?: GltfMaterial[]
  textures?: GltfTexture[]
  images?: { name?: string; uri?: string; bufferView?: number; mimeType?: string }[]
  accessors?: GltfAccessor[]
  bufferViews?: GltfBufferView[]
  buffers?: { uri?: string; byteLength: number; extensions?: Extensions }[]
}
