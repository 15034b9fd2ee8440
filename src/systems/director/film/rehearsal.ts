import type { Stage } from '../../stage/stage.js'
import { locationsOf, type LocationSystem } from './location.js'
import type { Mover } from './mover.js'

/** Frames for which a location is drawn with nothing left to load. Shadows and mirrors compile only as they are drawn. */
const FRAMES = 2

/** Counts the frames for which the current location has been drawn whole. */
export class Proof {
  #frames = 0

  /** At the end of each frame. */
  note(stage: Stage, location: LocationSystem): void {
    if (location.proven) return
    let quiet = location.contents === 'mounted' && !stage.warmup.busy
    for (const feature of stage.features) quiet &&= feature.stage !== location.inside || feature.settled
    if (!quiet) return void (this.#frames = 0)
    // A frame that is stepped by hand and not drawn counts, as it does for being ready.
    if (stage.drawing || !stage.renderer || (!stage.draw && !stage.backstage.rehearsing)) this.#frames++
    if (this.#frames === 1) stage.warmup.prove()
    if (this.#frames <= FRAMES) return
    this.#frames = 0
    location.proven = true
  }
}

/**
 * Goes through the locations at load, so that each has streamed and been drawn. One that is suspended is passed over,
 * but for the opening one, which comes last. Returns whether it is done.
 */
export function rehearse(stage: Stage, mover: Mover, opening: LocationSystem): boolean {
  const all = locationsOf(stage)
  const due = all.find((location) => location !== opening && location.contents !== 'suspended' && !location.proven)
  const next = stage.ready || !due ? opening : due
  stage.backstage.rehearsing = !stage.ready && !(next === opening && opening.proven)
  if (next !== mover.current) {
    mover.forget()
    mover.moveTo(next)
  }
  return !stage.backstage.rehearsing
}
