import { Signal } from '../base/signal.js'
import type { WorldHandle } from '../world/world.js'
import type { CrowdSystem } from './crowd.js'

/** The crowds that are mounted in one world, for hooks that stand anywhere in it. */
export class CrowdRegister {
  readonly crowds: CrowdSystem[] = []
  readonly changed = new Signal()

  static of({ extras }: WorldHandle): CrowdRegister {
    if (!extras.has(CrowdRegister)) extras.set(CrowdRegister, new CrowdRegister())
    return extras.get(CrowdRegister) as CrowdRegister
  }

  /** The one that walks the town's streets. */
  get townspeople(): CrowdSystem | undefined {
    for (let i = 0; i < this.crowds.length; i++) if (this.crowds[i].inTown) return this.crowds[i]
    return undefined
  }

  /** Adds a crowd, and returns the function that removes it. */
  add(crowd: CrowdSystem): () => void {
    this.crowds.push(crowd)
    this.changed.emit()
    return () => {
      this.crowds.splice(this.crowds.indexOf(crowd), 1)
      this.changed.emit()
    }
  }
}
