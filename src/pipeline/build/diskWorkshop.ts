import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { messageOf, show } from '../../systems/base/errors.js'
import type { Bytes } from '../../systems/model/file.js'
import type { ManifestEntry } from './manifest.js'
import type { Workshop } from './workshop.js'

/** The largest source, in bytes. */
const MOST_BYTES = 512 * 2 ** 20

/** What a build may pick from a folder. Notes, backups and what a file browser leaves there make nothing stale. */
const FINDABLE = /^[^.].*\.(glb|gltf|vrma?|fbx|bvh|mtl|png|jpe?g|tga|webp|tiff?)$/is

export const hashOf = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex')
export const portable = (path: string): string => path.replaceAll('\\', '/')

const isMissing = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes((error as { code?: string }).code ?? '')

/** A path whose parts may each be in another Unicode form on the disk. */
function spelledOnDisk(path: string): string {
  if (path.normalize('NFC') === path.normalize('NFD') || existsSync(path) || dirname(path) === path) return path
  const [folder, name] = [spelledOnDisk(dirname(path)), basename(path)]
  const forms = [name, name.normalize('NFC'), name.normalize('NFD')].map((form) => join(folder, form))
  return forms.find((form) => existsSync(form)) ?? forms[0]
}

/** A workshop that keeps note of all that it has read. A folder is noted with a `/` after it. */
export class DiskWorkshop implements Workshop {
  readonly warnings: string[] = []
  readonly repairs: string[] = []
  readonly #hashes = new Map<string, string | null>()

  constructor(private readonly folder: string) {}

  get sources(): ManifestEntry['sources'] {
    return [...this.#hashes].map(([path, hash]) => ({ path, hash })).toSorted((a, b) => (a.path < b.path ? -1 : 1))
  }

  locate(path: string): string {
    return spelledOnDisk(resolve(this.folder, portable(path)))
  }

  async read(path: string): Promise<Bytes> {
    const bytes = await this.readIfThere(path)
    if (!bytes) throw new Error(`${show(this.#nameOf(path))} is missing.`)
    return bytes
  }

  async readIfThere(path: string): Promise<Bytes | null> {
    const name = this.#nameOf(path)
    let bytes: Bytes | null = null
    try {
      const found = await stat(this.locate(path))
      // A pipe or a device might never end.
      if (!found.isFile()) throw new Error(found.isDirectory() ? 'it is a folder' : 'it is not a plain file')
      if (found.size > MOST_BYTES) throw new Error(`it is over the limit of ${MOST_BYTES / 2 ** 20} MB`)
      bytes = new Uint8Array(await readFile(this.locate(path)))
    } catch (cause) {
      if (!isMissing(cause))
        throw new Error(`${show(name)} could not be read: ${messageOf(cause).split(',')[0]}.`, { cause })
    }
    this.#hashes.set(name, bytes && hashOf(bytes))
    return bytes
  }

  async list(path: string): Promise<string[] | null> {
    const names = await readdir(this.locate(path)).then(
      // One disk gives a name composed and another decomposed, and the build must be the same on both.
      (found) => found.map((name) => name.normalize()).toSorted(),
      () => null,
    )
    // A file that is asked whether it is a folder is read next, and that covers it.
    if (names || !existsSync(this.locate(path)))
      this.#hashes.set(`${this.#nameOf(path)}/`, names && hashOf(names.filter((name) => FINDABLE.test(name)).join('/')))
    return names
  }

  warn(problem: string): void {
    if (!this.warnings.includes(problem)) this.warnings.push(problem)
  }

  repair(what: string): void {
    this.repairs.push(what)
  }

  /** Hashes a source again, as it is now. */
  async hashAgain(path: string): Promise<string | null> {
    this.#hashes.delete(path)
    await (path.endsWith('/') ? this.list(path) : this.readIfThere(path))
    return this.#hashes.get(path) ?? null
  }

  #nameOf(path: string): string {
    return portable(relative(this.folder, this.locate(path))).normalize('NFC') || '.'
  }
}
