import type { Population } from './sim/population.js'
import type { Attraction } from './sim/types.js'

interface Entry {
  attraction: Attraction
  remove?: () => void
}

/** A crowd's attractions, which outlast its rebuilds. */
export class Attractions {
  readonly #entries = new Set<Entry>()
  /** Those given as a prop, by their JSON, so that changing one leaves the gatherings at the others alone. */
  readonly #listed = new Map<string, () => void>()
  #population: Population | null = null

  add(attraction: Attraction): () => void {
    const entry = { attraction, remove: this.#population?.attract(attraction) }
    this.#entries.add(entry)
    return () => {
      if (this.#entries.delete(entry)) entry.remove?.()
    }
  }

  list(attractions: readonly Attraction[]): void {
    const wanted = new Map(attractions.map((attraction) => [JSON.stringify(attraction), attraction]))
    for (const [key, remove] of this.#listed) if (!wanted.has(key) && this.#listed.delete(key)) remove()
    for (const [key, attraction] of wanted) if (!this.#listed.has(key)) this.#listed.set(key, this.add(attraction))
  }

  moveTo(population: Population): void {
    this.#population = population
    for (const entry of this.#entries) entry.remove = population.attract(entry.attraction)
  }
}
