import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import type { MeshStandardMaterial, Texture } from 'three/webgpu'
import { messageOf, show } from '../../base/errors.js'
import type { ParseContext } from '../context.js'
import { materialsOf } from '../disposeModel.js'
import type { ModelFile } from '../file.js'
import { inBrowser } from '../host.js'
import type { Model } from '../model.js'
import { borrowDraco } from './draco.js'
import type { GltfJson, GltfMaterial } from './json.js'
import { imageName, readGltf, readImage, type GltfData } from './readGltf.js'
import { lightToonMaterials } from './toon.js'
import { nodeIndices, vrmBones } from './vrmBones.js'

/** The loader copies nodes that scenes share, which would part them from their tracks, and fails with no scene. */
function keepOneScene(json: GltfJson): void {
  const children = new Set(json.nodes?.flatMap((node) => node.children ?? []))
  const roots = [...(json.nodes ?? []).keys()].filter((index) => !children.has(index))
  json.scenes = [json.scenes?.[json.scene ?? 0] ?? { nodes: roots }]
  json.scene = 0
}

/** Gives each texture one plain source. Our decoder tells formats by content, so the loader need not know them. */
function chooseImages(json: GltfJson): void {
  for (const texture of json.textures ?? []) {
    const { KHR_texture_basisu, EXT_texture_webp, EXT_texture_avif } = texture.extensions ?? {}
    const modern = (KHR_texture_basisu ?? EXT_texture_webp ?? EXT_texture_avif)?.source
    texture.source = inBrowser() ? (modern ?? texture.source) : (texture.source ?? modern)
    delete texture.extensions
  }
}

/** Takes over the loader's reading, which needs a DOM and knows nothing of dropped files. */
function readThrough(parser: GLTFParser, file: ModelFile, data: GltfData, context: ParseContext): GLTFLoaderPlugin {
  const images = new Map<number, Promise<Texture>>()
  const decode = async (index: number): Promise<Texture> => {
    const name = imageName(data.json, index)
    try {
      return await context.decodeImage(await readImage(file, data, index), name)
    } catch (error) {
      context.warn(`is drawn without its texture ${show(name)}: ${messageOf(error)}.`)
      throw error
    }
  }
  parser.loadBuffer = async (index) => data.buffers[index]!.slice().buffer
  parser.loadImageSource = async (index) => {
    if (!images.has(index)) images.set(index, decode(index))
    return (await images.get(index)!).clone()
  }
  return { name: 'BACKLOT_reading' }
}

/** A factor of 1 was meant to scale its texture. Alone it makes a black mirror, or a white glow. */
function dropLoneFactors(
  material: MeshStandardMaterial,
  { pbrMetallicRoughness, emissiveTexture }: GltfMaterial,
): void {
  if (pbrMetallicRoughness?.metallicRoughnessTexture && material.metalnessMap === null) material.metalness = 0
  if (emissiveTexture && material.emissiveMap === null) material.emissive.set(0)
}

export async function parseGltf(file: ModelFile, context: ParseContext): Promise<Model> {
  const data = await readGltf(file)
  const { json } = data
  keepOneScene(json)
  chooseImages(json)
  const toon = lightToonMaterials(json)
  const uses = (suffix: string) => json.extensionsUsed?.some((name) => name.endsWith(suffix))
  const loader = new GLTFLoader().register((parser) => readThrough(parser, file, data, context))
  if (uses('_meshopt_compression'))
    loader.setMeshoptDecoder((await import('three/addons/libs/meshopt_decoder.module.js')).MeshoptDecoder)
  const draco = uses('_draco_mesh_compression') ? await borrowDraco() : null
  if (draco) loader.setDRACOLoader(draco.item)
  try {
    // The loader takes parsed JSON too, which its types leave out.
    const gltf = await loader.parseAsync(json as unknown as string, '')
    for (const material of materialsOf(gltf.scene)) {
      const index = gltf.parser.associations.get(material)?.materials ?? -1
      dropLoneFactors(material as MeshStandardMaterial, json.materials?.[index] ?? {})
      // Toon shaders ignore vertex colours, and models keep masks there.
      if (toon.has(index)) material.vertexColors = false
    }
    const gltfNodes = nodeIndices(gltf)
    const declared = vrmBones(json, gltfNodes)
    const format = declared ? 'vrm' : 'gltf'
    return { name: file.name, format, scene: gltf.scene, clips: gltf.animations, declared, gltfNodes }
  } finally {
    draco?.end()
  }
}
