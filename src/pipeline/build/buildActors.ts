import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { basename, join, relative, resolve } from 'node:path'
import { messageOf, show } from '../../systems/base/errors.js'
import { foldOf } from '../recipe/names.js'
import { readRoster } from '../recipe/readRoster.js'
import type { Roster } from '../recipe/roster.js'
import { MODULE, MODULE_HEADER } from './actorsModule.js'
import { Cache } from './cache.js'
import { runJobs } from './crew.js'
import { portable } from './diskWorkshop.js'
import type { Outcome } from './makeActor.js'
import type { Manifest, ManifestEntry } from './manifest.js'
import { findManifest } from './readManifest.js'
import { Staging } from './staging.js'

export interface BuildOptions {
  /** Whether the uncompressed GLB is written too, as `name~raw.glb`. Default false. */
  keepRaw?: boolean
  /** Whether to build what has not changed. Default false. */
  force?: boolean
  /** How many actors are built at once. Default: one for each core, up to 8. */
  jobs?: number
  /** Hears of each actor that had to be built, as it is done. */
  onProgress?: (progress: BuildProgress) => void
}

export interface BuildProgress {
  id: string
  done: number
  total: number
  /** Its entry, or else why it failed. */
  entry?: ManifestEntry
  problem?: string
}

export interface BuildResult {
  manifest: Manifest
  /** The ids of those that were built, that had not changed, and that failed. */
  built: string[]
  unchanged: string[]
  failed: string[]
}

const MOST_JOBS = 8

const realOf = (path: string): string => (existsSync(path) ? realpathSync(path) : path)

/** The folder's last manifest. It refuses a folder whose files it would destroy. */
async function takeOver(output: string, { lone, folder, variants }: Roster): Promise<Manifest | null> {
  const refuse = (problem: string): Error =>
    new Error(`${show(basename(output))} ${problem} Build into another folder.`)
  const before = await findManifest(output).catch((error: unknown) => {
    throw refuse(`has a manifest that is not a build's: ${messageOf(error)}`)
  })
  const module = join(output, MODULE)
  if (existsSync(module) && !readFileSync(module, 'utf8').includes(MODULE_HEADER))
    throw refuse(`has an ${MODULE} of your own.`)
  if (before && before.actors.length > 0 && lone !== (before.recipe === null))
    throw refuse(`holds the build of ${lone ? 'a recipe' : 'lone models'}.`)
  if (!lone) return before
  const [{ id, file, spec }] = variants
  if (realOf(resolve(folder, spec.model!)) === realOf(join(output, file)))
    throw refuse(`holds ${show(file)}, which is its own source.`)
  const twin = before?.actors.find((entry) => entry.id !== id && foldOf(entry.file) === foldOf(file))
  if (twin) throw refuse(`has ${show(twin.file)}, which some disks take for ${show(file)}.`)
  return before
}

/** An outcome that would put its GLB over a file that no build wrote is a failure. */
function sparing(outcome: Outcome, output: string, ours: ReadonlySet<string>, { folder }: Roster): Outcome {
  if (!('entry' in outcome)) return outcome
  const { file, raw, sources } = outcome.entry
  for (const name of raw ? [file, raw] : [file]) {
    if (!existsSync(join(output, name))) continue
    const isSource = sources.some(({ path }) => realOf(resolve(folder, path)) === realOf(join(output, name)))
    if (isSource || !ours.has(name.toLowerCase()))
      return {
        problem: `${show(name)} is ${isSource ? 'its own source' : 'there already, and is not from a build'}. Build into another folder.`,
      }
  }
  return outcome
}

/**
 * Builds a recipe's actors, or a lone model, into a folder with a manifest and a TypeScript module. An actor that fails
 * keeps its last good GLB, and stops no other. Lone models add up in one folder.
 */
export async function buildActors(input: string, folder: string, options: BuildOptions = {}): Promise<BuildResult> {
  const { keepRaw = false, force = false, jobs = Math.min(availableParallelism(), MOST_JOBS), onProgress } = options
  const roster = await readRoster(input)
  const output = resolve(portable(folder))
  if (existsSync(output) && !statSync(output).isDirectory())
    throw new Error(`${show(folder)} is a file. Name a folder to build into.`)
  const staging = await Staging.open(output)
  try {
    const before = await takeOver(output, roster)
    const entries = new Map(before?.actors.map((entry) => [entry.id, entry]))
    const ours = new Set(
      before?.actors.flatMap(({ file, raw = file }) => [file, raw].map((name) => name.toLowerCase())),
    )
    const cache = new Cache(roster.folder, output, keepRaw)
    const unchanged = new Set<string>()
    for (const variant of roster.variants)
      if (!force && entries.has(variant.id) && (await cache.holds(variant, entries.get(variant.id)!)))
        unchanged.add(variant.id)

    const due = roster.variants.filter(({ id }) => !unchanged.has(id))
    const problems = new Map<string, string>()
    let done = 0
    const work = due.map((variant) => ({ variant, keepRaw, folder: roster.folder, staging: staging.folder }))
    await runJobs(work, jobs, ({ variant: { id } }, made) => {
      const outcome = sparing(made, output, ours, roster)
      if ('entry' in outcome) entries.set(id, outcome.entry)
      else problems.set(id, outcome.problem)
      onProgress?.({ id, done: ++done, total: due.length, ...outcome })
    })

    const asked = roster.variants.map(({ id }) => id)
    const ids = roster.lone ? [...entries.keys()].toSorted() : asked
    const failed = asked.filter((id) => problems.has(id))
    const earlier = roster.lone
      ? (before?.failures.filter(({ id }) => !asked.includes(id) && entries.has(id)) ?? [])
      : []
    const manifest: Manifest = {
      version: 1,
      recipe: roster.lone ? null : portable(relative(output, join(roster.folder, basename(portable(input))))),
      groups: roster.groups,
      actors: ids.flatMap((id) => entries.get(id) ?? []),
      failures: [...earlier, ...failed.map((id) => ({ id, problem: problems.get(id)! }))],
    }
    for (const { file } of due.filter(({ id }) => problems.has(id))) staging.discard(file)
    // A lone model that has never built leaves no trace.
    if (!roster.lone || failed.length === 0 || entries.has(asked[0])) staging.commit(manifest, before)
    return {
      manifest,
      built: due.map(({ id }) => id).filter((id) => !problems.has(id)),
      unchanged: [...unchanged],
      failed,
    }
  } finally {
    staging.close()
  }
}
