import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { isRunning } from '../output.js'
import { actorsModule, MODULE } from './actorsModule.js'
import { MANIFEST, rawNameOf, type Manifest } from './manifest.js'
import { findManifest } from './readManifest.js'

const PREFIX = '.backlot-build-'

const filesOf = (manifest: Manifest | null): string[] =>
  manifest?.actors.flatMap(({ file, raw }) => (raw ? [file, raw] : [file])) ?? []

/** Moves a finished build into place, with the manifest last. It can be done again if it is cut short. */
function moveIn(staging: string, output: string, now: Manifest, before: Manifest | null): void {
  const kept = new Set(filesOf(now))
  // First, since on some disks a new file may have the same name in another case.
  for (const file of filesOf(before).filter((old) => !kept.has(old))) {
    rmSync(join(output, file), { force: true })
    const group = dirname(join(output, file))
    if (dirname(file) !== '.' && existsSync(group) && readdirSync(group).length === 0) rmdirSync(group)
  }
  for (const file of [...kept, MODULE, MANIFEST]) {
    const [from, to] = [join(staging, file), join(output, file)]
    // A file that is as it was keeps its date, so that a watching bundler is left in peace.
    if (!existsSync(from) || (existsSync(to) && readFileSync(from).equals(readFileSync(to)))) continue
    mkdirSync(dirname(to), { recursive: true })
    renameSync(from, to)
  }
}

/** A hidden folder in the output, where a build is written. Nothing else there changes until all of it is done. */
export class Staging {
  private constructor(
    readonly folder: string,
    private readonly output: string,
  ) {}

  /** Also clears up after builds that were killed, and finishes one that was killed while it moved in. */
  static async open(output: string): Promise<Staging> {
    mkdirSync(output, { recursive: true })
    for (const name of readdirSync(output).filter((other) => other.startsWith(PREFIX))) {
      const [left, pid] = [join(output, name), parseInt(name.slice(PREFIX.length))]
      if (isRunning(pid) && pid !== process.pid)
        throw new Error(
          `another build, process ${pid}, is writing to this folder. If there is none, delete ${name} there.`,
        )
      const finished = await findManifest(left).catch(() => null)
      if (finished) moveIn(left, output, finished, await findManifest(output))
      rmSync(left, { recursive: true, force: true })
    }
    return new Staging(mkdtempSync(join(output, `${PREFIX}${process.pid}-`)), output)
  }

  /** Takes out a GLB that is not to be shipped after all. */
  discard(file: string): void {
    for (const name of [file, rawNameOf(file)]) rmSync(join(this.folder, name), { force: true })
  }

  commit(manifest: Manifest, before: Manifest | null): void {
    writeFileSync(join(this.folder, MODULE), actorsModule(manifest), { flush: true })
    writeFileSync(join(this.folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true })
    moveIn(this.folder, this.output, manifest, before)
  }

  close(): void {
    rmSync(this.folder, { recursive: true, force: true })
  }
}
