import type { Patron } from '../../world/show.js'
import type { Guest } from '../../world/townspeople.js'

/** How many a roster keeps, besides those who are still inside. */
export const ROSTER = 64
/** Seconds that someone has to reach the door when they should leave, and how many more for each who goes before. */
const GRACE = { seconds: 30, each: 1.5 } as const

export interface Insider {
  readonly guest: Guest
  patron: Patron | null
  /** When they are put out if they have not left, in seconds on the world's clock. */
  leaveBy: number
}

/** Who has come in tonight, and who is still inside. */
export class GuestList {
  /** In the order that they last came. It is another array once they differ. */
  roster: readonly Guest[] = []
  /** In the order that they came. */
  readonly insiders: Insider[] = []
  /** When the house last had a place for everyone in it. */
  #fitted = 0

  /** Those inside who are not on their way home. */
  get staying(): Guest[] {
    return this.insiders.filter(({ leaveBy }) => leaveBy === Infinity).map(({ guest }) => guest)
  }

  note(guest: Guest): void {
    const roster = [...this.roster.filter(({ id }) => id !== guest.id), guest]
    const gone = roster.findIndex(({ id }) => id !== guest.id && this.#indexOf(id) < 0)
    if (roster.length > ROSTER && gone >= 0) roster.splice(gone, 1)
    this.roster = roster
  }

  add(guest: Guest, patron: Patron | null): void {
    this.insiders.push({ guest, patron, leaveBy: Infinity })
  }

  remove(id: string): Insider | null {
    const index = this.#indexOf(id)
    return index < 0 ? null : this.insiders.splice(index, 1)[0]
  }

  close(now: number): void {
    this.roster = []
    this.insiders.forEach((one, k) => (one.leaveBy = Math.min(one.leaveBy, now + GRACE.seconds + GRACE.each * k)))
  }

  /** The id of someone who should have left by now: at closing, or to make room. */
  overdue(now: number, seats: number): string | null {
    const { insiders } = this
    if (insiders.length <= seats) this.#fitted = now
    for (let k = 0; k < insiders.length; k++) {
      const surplus = k < insiders.length - seats && now > this.#fitted + GRACE.seconds
      if (surplus && insiders[k].leaveBy === Infinity) insiders[k].leaveBy = now + GRACE.seconds
      if (insiders[k].leaveBy <= now) return insiders[k].guest.id
    }
    return null
  }

  #indexOf(id: string): number {
    return this.insiders.findIndex(({ guest }) => guest.id === id)
  }
}
