import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ownPackage } from '../ownPackage.js'
import type { Variant } from '../recipe/roster.js'
import { DiskWorkshop, hashOf } from './diskWorkshop.js'
import type { ManifestEntry } from './manifest.js'

/** Raise it with any change that makes other bytes from the same inputs. The release's version counts too. */
const PIPELINE_VERSION = 1

const sorted = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value

export function keyOf({ spec, options }: Variant, keepRaw: boolean, sources: ManifestEntry['sources']): string {
  return hashOf(JSON.stringify([PIPELINE_VERSION, ownPackage().version, spec, options, keepRaw, sources], sorted))
}

/** Tells which of a folder's GLBs are still what their sources would give. It goes by contents, and never by dates. */
export class Cache {
  readonly #hashes = new Map<string, Promise<string | null>>()
  readonly #workshop: DiskWorkshop

  constructor(
    sources: string,
    private readonly output: string,
    private readonly keepRaw: boolean,
  ) {
    this.#workshop = new DiskWorkshop(sources)
  }

  async holds(variant: Variant, entry: ManifestEntry): Promise<boolean> {
    try {
      const sources = await Promise.all(
        entry.sources.map(async ({ path }) => ({ path, hash: await this.#hashOf(path) })),
      )
      if (entry.file !== variant.file || entry.key !== keyOf(variant, this.keepRaw, sources)) return false
      if (entry.raw) readFileSync(join(this.output, entry.raw))
      return hashOf(readFileSync(join(this.output, entry.file))) === entry.hash
    } catch {
      // Building it again will say what is wrong.
      return false
    }
  }

  #hashOf(path: string): Promise<string | null> {
    if (!this.#hashes.has(path)) this.#hashes.set(path, this.#workshop.hashAgain(path))
    return this.#hashes.get(path)!
  }
}
