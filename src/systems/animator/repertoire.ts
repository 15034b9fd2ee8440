import { BacklotError, type ErrorHandler } from '../base/errors.js'
import { finish, type Work } from '../base/work.js'
import type { Meaning } from '../retarget/meaning.js'
import { retargeting } from '../retarget/retarget.js'
import type { RootMotion } from '../retarget/rootMotion.js'
import { Gait } from './gait.js'
import { findFlight, type Flight } from './leap.js'
import { isLifeless, type ClipLibrary, type Entry } from './library.js'
import type { Pose } from './pose.js'
import type { Puppet } from './puppet.js'
import { Reel } from './reel.js'

export interface RepertoireOptions {
  /** `'remove'` plays clips in place, `'extract'` moves the figure's object by their travel, and `'keep'` leaves it in the bones. Default `'remove'`. Rebuilds. */
  rootMotion?: RootMotion
  /** Whether IK holds planted feet still. Default true, except in a model's own clips. Rebuilds. */
  footLock?: boolean
}

/** A library's clips on one puppet. Each is retargeted when it is first played. */
export class Repertoire {
  readonly #reels = new Map<Entry, Reel | null>()
  #flight: Flight | null | undefined

  constructor(
    readonly pose: Pose,
    readonly library: ClipLibrary,
    private readonly options: RepertoireOptions,
    private readonly onError: ErrorHandler,
  ) {}

  get puppet(): Puppet {
    return this.pose.puppet
  }

  /** `null` for a clip that cannot be played, which is reported once. */
  reel(entry: Entry): Reel | null {
    return this.#reels.get(entry) ?? finish(this.prepare(entry))
  }

  /** `reel`, as work that can be paused. */
  *prepare(entry: Entry): Work<Reel | null> {
    if (!this.#reels.has(entry)) {
      this.#reels.set(entry, null)
      try {
        this.#reels.set(entry, yield* this.#retarget(entry))
      } catch (error) {
        if (!(error instanceof BacklotError)) throw error
        this.onError(error)
      }
    }
    return this.#reels.get(entry)!
  }

  /** What to do when nothing is asked for: stand, or for a creature with no such clip, its first. */
  resting(): Reel | null {
    return this.best('stand') ?? this.#firstToMoveBones(this.library.entries)
  }

  /** Stand, walk and run. Where there is no walk or no run, the other takes its place. */
  gait(phase: number): Gait | null {
    const walk = this.best('walk') ?? this.best('run')
    return walk && new Gait(this.resting()!, walk, this.best('run') ?? walk, this.puppet.rig.height, phase)
  }

  /** The flight of the best jump that has one. */
  flight(): Flight | null {
    if (this.#flight !== undefined) return this.#flight
    const { rig } = this.puppet
    this.#flight = null
    for (const entry of rig.humanoid ? this.#candidates('jump') : []) {
      const reel = this.#flight ? null : this.reel(entry)
      if (reel) this.#flight = findFlight(reel, rig)
    }
    return this.#flight
  }

  #candidates(meaning: Meaning): Entry[] {
    const builtIn = this.library.entries.filter((entry) => entry.tier === 'built-in' && entry.meaning === meaning)
    return [...this.library.find(meaning), ...builtIn]
  }

  /** An idle that only blinks, or that is for another rig, would leave the body in its rest pose. */
  best(meaning: Meaning): Reel | null {
    return this.#firstToMoveBones(this.#candidates(meaning))
  }

  #firstToMoveBones(entries: readonly Entry[]): Reel | null {
    const entry = entries.find((candidate) => this.reel(candidate)?.bound.skeletal)
    return entry ? this.reel(entry) : null
  }

  *#retarget(entry: Entry): Work<Reel> {
    const { clip, rig } = entry.open()
    const { rootMotion = 'remove', footLock } = this.options
    // A body that falls covers ground that it must not slide over.
    const falls = rootMotion === 'remove' && isLifeless(entry) && rig.model.format !== 'bvh'
    const result = yield* retargeting(clip, rig, this.puppet.rig, {
      rootMotion: falls ? 'keep' : rootMotion,
      footLock,
      names: entry.names,
    })
    return new Reel(entry, result, this.pose.bind(result.clip))
  }
}
