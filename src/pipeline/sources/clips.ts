import type { Document } from '@gltf-transform/core'
import type { AnimationClip, Object3D } from 'three/webgpu'
import { show } from '../../systems/base/errors.js'
import { baseName, type ModelFile } from '../../systems/model/file.js'
import type { Model } from '../../systems/model/model.js'
import { sniff } from '../../systems/model/sniff.js'
import { stemOf } from '../../systems/retarget/describe.js'
import { ownName } from '../../systems/retarget/meaning.js'
import { retarget } from '../../systems/retarget/retarget.js'
import { listNames } from '../../systems/rig/boneMap.js'
import { readRig, type Rig } from '../../systems/rig/rig.js'
import type { Workshop } from '../build/workshop.js'
import { addAnimation } from '../gltf/addAnimation.js'
import { channelsOf, type Channel } from '../gltf/channels.js'
import { copyClip, likenessOf } from '../gltf/copyClip.js'
import { readDocument } from '../gltf/readDocument.js'
import { openSource, parseWithinLimits, reading } from '../gltf/sourceFile.js'
import { rigViewOf, viewOf, type RigView } from '../gltf/view.js'
import { movesAnything } from '../input.js'
import type { ClipFile, RecipeActor } from '../recipe/recipe.js'
import { nameAfterFile, UniqueNames } from '../steps/clipNames.js'
import { sourceOf } from '../steps/report.js'
import { count } from '../terminal.js'

/** The files of a folder that are taken. Those with a dot in front are what macOS leaves in archives. */
const CLIP_FILE = /^[^.].*\.(glb|gltf|vrm|vrma|fbx|bvh)$/is

/** The files that an entry stands for. In a folder, the actor's own model is passed over. */
async function filesOf(
  entry: ClipFile,
  model: string,
  workshop: Workshop,
): Promise<{ paths: string[]; folder: boolean }> {
  const names = await workshop.list(entry.file)
  if (!names) return { paths: [entry.file], folder: false }
  const paths = names
    .filter((name) => CLIP_FILE.test(name))
    .map((name) => `${entry.file.replace(/[\\/]+$/, '')}/${name}`)
    .filter((path) => workshop.locate(path) !== workshop.locate(model))
  if (paths.length === 0)
    throw new Error(`The folder ${show(entry.file)} has no GLB, glTF, VRM, FBX or BVH file of clips.`)
  return { paths, folder: true }
}

/** No texture is looked for, so none that changes makes a build stale. */
async function parseClips(file: ModelFile): Promise<Model> {
  if (sniff(file.bytes).startsWith('gl'))
    return viewOf(await readDocument(file, () => {}, { textures: false }), file.name).model
  const { model } = await parseWithinLimits(
    { ...file, readSide: () => Promise.reject(new Error('unwanted')) },
    () => {},
  )
  return model
}

/** The actor that clips are added to. */
interface Target extends RigView {
  document: Document
  /** Its own file. */
  path: string
  indices: ReadonlyMap<Object3D, number>
  names: UniqueNames
}

/** A clip of a file, under the name that it is to have. */
interface Found extends ReturnType<typeof nameAfterFile> {
  clip: AnimationClip
  /** Whether its file has no other. */
  alone: boolean
}

function channelsFor(
  clip: AnimationClip,
  rig: Rig,
  target: Target,
  { footLock, rootMotion, names }: ClipFile,
): Channel[] {
  const likeness = footLock || names ? null : likenessOf(rig, target.rig)
  const own = likeness && (rootMotion === 'remove' ? retarget(clip, rig, rig, { rootMotion }).clip : clip)
  const copied = own && copyClip(own, likeness, target.indices)
  if (copied) return copied
  const made = retarget(clip, rig, target.rig, { footLock, rootMotion, names })
  return channelsOf(made.clip, target.model.scene, target.indices).channels
}

/** Whether it was added. */
function addClip(found: Found, rig: Rig, path: string, entry: ClipFile, target: Target, workshop: Workshop): boolean {
  const subject = `The clip ${show(found.name)} of ${show(path)}`
  const channels = channelsFor(found.clip, rig, target, entry)
  if (channels.length === 0) {
    workshop.warn(`${subject} moves nothing on the actor, and is left out.`)
    return false
  }
  const wanted = entry.name ?? found.name
  // Some exporters give every file's one clip the same name.
  const name = target.names.claim(
    !entry.name && found.alone && target.names.has(wanted) ? stemOf(baseName(path)) : wanted,
  )
  if (name !== wanted) workshop.warn(`${subject} is called ${show(name)}, since ${show(wanted)} was taken.`)
  addAnimation(target.document, { name, channels, extras: found.extras })
  return true
}

async function addEntry(entry: ClipFile, target: Target, workshop: Workshop): Promise<void> {
  const { paths, folder } = await filesOf(entry, target.path, workshop)
  const only = entry.only?.map((name) => name.normalize())
  const [held, unmet] = [[] as string[], new Set(only)]
  const refuse = (problem: string): Error => new Error(`${show(entry.file)} ${problem}`)
  let taken = 0
  for (const path of paths) {
    const file = await openSource(path, workshop)
    const model = await reading(path, () => parseClips(file))
    const clips = model.clips.filter((clip) => movesAnything(clip, model))
    if (clips.length === 0) {
      if (!folder) throw refuse('has no clips. Export it with its animation.')
      workshop.warn(`${show(path)} has no clips.`)
      continue
    }
    const rig = readRig({ ...model, name: show(path) }, { bones: entry.bones })
    for (const clip of clips) {
      const named = nameAfterFile(clip, rig, file.name)
      const aliases = [clip.name, named.name, ownName(clip.name)].map((alias) => alias.normalize())
      held.push(named.name)
      if (only && !aliases.some((alias) => only.includes(alias))) continue
      for (const alias of aliases) unmet.delete(alias)
      if (entry.name && taken > 0) throw refuse('gives more than one clip, and name is for one. Choose it with only.')
      if (addClip({ ...named, clip, alone: clips.length === 1 }, rig, path, entry, target, workshop)) taken++
    }
  }
  if (unmet.size > 0)
    throw refuse(
      `has no clip named ${listNames([...unmet])}. It holds ${count(held.length, 'clip')}: ${listNames(held, 200)}.`,
    )
  if (taken === 0 && entry.only?.length !== 0)
    throw refuse('has no clip that moves the actor. If the rigs are not humanoids, pair their bones in names.')
}

/** Retargets the clip files that a recipe gives an actor onto its document, after the clips that it has. */
export async function addClips(document: Document, spec: RecipeActor, workshop: Workshop): Promise<void> {
  if (!spec.clips?.length) return
  const [path, root] = [sourceOf(spec), document.getRoot()]
  const view = rigViewOf(document, show(path), spec.bones)
  const indices = new Map(root.listNodes().map((node, i) => [view.objects.get(node)!, i]))
  const names = new UniqueNames(root.listAnimations().map((animation) => animation.getName()))
  const target = { ...view, document, path, indices, names }
  for (const entry of spec.clips) await addEntry(typeof entry === 'string' ? { file: entry } : entry, target, workshop)
}
