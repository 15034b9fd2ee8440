import type { Accessor, Document, vec3 } from '@gltf-transform/core'
import { floatsOf, layersOf, likeAccessor, primitivesOf } from '../gltf/arrays.js'

/** Multiplies every length in a document. No node is added, and no node's scale changes. */
export function scaleDocument(document: Document, factor: number): void {
  if (factor === 1) return
  const root = document.getRoot()
  const made = new Map<Accessor, Accessor>()
  const scaled = (old: Accessor): Accessor => {
    const isLength = (i: number): boolean => old.getType() !== 'MAT4' || (i % 16 >= 12 && i % 16 < 15)
    if (!made.has(old))
      made.set(
        old,
        likeAccessor(
          document,
          old,
          floatsOf(old).map((value, i) => (isLength(i) ? value * factor : value)),
        ),
      )
    return made.get(old)!
  }
  for (const node of root.listNodes()) node.setTranslation(node.getTranslation().map((x) => x * factor) as vec3)
  for (const layer of new Set(primitivesOf(document).flatMap(layersOf))) {
    const positions = layer.getAttribute('POSITION')
    if (positions) layer.setAttribute('POSITION', scaled(positions))
  }
  for (const skin of root.listSkins()) {
    const inverses = skin.getInverseBindMatrices()
    if (inverses) skin.setInverseBindMatrices(scaled(inverses))
  }
  for (const animation of root.listAnimations()) {
    const moves = animation.listChannels().filter((channel) => channel.getTargetPath() === 'translation')
    for (const channel of moves) {
      // A channel of another kind may share the sampler.
      const sampler = channel.getSampler()!.clone()
      animation.addSampler(sampler.setOutput(scaled(sampler.getOutput()!)))
      channel.setSampler(sampler)
    }
  }
}
