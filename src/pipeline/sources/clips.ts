import type { Document } from '@gltf-transform/core'
import type { AnimationClip, Object3D } from 'three/webgpu'
import { show } from '../../systems/base/errors.js'
import { baseName, type ModelFile } from '../../systems/model/file.js'
import type { Model } from '../../systems/model/model.js'
import { sniff } from '../../systems/model/sniff.js'
import { ownName } from '../../systems/retarget/meaning.js'
import { retarget } from '../../systems/retarget/retarget.js'
import { listNames } from '../../systems/rig/boneMap.js'
import { readRig } from '../../systems/rig/rig.js'
import type { Workshop } from '../build/workshop.js'
import { addAnimation } from '../gltf/addAnimation.js'
import { channelsOf } from '../gltf/channels.js'
import { checkScene } from '../gltf/limits.js'
import { readDocument } from '../gltf/readDocument.js'
import { openSource, reading } from '../gltf/sourceFile.js'
import { rigViewOf, viewOf } from '../gltf/view.js'
import { movesAnything, parseInput } from '../input.js'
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
  const { model } = await parseInput({ ...file, readSide: () => Promise.reject(new Error('unwanted')) }, () => {})
  checkScene(model.scene)
  return model
}

/** Retargets the clip files that a recipe gives an actor onto its document, after the clips that it has. */
export async function addClips(document: Document, spec: RecipeActor, workshop: Workshop): Promise<void> {
  if (!spec.clips?.length) return
  const target = rigViewOf(document, sourceOf(spec), spec.bones)
  const root = document.getRoot()
  const indices = new Map<Object3D, number>(root.listNodes().map((node, i) => [target.objects.get(node)!, i]))
  const names = new UniqueNames(root.listAnimations().map((animation) => animation.getName()))

  for (const entry of spec.clips.map((it): ClipFile => (typeof it === 'string' ? { file: it } : it))) {
    const { paths, folder } = await filesOf(entry, sourceOf(spec), workshop)
    const [held, unmet] = [[] as string[], new Set(entry.only)]
    let taken = 0
    for (const path of paths) {
      const file = await openSource(path, workshop)
      const model = await reading(path, () => parseClips(file))
      const clips = model.clips.filter((clip) => movesAnything(clip, model))
      if (clips.length === 0) {
        if (!folder) throw new Error(`${show(path)} has no clips. Export it with its animation.`)
        workshop.warn(`${show(path)} has no clips.`)
        continue
      }
      const rig = readRig({ ...model, name: path }, { bones: entry.bones })
      const take = (clip: AnimationClip): void => {
        const named = nameAfterFile(clip, rig, baseName(path))
        const aliases = [clip.name, named.name, ownName(clip.name)]
        held.push(named.name)
        if (entry.only && !aliases.some((alias) => entry.only!.includes(alias))) return
        for (const alias of aliases) unmet.delete(alias)
        if (entry.name && taken > 0)
          throw new Error(`${show(entry.file)} gives more than one clip, and name is for one. Choose it with only.`)
        const made = retarget(clip, rig, target.rig, {
          footLock: entry.footLock,
          rootMotion: entry.rootMotion,
          names: entry.names,
        })
        const { channels } = channelsOf(made.clip, target.model.scene, indices)
        if (channels.length === 0)
          return workshop.warn(
            `The clip ${show(named.name)} of ${show(path)} moves nothing on the actor, and is left out.`,
          )
        const wanted = entry.name ?? named.name
        const name = names.claim(wanted)
        if (name !== wanted)
          workshop.warn(`The clip ${show(wanted)} of ${show(path)} is called ${show(name)}, since its name was taken.`)
        addAnimation(document, { name, channels, extras: named.extras })
        taken++
      }
      clips.forEach(take)
    }
    if (unmet.size > 0)
      throw new Error(
        `${show(entry.file)} has no clip named ${listNames([...unmet])}. It holds ${count(held.length, 'clip')}: ${listNames(held, 200)}.`,
      )
    if (taken === 0 && entry.only?.length !== 0)
      throw new Error(
        `${show(entry.file)} has no clip that moves the actor. If the rigs are not humanoids, pair their bones in names.`,
      )
  }
}
