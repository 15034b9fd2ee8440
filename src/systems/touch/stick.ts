/** CSS pixels from the stick's centre to its rim. */
export const RADIUS = 52

/** In radii. A resting thumb wobbles. */
const DEAD_ZONE = 0.1
/** In radii. The gap keeps a thumb on the line from flickering between a run and a sprint. */
const SPRINT = { start: 1.55, stop: 1.3 }
/** In radii. Further out the thumb pulls the stick along, so that turning back is never a long way. */
const LEASH = 1.9

/** A stick whose centre is wherever the thumb lands. */
export class FloatingStick {
  /** From −1 to 1. */
  x = 0
  y = 0
  pastRim = false

  /** In CSS pixels. */
  constructor(
    public centreX: number,
    public centreY: number,
  ) {}

  moveTo(thumbX: number, thumbY: number): void {
    const dx = (thumbX - this.centreX) / RADIUS
    const dy = (thumbY - this.centreY) / RADIUS
    const reach = Math.hypot(dx, dy)
    const scale = reach > DEAD_ZONE ? (Math.min(reach, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / reach : 0
    this.x = dx * scale
    this.y = dy * scale
    this.pastRim = reach > (this.pastRim ? SPRINT.stop : SPRINT.start)
    if (reach <= LEASH) return
    this.centreX = thumbX - (dx / reach) * LEASH * RADIUS
    this.centreY = thumbY - (dy / reach) * LEASH * RADIUS
  }
}
