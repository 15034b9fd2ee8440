import { PropertyType, type Accessor, type Document, type Property } from '@gltf-transform/core'
import { contentOf } from '../gltf/arrays.js'

/** Extensions that are listed for the sake of a kind of image. */
const IMAGE_EXTENSIONS = {
  'image/webp': 'EXT_texture_webp',
  'image/avif': 'EXT_texture_avif',
  'image/ktx2': 'KHR_texture_basisu',
}

const isRoot = (property: Property): boolean => property.propertyType === PropertyType.ROOT
const isUsed = (property: Property): boolean => !property.listParents().every(isRoot)

/** Drops the data that nothing uses, and puts the rest in one buffer. Nodes and skins all stay. */
export function tidy(document: Document): void {
  const root = document.getRoot()
  const graph = document.getGraph()
  const alive = new Set<Property>()
  const keep = (property: Property): void => {
    if (alive.has(property)) return
    alive.add(property)
    for (const child of graph.listChildren(property)) keep(child)
  }
  for (const animation of root.listAnimations()) {
    const played = new Set(animation.listChannels().map((channel) => channel.getSampler()))
    for (const sampler of animation.listSamplers())
      if (!played.has(sampler)) sampler.dispose()
      else alive.add(sampler.getInput()!).add(sampler.getOutput()!)
  }
  for (const property of [...root.listNodes(), ...root.listSkins(), ...root.listExtensions()]) keep(property)
  for (const list of [root.listMeshes(), root.listMaterials(), root.listTextures(), root.listAccessors()])
    for (const property of list) if (!alive.has(property)) property.dispose()

  const [buffer = document.createBuffer(), ...others] = root.listBuffers()
  for (const accessor of root.listAccessors()) if (accessor.getBuffer() !== buffer) accessor.setBuffer(buffer)
  for (const other of others) other.dispose()
  if (!isUsed(buffer) && root.listTextures().length === 0) buffer.dispose()
  for (const [mimeType, name] of Object.entries(IMAGE_EXTENSIONS))
    if (!root.listTextures().some((texture) => texture.getMimeType() === mimeType)) document.disposeExtension(name)
}

function keyOf(accessor: Accessor): string {
  return `${accessor.getType()} ${accessor.getComponentType()} ${accessor.getNormalized()} ${contentOf(accessor.getArray()!)}`
}

function mergeEqual(properties: readonly Property[]): void {
  const kept: Property[] = []
  for (const property of properties) {
    const twin = kept.find((other) => other.getName() === property.getName() && other.equals(property))
    if (!twin) kept.push(property)
    else {
      for (const parent of property.listParents()) if (!isRoot(parent)) parent.swap(property, twin)
      property.dispose()
    }
  }
}

/** Makes equal accessors, textures, materials and skins one. Things of different names stay apart, and so do meshes. */
export function dedupe(document: Document): void {
  const root = document.getRoot()
  const known = new Map<string, Accessor>()
  // The writer gives each use a view of its own kind.
  const shared = (accessor: Accessor, use: string): Accessor => {
    const key = `${use} ${keyOf(accessor)}`
    return known.get(key) ?? known.set(key, accessor).get(key)!
  }
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    for (const layer of [primitive, ...primitive.listTargets()])
      for (const semantic of layer.listSemantics())
        layer.setAttribute(semantic, shared(layer.getAttribute(semantic)!, `${layer.propertyType} ${semantic}`))
    const indices = primitive.getIndices()
    if (indices) primitive.setIndices(shared(indices, `indices ${primitive.getMode()}`))
  }
  for (const channel of root.listAnimations().flatMap((animation) => animation.listChannels())) {
    const sampler = channel.getSampler()!
    const [input, output] = [
      shared(sampler.getInput()!, 'input'),
      shared(sampler.getOutput()!, channel.getTargetPath()!),
    ]
    if (input !== sampler.getInput()) sampler.setInput(input)
    if (output !== sampler.getOutput()) sampler.setOutput(output)
  }
  mergeEqual(root.listTextures())
  mergeEqual(root.listMaterials())
  mergeEqual(root.listSkins())
  tidy(document)
}
