import type { WorldHandle } from '../../world/world.js'
import type { Beat } from '../beat.js'

export interface NamedBeat extends Beat {
  readonly id: string
}

/** The music of each gig that is mounted in one world, for hooks that stand anywhere in it. */
export class MusicRegister {
  readonly #all: NamedBeat[] = []

  static of({ extras }: WorldHandle): MusicRegister {
    if (!extras.has(MusicRegister)) extras.set(MusicRegister, new MusicRegister())
    return extras.get(MusicRegister) as MusicRegister
  }

  /** The one with an id, or with no id the first. */
  find(id: string | undefined): NamedBeat | undefined {
    for (let i = 0; i < this.#all.length; i++) if (id === undefined || this.#all[i].id === id) return this.#all[i]
    return undefined
  }

  /** Adds one, and returns the function that removes it. */
  add(music: NamedBeat): () => void {
    this.#all.push(music)
    return () => void this.#all.splice(this.#all.indexOf(music), 1)
  }
}
