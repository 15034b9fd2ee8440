import type { FigureLooks } from '../figures/figures.js'
import type { VenueDoor } from '../world/show.js'
import type { Occupancy, Townspeople } from '../world/townspeople.js'
import type { Display } from './display.js'
import type { Population } from './sim/population.js'

/** A town's crowd as `scope.townspeople`. It outlasts rebuilds, so its version never repeats. */
export class Residents implements Townspeople {
  #population: Population | null = null
  #earlierVersions = 0

  constructor(private readonly display: Display) {}

  get looks(): FigureLooks {
    return this.display.looks
  }

  get occupancyVersion(): number {
    return this.#earlierVersions + (this.#population?.occupancyVersion ?? 0)
  }

  /** Nobody is in a place that the crowd does not know, since a new plan reaches it only in the next step. */
  occupancyOf(placeId: string): Occupancy {
    return this.#population?.hasPlace(placeId) ? this.#population.occupancyOf(placeId) : { count: 0, people: [] }
  }

  doorOf(placeId: string): VenueDoor | null {
    return this.#population?.doorOf(placeId) ?? null
  }

  moveTo(population: Population | null): void {
    this.#earlierVersions = this.occupancyVersion + 1
    this.#population = population
  }
}
