import { screenUV, texture as sample } from 'three/tsl'
import {
  NoBlending,
  NodeMaterial,
  QuadMesh,
  RendererUtils,
  RenderTarget,
  WebGPUCoordinateSystem,
  type MeshStandardMaterial,
  type Object3D,
  type Texture,
  type WebGPURenderer,
} from 'three/webgpu'
import { materialsOf } from '../../model/disposeModel.js'
import type { Pixels } from '../../model/images/pixels.js'

/** Pixels along each side. WebGPU pads a row that is no multiple of 64. */
const SIZE = 512

export type Unpacked = ReadonlyMap<Texture, Pixels>

async function drawOut(renderer: WebGPURenderer, texture: Texture): Promise<Pixels> {
  const target = new RenderTarget(SIZE, SIZE, { depthBuffer: false })
  target.texture.colorSpace = texture.colorSpace
  const material = new NodeMaterial()
  material.blending = NoBlending
  // WebGL reads a target back from its last row.
  material.fragmentNode = sample(
    texture,
    renderer.coordinateSystem === WebGPUCoordinateSystem ? screenUV : screenUV.flipY(),
  )
  const state = RendererUtils.resetRendererState(renderer, {} as RendererUtils.RendererState)
  try {
    try {
      renderer.setRenderTarget(target)
      new QuadMesh(material).render(renderer)
    } finally {
      RendererUtils.restoreRendererState(renderer, state)
    }
    const data = (await renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE)) as Uint8Array
    return { data, width: SIZE, height: SIZE }
  } finally {
    target.dispose()
    material.dispose()
  }
}

/** The pixels of a model's compressed colour textures, which only the GPU can read. One that it cannot is left out. */
export async function unpackTextures(scene: Object3D, renderer?: WebGPURenderer | null): Promise<Unpacked> {
  const unpacked = new Map<Texture, Pixels>()
  for (const { map, alphaMap } of materialsOf(scene) as Set<Partial<MeshStandardMaterial>>)
    for (const texture of [map, alphaMap]) {
      if (!renderer || !texture || !('isCompressedTexture' in texture) || unpacked.has(texture)) continue
      const pixels = await drawOut(renderer, texture).catch(() => null)
      if (pixels) unpacked.set(texture, pixels)
    }
  return unpacked
}
