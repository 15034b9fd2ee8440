import type { Document, Node } from '@gltf-transform/core'
import { messageOf, show } from '../../../systems/base/errors.js'
import type { Workshop } from '../../build/workshop.js'
import { readJson } from '../../recipe/readJson.js'
import { meshNodesOf } from '../common/geometry.js'
import { readPixels } from '../common/images.js'
import { beside, shown } from '../common/names.js'
import { dropUnused, mainSkinOf } from '../common/skins.js'
import { openModel } from '../model.js'
import { openMesh, type OpenMesh } from '../sidecar/openMesh.js'
import { appearanceSchema, type Layer, type Part, type Refuse } from './appearance.js'
import { bakeLayers, type Coat } from './bakeLayers.js'
import { chooseMeshes, coverable, coveredBy, hide, removeMesh } from './body.js'
import { DollSkeleton } from './skeleton.js'
import { wear } from './wear.js'

/** Puts the parts of one appearance on a doll. `field` is a part's path in the file. */
class Dresser {
  /** One file often holds several parts. Wearing copies them, and leaves it as it was. */
  readonly #models = new Map<string, Promise<OpenMesh>>()

  constructor(
    private readonly doll: DollSkeleton,
    private readonly path: string,
    private readonly workshop: Workshop,
  ) {}

  refuser(field: string): Refuse {
    return (key, problem) => new Error(`${shown(this.path)}: ${field}.${key} ${problem}`)
  }

  async wear(part: Part, field: string): Promise<Node[]> {
    const [refuse, model] = [this.refuser(field), beside(this.path, part.model)]
    if (!this.#models.has(model)) this.#models.set(model, openMesh(model, this.workshop))
    const { document: source } = await this.#models.get(model)!.catch((cause: unknown) => {
      throw refuse('model', `cannot be used: ${messageOf(cause)}`)
    })
    const nodes = chooseMeshes(meshNodesOf(source), part.meshes, refuse)
    if (nodes.length === 0) throw refuse('model', `${shown(model)} has no mesh. Give a model that has.`)
    return wear(this.doll, { ...part, model }, { source, nodes }, refuse, (what) => this.workshop.repair(what))
  }

  async colour(nodes: readonly Node[], layers: readonly Layer[] = [], field: string): Promise<void> {
    const [refuse, coats] = [this.refuser(field), [] as Coat[]]
    for (const [index, layer] of layers.entries()) {
      if (layer.mask === undefined) {
        if (layer.channel) throw refuse(`layers[${index}].channel`, 'is of a mask. Give the "mask", or leave this out.')
        coats.push({ ...layer, index })
        continue
      }
      const path = beside(this.path, layer.mask)
      const bytes = await this.workshop.readIfThere(path)
      if (!bytes) {
        this.workshop.warn(
          `${shown(this.path)}: ${field}.layers[${index}] is left out, since its mask ${shown(path)} is missing.`,
        )
        continue
      }
      const pixels = await readPixels(bytes, path).catch((cause: unknown) => {
        throw refuse(`layers[${index}].mask`, `${shown(path)} cannot be used: ${messageOf(cause)}.`)
      })
      coats.push({ ...layer, index, pixels })
    }
    await bakeLayers(this.doll.document, nodes, coats, refuse)
  }
}

/** Assembles a doll in one appearance, on the doll's own skeleton and with its clips. */
export async function openDoll(dollPath: string, appearancePath: string, workshop: Workshop): Promise<Document> {
  const appearance = readJson(
    await workshop.read(appearancePath),
    appearancePath.replaceAll('\\', '/'),
    appearanceSchema,
  )
  const document = await openModel(dollPath, workshop)
  const [root, mainSkin] = [document.getRoot(), mainSkinOf(document)]
  if (!mainSkin) throw new Error(`${shown(dollPath)} has no skeleton. Give a rigged model as the doll.`)
  root.setDefaultScene(root.getDefaultScene() ?? root.listScenes()[0])
  const dresser = new Dresser(new DollSkeleton(document, mainSkin), appearancePath, workshop)

  const [skin, own] = [appearance.skin ?? {}, meshNodesOf(document)]
  const body = skin.model
    ? await dresser.wear({ ...skin, model: skin.model }, 'skin')
    : chooseMeshes(own, skin.meshes, dresser.refuser('skin'))
  await dresser.colour(body, skin.layers, 'skin')

  const slots = Object.entries(appearance.equipment ?? {}).map(([slot, part]) => ({
    part,
    field: /^[\w$]+$/.test(slot) ? `equipment.${slot}` : `equipment[${show(slot)}]`,
  }))
  const parts = [{ part: appearance.hair, field: 'hair' }, ...slots].flatMap(({ part, field }) =>
    part ? { part, field } : [],
  )
  const covered = parts.flatMap(({ part, field }) =>
    (part.hides ?? []).flatMap((name, i) => {
      const found = coveredBy(name, body)
      // Equipment hides the same things whichever skin it is worn over.
      if (found.length > 0 || name === 'hair' || coveredBy(name, own).length > 0) return found
      throw dresser.refuser(field)(`hides[${i}]`, `is ${show(name)}. Use one of ${coverable(body)}.`)
    }),
  )
  const bald = slots.some(({ part }) => part?.hides?.includes('hair'))
  for (const { part, field } of parts)
    if (field !== 'hair' || !bald) await dresser.colour(await dresser.wear(part, field), part.layers, field)

  hide(document, covered)
  for (const node of own) if (!body.includes(node)) removeMesh(document, node)
  if (meshNodesOf(document).length === 0)
    throw new Error(`${shown(appearancePath)} leaves ${shown(dollPath)} with no mesh. Give it a skin or equipment.`)
  // The main skin stays even with nothing on it, since it says which nodes are the skeleton.
  for (const each of root.listSkins())
    if (each !== mainSkin && !root.listNodes().some((node) => node.getSkin() === each)) each.dispose()
  await dropUnused(document)
  const [buffer, ...others] = root.listBuffers()
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer)
  for (const other of others) other.dispose()
  return document
}
