import { FIGURE_CLIPS } from '../../figures/poses.js'
import { check } from './options.js'

/** Clips are counted in a byte. */
export const MOST_CLIPS = 256

/** Numbers the clips that are named, so that the simulation is the same whichever of them have loaded. */
export class Repertoire {
  /** Those past `FIGURE_CLIPS`. */
  readonly names: string[] = []

  numberOf(name: string): number {
    const known = [...FIGURE_CLIPS, ...this.names]
    if (known.includes(name)) return known.indexOf(name)
    if (known.length === MOST_CLIPS) check.refuse('clip', name, `A crowd plays at most ${MOST_CLIPS} clips.`)
    this.names.push(name)
    return known.length
  }
}
