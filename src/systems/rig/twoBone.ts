import { Quaternion, Vector3 } from 'three/webgpu'

/** In lengths of the limb: how strongly the hint pulls the middle joint. It decides only for a limb that is straight. */
const HINT = 0.02

/** Bends a limb of two segments so that its end meets a goal, or comes as near as it can. */
export class TwoBoneSolver {
  /** Write the limb's three joints, the goal, and the way that its middle joint bends out. */
  readonly root = new Vector3()
  readonly middle = new Vector3()
  readonly end = new Vector3()
  readonly goal = new Vector3()
  readonly hint = new Vector3()
  /** What `solve` finds: the rotation to add to each segment, in the frame of the joints. */
  readonly upper = new Quaternion()
  readonly lower = new Quaternion()
  readonly #from = new Vector3()
  readonly #to = new Vector3()
  readonly #bend = new Vector3()
  readonly #a = new Vector3()
  readonly #b = new Vector3()

  /** @param steered Whether the middle joint goes toward the hint however it is bent now. */
  solve(steered = false): void {
    const { root, middle, end, hint } = this
    const above = root.distanceTo(middle)
    const below = middle.distanceTo(end)
    const wanted = this.#to.subVectors(this.goal, root).length()
    const distance = Math.min(Math.max(wanted, Math.abs(above - below) * 1.01 + 1e-3 * above), above + below)
    const from = this.#from.subVectors(end, root).normalize()
    const to = wanted > 0 ? this.#to.divideScalar(wanted) : this.#to.copy(from)
    const swing = this.upper.setFromUnitVectors(from, to)

    const bend = this.#bend.subVectors(middle, root)
    bend.addScaledVector(from, -bend.dot(from))
    const least = HINT * (above + below)
    if (bend.length() < least) bend.addScaledVector(hint, Math.max(least - bend.dot(hint), 0))
    bend.addScaledVector(from, -bend.dot(from)).applyQuaternion(swing).normalize()
    if (steered && this.#a.copy(hint).addScaledVector(to, -hint.dot(to)).lengthSq() > 1e-8) {
      // Rolling the whole limb keeps the hinge square to its plane.
      const angle = Math.atan2(this.#b.crossVectors(bend, this.#a).dot(to), bend.dot(this.#a))
      swing.premultiply(this.lower.setFromAxisAngle(to, angle))
      bend.copy(this.#a).normalize()
    }

    const along = (above * above - below * below + distance * distance) / (2 * distance)
    const knee = bend.multiplyScalar(Math.sqrt(Math.max(above * above - along * along, 0))).addScaledVector(to, along)
    const shin = this.#a.subVectors(end, middle).applyQuaternion(swing).normalize()
    this.lower.setFromUnitVectors(shin, this.#b.copy(to).multiplyScalar(distance).sub(knee).normalize()).multiply(swing)
    const thigh = this.#a.subVectors(middle, root).applyQuaternion(swing).normalize()
    swing.premultiply(this.#turn.setFromUnitVectors(thigh, knee.normalize()))
  }

  readonly #turn = new Quaternion()
}
