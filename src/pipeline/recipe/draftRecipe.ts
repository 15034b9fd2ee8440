import { basename, posix, resolve } from 'node:path'
import { show } from '../../systems/base/errors.js'
import { foldOf } from './names.js'
import type { Recipe, RecipeActor } from './recipe.js'
import { filesUnder, SIDECAR, skeletonOfSidecar, survey, type Found, type Skeleton } from './survey.js'

const { dirname } = posix
const CLIP_FOLDER = /(^|\/)(clips?|anims?|animations?|mocap|motions?)$/i
const stemOf = (path: string): string => posix.basename(path, posix.extname(path))

/** Exporters such as Mixamo put the character in each clip's file. Of such copies, the one that moves least is the model. */
function isCopy(one: Found, all: readonly Found[]): boolean {
  const twins = all.filter(
    ({ path, skinned }) => skinned === one.skinned && dirname(path) === dirname(one.path) && /\.fbx$/i.test(path),
  )
  const model = twins.reduce((least, twin) => (twin.seconds < least.seconds ? twin : least), twins[0])
  return twins.includes(one) && one !== model && one.seconds > model.seconds
}

/** Clips pass between any two humanoids, and otherwise by the names of bones. One shared name, such as a root's, is chance. */
function canPlay(actor: Skeleton | null, clips: Skeleton | null): boolean {
  if (!clips) return false
  if (!actor || (actor.humanoid && clips.humanoid)) return true
  const names = new Set(actor.names)
  return 2 * clips.names.filter((name) => names.has(name)).length > Math.min(names.size, clips.names.length)
}

function unique(wanted: string, taken: readonly { id: string }[]): string {
  const name = wanted.replace(/[\\\p{Cc}]|^\.+$/gu, '_')
  for (let n = 1; ; n++) {
    const id = n === 1 ? name : `${name}-${n}`
    if (!taken.some((other) => foldOf(other.id) === foldOf(id))) return id
  }
}

/**
 * A recipe for the files under a folder. Each folder at its top is a group, and each rigged model or sidecar an actor
 * with a template. Clip files go to the actors beside them, or else to all under the nearest folder above that has any. Only
 * actors that can play a file count.
 */
export async function draftRecipe(folder: string, warn: (problem: string) => void): Promise<Recipe> {
  const files = await filesUnder(folder)
  const found = await survey(folder, files, warn)
  const isClips = (one: Found): boolean =>
    one.seconds > 0 &&
    (one.skinned + one.rigid === 0 || CLIP_FOLDER.test(dirname(one.path)) || (one.skinned > 0 && isCopy(one, found)))
  const isPuppet = (one: Found): boolean => one.rigid > 0 && one.seconds > 0 && one.skeleton !== null
  const clipFiles = found.filter(isClips)
  const actors: { at: string; skeleton: Skeleton | null; spec: RecipeActor }[] = found
    .filter((one) => (one.skinned > 0 || isPuppet(one)) && !isClips(one))
    .map(({ path, skeleton }) => ({ at: dirname(path), skeleton, spec: { id: stemOf(path), model: path } }))

  for (const rig of files.filter((file) => posix.basename(file) === SIDECAR)) {
    const at = dirname(rig)
    const meshes = [
      ...files.filter((file) => /\.obj$/i.test(file)),
      ...found.filter((one) => one.skinned === 0 && one.rigid > 0).map(({ path }) => path),
    ]
    const mesh = meshes.find((file) => dirname(file) === at)
    const skeleton = mesh && clipFiles.length > 0 ? await skeletonOfSidecar(folder, mesh, rig) : null
    if (mesh) actors.push({ at, skeleton, spec: { id: at === '.' ? stemOf(mesh) : posix.basename(at), mesh, rig } })
    else warn(`${show(rig)} has no OBJ or static GLB beside it.`)
  }

  for (const { path, skeleton } of clipFiles) {
    const able = actors.filter((actor) => canPlay(actor.skeleton, skeleton))
    if (able.length === 0) warn(`${show(path)} has clips that no actor's skeleton fits, and is left out.`)
    let at = dirname(path)
    let takers = able.filter((actor) => actor.at === at)
    while (takers.length === 0) {
      takers = able.filter((actor) => at === '.' || `${actor.at}/`.startsWith(`${at}/`))
      if (at === '.') break
      at = dirname(at)
    }
    for (const { spec } of takers) (spec.clips ??= []).push(path)
  }

  const groups = new Map<string, Required<Pick<Recipe['groups'][number], 'id' | 'templates' | 'actors'>>>()
  for (const { at, spec } of actors) {
    const [top] = at.split('/')
    const name = top === '.' ? basename(resolve(folder)) || 'actors' : top
    if (!groups.has(top)) groups.set(top, { id: unique(name, [...groups.values()]), templates: [], actors: [] })
    const group = groups.get(top)!
    const id = unique(spec.id, group.actors)
    group.actors.push({ ...spec, id })
    group.templates.push({ id, actor: id })
  }
  return { version: 1, groups: [...groups.values()] }
}
