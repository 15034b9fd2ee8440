import type { Document } from '@gltf-transform/core'
import { show } from '../../systems/base/errors.js'
import type { Model } from '../../systems/model/model.js'
import { sniff } from '../../systems/model/sniff.js'
import { stemOf } from '../../systems/retarget/describe.js'
import { ownName, readName } from '../../systems/retarget/meaning.js'
import { readRig, type Rig } from '../../systems/rig/rig.js'
import type { Workshop } from '../build/workshop.js'
import { addAnimation } from '../gltf/addAnimation.js'
import { channelsOf } from '../gltf/channels.js'
import { convertScene } from '../gltf/convert/convertScene.js'
import { readDocument } from '../gltf/readDocument.js'
import { openSource, parseWithinLimits, reading } from '../gltf/sourceFile.js'
import type { Input } from '../input.js'
import { nameAfterFile, UniqueNames } from '../steps/clipNames.js'
import { scaleDocument } from '../steps/scale.js'

/** Metres. An FBX's own unit is believed where it gives a height between these. */
const LIKELY = { from: 0.2, to: 2.6 } as const

/** BVH has no unit, and exporters often write a wrong one into FBX. Then it is guessed, as `<Actor>` does. */
function metresPerUnit(model: Model, rig: Rig | null, path: string, workshop: Workshop): number {
  const stated = Number(model.scene.userData.unitScaleFactor) / 100
  if (!rig) return stated || 1
  const { height, unit } = rig
  if (height * stated >= LIKELY.from && height * stated <= LIKELY.to) return stated
  const [units, metres] = [height, height * unit].map((length) => Number(length.toPrecision(3)))
  if (unit !== 1) workshop.repair(`${show(path)} is ${units} units tall, which was taken for ${metres} m.`)
  return unit
}

async function convert(input: Input, path: string, workshop: Workshop): Promise<Document> {
  const { model } = input
  // A doll's rigid part has no skeleton, and an actor with none is refused later.
  const rig = model.scene.getObjectByProperty('isBone', true) ? readRig({ ...model, name: show(path) }) : null
  const { document, indices } = await reading(path, () => convertScene(input))
  const names = new UniqueNames(model.clips.map((clip) => clip.name))
  for (const clip of model.clips) {
    const { channels, unwritten } = channelsOf(clip, model.scene, indices)
    // Exporters add an empty take to every file.
    if (channels.length === 0) {
      if (ownName(clip.name)) input.warn(`is built without its clip ${show(clip.name)}, which moves nothing.`)
      continue
    }
    if (unwritten.length > 0) input.warn(`is built without ${show(unwritten)} of its clip ${show(clip.name)}.`)
    const { name, extras } = rig ? nameAfterFile(clip, rig, model.name) : { name: clip.name, extras: {} }
    addAnimation(document, { name: name === clip.name ? name : names.claim(name), channels, extras })
  }
  scaleDocument(document, metresPerUnit(model, rig, path, workshop))
  return document
}

/** A clip that was never named means what its file's name does, and that name is about to be lost. */
function keepFileMeaning(document: Document, fileName: string): void {
  const animations = document.getRoot().listAnimations()
  const names = new UniqueNames(animations.map((animation) => animation.getName()))
  if (!readName(stemOf(fileName), false).meaning) return
  for (const animation of animations)
    if (!ownName(animation.getName())) animation.setName(names.claim(stemOf(fileName)))
}

/** Opens a GLB, glTF, VRM, FBX or BVH with its own clips. The last two come out in metres. */
export async function openModel(path: string, workshop: Workshop): Promise<Document> {
  const file = await openSource(path, workshop)
  const problems: string[] = []
  const warn = (problem: string): void => void problems.push(problem)
  const container = await reading(path, async () => sniff(file.bytes))
  let document: Document
  if (container === 'glb' || container === 'gltf') {
    document = await reading(path, () => readDocument(file, warn))
    keepFileMeaning(document, file.name)
  } else {
    document = await convert(await reading(path, () => parseWithinLimits(file, warn)), path, workshop)
  }
  // Textures are looked for side by side, and fail in any order.
  for (const problem of problems.toSorted())
    workshop.warn(`${show(path)} ${problem.replace(/^is (drawn|written)/, 'is built')}`)
  return document
}
