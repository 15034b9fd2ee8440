import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { messageOf, show } from '../../systems/base/errors.js'
import { isRunning } from '../output.js'
import { frameName, isFrameName, MAKER, takeOf } from './pictures.js'
import type { FilmPlan } from './plan.js'

const PREFIX = '.backlot-film-'

/** Where a film goes. It is made in a hidden folder on the same disk, and nothing else changes until it is whole. */
export class Destination {
  /** The hidden folder. */
  readonly draft: string
  readonly #path: string

  /** Also clears up after films that were killed. */
  constructor(private readonly plan: FilmPlan) {
    const { output, medium } = plan
    const exists = existsSync(output)
    this.#path = exists ? realpathSync(output) : resolve(output)
    if (exists && medium === 'frames' && !statSync(output).isDirectory()) this.#refuse('is a file, and not a folder')
    if (exists && medium !== 'frames' && !statSync(output).isFile()) this.#refuse('is not a plain file')
    let home = medium === 'frames' ? this.#path : dirname(this.#path)
    while (!existsSync(home)) home = dirname(home)
    try {
      for (const name of readdirSync(home))
        if (name.startsWith(PREFIX) && !isRunning(parseInt(name.slice(PREFIX.length))))
          rmSync(join(home, name), { recursive: true, force: true })
      this.draft = mkdtempSync(join(home, `${PREFIX}${process.pid}-`))
    } catch (cause) {
      this.#refuse(`cannot be written (${messageOf(cause).split(',')[0]})`)
    }
  }

  /** Refuses to replace what is not ours, or to mix two films. Gives the earlier frames that this film makes stale. */
  check(take: string): string[] {
    const { medium, frames, partial } = this.plan
    if (!existsSync(this.#path)) return []
    if (medium !== 'frames')
      return takeOf(this.#path) ? [] : this.#refuse(`was not made by ${MAKER}, and would be lost`)
    const replaced = new Set(frames.map(frameName))
    const found = readdirSync(this.#path).filter(isFrameName)
    for (const name of found) {
      const other = takeOf(join(this.#path, name))
      if (!other) this.#refuse(`holds ${name}, which was not made by ${MAKER}`)
      if (partial && other !== take && !replaced.has(name))
        this.#refuse(`holds ${name} of another scene or other settings, which --from would mix with these`)
    }
    return partial ? [] : found.filter((name) => !replaced.has(name))
  }

  /** Moves the finished file, or else the frames, into place. Gives how many stale frames it removed. */
  commit(take: string, file: string | null): number {
    const stale = this.check(take)
    mkdirSync(file ? dirname(this.#path) : this.#path, { recursive: true })
    for (const name of stale) rmSync(join(this.#path, name))
    if (file) renameSync(file, this.#path)
    else for (const name of this.plan.frames.map(frameName)) renameSync(join(this.draft, name), join(this.#path, name))
    return stale.length
  }

  close(): void {
    rmSync(this.draft, { recursive: true, force: true })
  }

  #refuse(problem: string): never {
    throw new Error(`-o ${show(this.plan.output)} ${problem}. Name another, or move it away.`)
  }
}
