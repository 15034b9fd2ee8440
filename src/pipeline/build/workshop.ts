import type { Bytes } from '../../systems/model/file.js'

/** What the making of one actor has of the disk, and whom it tells. Every path is from the recipe's folder, or absolute. */
export interface Workshop {
  /** The absolute path. Either separator will do, and either Unicode form of a name. */
  locate(path: string): string
  /** Reads a source, which the cache key then covers. It throws a sentence that names a file that is missing or too large. */
  read(path: string): Promise<Bytes>
  /** The same, but a missing file gives `null`, and the key covers that it was missing. */
  readIfThere(path: string): Promise<Bytes | null>
  /** The sorted names in a folder, or `null` if it is none. The key covers those of models, materials and images. */
  list(path: string): Promise<string[] | null>
  /** Each takes one sentence, with no path of this machine. They go to the manifest. */
  warn(problem: string): void
  repair(what: string): void
}
