import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { messageOf, show } from '../../systems/base/errors.js'
import { keyOf } from '../build/cache.js'
import { DiskWorkshop } from '../build/diskWorkshop.js'
import { reasonsOf, type Manifest, type ManifestEntry, type Reasons } from '../build/manifest.js'
import { readRoster } from '../recipe/readRoster.js'
import type { RosterGroup, Variant } from '../recipe/roster.js'
import { blocker, warning, type Fault } from './report.js'

/** A GLB that the folder should hold. */
export interface Due {
  id: string
  /** Empty where neither a recipe nor the manifest says. */
  file: string
  entry?: ManifestEntry
  /** Why its latest build failed. */
  failure?: string
  /** What the recipe asks for now, if it can be read. */
  variant?: Variant
  declared: Reasons | null
}

/** What the folder should hold: by the recipe as it is now, or failing that as the manifest recalls it. */
export interface Plan {
  groups: readonly RosterGroup[]
  due: Due[]
  /** Faults of the recipe as a whole. */
  faults: Fault[]
  /** Why a GLB is no longer what its recipe and sources would give, if it is not. */
  staleness(due: Due): Promise<string | null>
}

function recalled({ recipe, groups, actors, failures }: Manifest, faults: Fault[]): Plan {
  const entries = new Map(actors.map((entry) => [entry.id, entry]))
  const problems = new Map(failures.map(({ id, problem }) => [id, problem]))
  const asked = groups.flatMap(({ templates }) => templates.flatMap(({ variant }) => variant ?? []))
  const due = [...new Set([...entries.keys(), ...problems.keys(), ...asked])].map((id): Due => {
    const entry = entries.get(id)
    return {
      id,
      file: entry?.file ?? '',
      entry,
      failure: problems.get(id),
      declared: recipe === null ? null : (entry ?? {}),
    }
  })
  return { groups, due, faults, staleness: async () => null }
}

export async function readPlan(folder: string, manifest: Manifest): Promise<Plan> {
  if (manifest.recipe === null) return recalled(manifest, [])
  const path = resolve(folder, manifest.recipe)
  if (!existsSync(path)) {
    const message =
      'The recipe is not there, so the manifest speaks for it, and changes to it or to its sources go unseen.'
    return recalled(manifest, [warning('recipe', message)])
  }
  const roster = await readRoster(path).catch(messageOf)
  if (typeof roster === 'string') return recalled(manifest, [blocker('recipe', roster)])

  const known = new Map(recalled(manifest, []).due.map((due) => [due.id, due]))
  const due = roster.variants.map((variant): Due => ({
    ...known.get(variant.id),
    id: variant.id,
    file: variant.file,
    variant,
    declared: variant.spec,
  }))
  const workshop = new DiskWorkshop(roster.folder)
  const hashes = new Map<string, string | null>()
  const staleness = async ({ variant, entry }: Due): Promise<string | null> => {
    if (!variant || !entry) return null
    for (const { path: source, hash } of entry.sources) {
      if (!hashes.has(source)) hashes.set(source, await workshop.hashAgain(source).catch(() => null))
      const now = hashes.get(source)
      if (now !== hash) return `${show(source)} has ${!now ? 'gone' : hash ? 'changed' : 'appeared'}`
    }
    // A reason changes no byte of a GLB, so it counts as soon as it is written.
    const spec = { ...variant.spec, ...reasonsOf(entry) }
    const keys = [variant, { ...variant, spec }].map((form) => keyOf(form, entry.raw !== undefined, entry.sources))
    return keys.includes(entry.key) ? null : "Its part of the recipe, or Backlot's version, has changed"
  }
  const moved = JSON.stringify(roster.groups) !== JSON.stringify(manifest.groups)
  const faults = moved ? [warning('recipe', 'Its groups or templates have changed since the build. Build again.')] : []
  return { groups: roster.groups, due, faults, staleness }
}

/** The GLBs in a folder and its subfolders, where a build puts them, that are not due. */
export async function findLeftovers(folder: string, due: readonly Due[]): Promise<string[]> {
  const wanted = new Set(due.flatMap(({ file, entry }) => [file, entry?.raw ?? file].map((name) => name.normalize())))
  const found: string[] = []
  for (const item of await readdir(folder, { withFileTypes: true })) {
    if (item.name.startsWith('.')) continue
    const inside = item.isDirectory() ? await readdir(join(folder, item.name)).catch(() => []) : null
    found.push(...(inside?.map((name) => `${item.name}/${name}`) ?? [item.name]))
  }
  return found.filter((file) => /\.glb$/i.test(file) && !wanted.has(file.normalize())).sort()
}
