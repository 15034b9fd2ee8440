import type { Document, Node, Primitive } from '@gltf-transform/core'
import { show } from '../../../systems/base/errors.js'
import { listed, looseName } from '../common/names.js'
import type { Refuse } from './appearance.js'

const namesOf = (node: Node): string[] => [node.getName(), node.getMesh()!.getName()]
const materialsOf = (node: Node): string[] =>
  node
    .getMesh()!
    .listPrimitives()
    .map((each) => each.getMaterial()?.getName() ?? '')
const isNamed = (names: readonly string[], name: string): boolean =>
  names.some((each) => each && looseName(each) === looseName(name))

/** The nodes whose own name, or whose mesh's, is among `names`. With no names, all. */
export function chooseMeshes(nodes: readonly Node[], names: readonly string[] | undefined, refuse: Refuse): Node[] {
  names?.forEach((name, i) => {
    if (nodes.some((node) => isNamed(namesOf(node), name))) return
    throw refuse(
      `meshes[${i}]`,
      `is ${show(name)}. Use one of the model's: ${listed(nodes.map((node) => node.getName()))}.`,
    )
  })
  return nodes.filter((node) => !names || names.some((name) => isNamed(namesOf(node), name)))
}

/** What one name in `hides` covers: the body's meshes of that name or, if there is none, its faces of that material. */
export function coveredBy(name: string, body: readonly Node[]): { node: Node; primitive: Primitive }[] {
  const whole = body.filter((node) => isNamed(namesOf(node), name))
  return body.flatMap((node) =>
    node
      .getMesh()!
      .listPrimitives()
      .filter((_, p) => (whole.length > 0 ? whole.includes(node) : isNamed([materialsOf(node)[p]], name)))
      .map((primitive) => ({ node, primitive })),
  )
}

export function coverable(body: readonly Node[]): string {
  return listed(['hair', ...body.map((node) => node.getName()), ...body.flatMap(materialsOf)])
}

/** The node itself stays if it is a joint, is animated or carries others. */
export function removeMesh(document: Document, node: Node): void {
  for (const animation of document.getRoot().listAnimations()) {
    for (const channel of animation.listChannels()) {
      if (channel.getTargetNode() !== node || channel.getTargetPath() !== 'weights') continue
      const sampler = channel.getSampler()
      channel.dispose()
      if (!animation.listChannels().some((other) => other.getSampler() === sampler)) sampler?.dispose()
    }
    if (animation.listChannels().length === 0) animation.dispose()
  }
  node.setMesh(null).setSkin(null).setWeights([])
  const holders = ['Root', 'Scene', 'Node']
  if (
    node.listChildren().length === 0 &&
    node.listParents().every(({ propertyType }) => holders.includes(propertyType))
  )
    node.dispose()
}

export function hide(document: Document, covered: readonly { node: Node; primitive: Primitive }[]): void {
  for (const node of new Set(covered.map((each) => each.node))) {
    // Another node may show the same mesh.
    const mesh = node.getMesh()!.clone()
    for (const each of covered) if (each.node === node) mesh.removePrimitive(each.primitive)
    if (node.setMesh(mesh).getMesh()!.listPrimitives().length === 0) removeMesh(document, node)
  }
}
