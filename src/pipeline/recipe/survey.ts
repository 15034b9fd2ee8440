import { readdir } from 'node:fs/promises'
import { join, posix } from 'node:path'
import type { Mesh } from 'three/webgpu'
import { BacklotError, messageOf } from '../../systems/base/errors.js'
import type { Model } from '../../systems/model/model.js'
import { readRig } from '../../systems/rig/rig.js'
import { DiskWorkshop } from '../build/diskWorkshop.js'
import { viewOf } from '../gltf/view.js'
import { readInput } from '../input.js'
import { openSidecar } from '../sources/sidecar/openSidecar.js'

/** A model file in a folder that a recipe is drafted from. */
export interface Found {
  /** From that folder, with `/`. */
  readonly path: string
  /** Vertices that are skinned, and that are not. */
  readonly skinned: number
  readonly rigid: number
  /** Seconds of clips in all. */
  readonly seconds: number
  readonly skeleton: Skeleton | null
}

/** As much of a rig as tells whose clips it can play. */
export interface Skeleton {
  readonly humanoid: boolean
  readonly names: readonly string[]
}

function skeletonOf(model: Model): Skeleton | null {
  try {
    const { humanoid, joints } = readRig(model)
    return { humanoid, names: joints.filter(({ container, name }) => name && !container).map(({ name }) => name) }
  } catch (error) {
    if (!(error instanceof BacklotError)) throw error
    return null
  }
}

/** `null` for a sidecar that cannot be opened. Its build will say why. */
export const skeletonOfSidecar = (root: string, mesh: string, rig: string): Promise<Skeleton | null> =>
  openSidecar(mesh, rig, new DiskWorkshop(root)).then(
    (document) => skeletonOf(viewOf(document, rig).model),
    () => null,
  )

export const SIDECAR = 'actor-rig.json'
const MODEL = /\.(glb|gltf|vrm|vrma|fbx|bvh)$/i
/** How many folders deep it looks. */
const DEEPEST = 8

/** The files under a folder, but for hidden ones, packages and earlier builds. */
export async function filesUnder(root: string, folder = '', depth = 0): Promise<string[]> {
  const entries = (await readdir(join(root, folder), { withFileTypes: true })).toSorted((a, b) =>
    a.name < b.name ? -1 : 1,
  )
  const names = entries.map(({ name }) => name)
  if (depth > 0 && names.includes('manifest.json') && names.includes('actors.ts')) return []
  const files: string[] = []
  for (const entry of entries) {
    const path = posix.join(folder, entry.name)
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue
    if (!entry.isDirectory()) files.push(path)
    else if (depth < DEEPEST) files.push(...(await filesUnder(root, path, depth + 1)))
  }
  return files
}

/** Opens each model among some files. One that cannot be read is told of, and left out. */
export async function survey(
  root: string,
  files: readonly string[],
  warn: (problem: string) => void,
): Promise<Found[]> {
  const found: Found[] = []
  for (const path of files.filter((file) => MODEL.test(file))) {
    try {
      const { model } = await readInput(join(root, path))
      const { scene, clips } = model
      const vertices = { skinned: 0, rigid: 0 }
      scene.traverse((object) => {
        if ((object as Mesh).isMesh)
          vertices['isSkinnedMesh' in object ? 'skinned' : 'rigid'] +=
            (object as Mesh).geometry.attributes.position?.count ?? 0
      })
      const seconds = clips.reduce((sum, { duration }) => sum + duration, 0)
      found.push({ path, ...vertices, seconds, skeleton: skeletonOf(model) })
    } catch (error) {
      warn(messageOf(error).replace(/^backlot: /, ''))
    }
  }
  return found
}
