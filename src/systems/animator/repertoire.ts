import { retarget } from '../retarget/retarget.js'
import type { RootMotion } from '../retarget/rootMotion.js'
import { Gait } from './gait.js'
import type { ClipLibrary, Entry } from './library.js'
import { Pose } from './pose.js'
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
  readonly pose: Pose
  readonly #reels = new Map<Entry, Reel>()

  constructor(
    readonly puppet: Puppet,
    readonly library: ClipLibrary,
    private readonly options: RepertoireOptions,
  ) {
    this.pose = new Pose(puppet)
  }

  reel(entry: Entry): Reel {
    let reel = this.#reels.get(entry)
    if (!reel) {
      const { clip, rig } = entry.open()
      const { rootMotion = 'remove', footLock } = this.options
      // A body that falls or is knocked back covers ground that it must not slide over.
      const falls =
        rootMotion === 'remove' && (entry.meaning === 'death' || entry.meaning === 'dead') && rig.model.format !== 'bvh'
      const result = retarget(clip, rig, this.puppet.rig, {
        rootMotion: falls ? 'keep' : rootMotion,
        footLock,
        names: entry.names,
      })
      this.#reels.set(entry, (reel = new Reel(entry, result, this.pose.bind(result.clip))))
    }
    return reel
  }

  /** What to do when nothing is asked for: stand, or for a creature with no such clip, its first. */
  resting(): Reel | null {
    const [entry = this.library.entries[0]] = this.library.find('stand')
    return entry ? this.reel(entry) : null
  }

  /** Stand, walk and run. Where there is no walk or no run, the other takes its place. */
  gait(): Gait | null {
    const [[walk], [run]] = ['walk', 'run'].map((meaning) => this.library.find(meaning))
    if (!walk && !run) return null
    return new Gait(this.resting()!, this.reel(walk ?? run), this.reel(run ?? walk), this.puppet.rig.height)
  }
}
