import type { Accessor, Document } from '@gltf-transform/core'
import { TYPES, type Animation } from './animations.js'
import { addAccessor } from './arrays.js'

/** Adds an animation after a document's others. Its channels name nodes by their place in the document. */
export function addAnimation(document: Document, { name, channels, extras }: Animation): void {
  const nodes = document.getRoot().listNodes()
  const animation = document.createAnimation(name).setExtras(extras)
  let input: Accessor | undefined
  for (const { node, path, times, values, interpolation } of channels) {
    const last = input?.getArray()
    if (last?.length !== times.length || times.some((time, i) => time !== last[i]))
      input = addAccessor(document, 'SCALAR', times.slice())
    const sampler = document
      .createAnimationSampler()
      .setInput(input!)
      .setOutput(addAccessor(document, TYPES[path], values.slice()))
      .setInterpolation(interpolation)
    const channel = document.createAnimationChannel().setTargetNode(nodes[node]).setTargetPath(path)
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler))
  }
}
