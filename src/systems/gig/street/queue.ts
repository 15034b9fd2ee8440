import type { RandomStream } from '../../base/random.js'
import { FIGURE_CLIPS } from '../../figures/poses.js'
import type { Spot } from '../../plan/plan.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Guest } from '../../world/townspeople.js'
import type { Goer } from './goer.js'
import { LENGTH, SPACING, type Standing } from './line.js'

/** Metres a second up the line. */
const SHUFFLE = 0.8
/** Seconds before someone notices the gap ahead. */
const NOTICE = { least: 0.15, most: 0.7 } as const
/** Seconds for which they keep one way of waiting. */
const MOOD = { least: 3, most: 8 } as const
/** The ways of waiting: the share of the time, the clip, and the radians that they turn toward the street. */
const WAITING = [
  { share: 0.5, clip: 'idle', turn: [-0.1, 0.4] },
  { share: 0.25, clip: 'lookAround', turn: [0.1, 0.6] },
  { share: 0.25, clip: 'talk', turn: [0.8, 1.3] },
] as const
/** Seconds over which a queue breaks up. */
const DISPERSE = 3
/** Metres from their place within which someone has taken it. */
const SETTLED = 0.2

interface Member {
  readonly goer: Goer
  /** The place that they have, or are walking to. */
  index: number
  /** Whether they have ever stood in the line. */
  joined: boolean
  /** Those who are let in still have to walk up it. */
  admitted: boolean
  /** Seconds until they move into a gap, and until they wait in another way. */
  notice: number
  mood: number
}

/** People in a line, who move up as it empties. */
export class Queue {
  /** Those who have not been let in, the head first. It is another array once they differ. */
  waiting: readonly Guest[] = []
  readonly #members: Member[] = []

  constructor(
    readonly line: readonly Standing[],
    private readonly random: RandomStream,
  ) {}

  get capacity(): number {
    return Math.min(this.line.length, LENGTH.most)
  }

  /** The place that the next to come would take, or `null` if it is full. */
  get vacancy(): Standing | null {
    return this.#next < this.capacity ? this.line[this.#next] : null
  }

  /** Where the next to come makes for: that place, or one to wait for it in. */
  get tail(): Spot | null {
    return this.line[this.#next]?.at ?? this.line.at(-1)?.aside ?? null
  }

  /** The last of the places that people stand in, or −1. */
  get last(): number {
    for (let k = this.#members.length - 1; k >= 0; k--) if (this.#members[k].joined) return this.#members[k].index
    return -1
  }

  /** Whether the head stands ready at the front. */
  get ready(): boolean {
    const head = this.#members[0]
    return head !== undefined && head.index === 0 && head.joined && !head.admitted
  }

  get #next(): number {
    return (this.#members.at(-1)?.index ?? -1) + 1
  }

  /** There must be a vacancy. */
  add(goer: Goer): void {
    const index = this.#next
    const member = { goer, index, joined: false, admitted: false, notice: 0, mood: 0 }
    goer.go([this.line[index].at])
    goer.door = null
    this.#members.push(member)
    this.#idle(member)
    this.#list()
  }

  /** Lets the first who waits go on, and returns who that is. */
  admit(): Guest | null {
    const member = this.#members.find(({ admitted }) => !admitted)
    if (!member) return null
    member.admitted = true
    member.goer.act = 0
    this.#list()
    return member.goer.guest
  }

  /**
   * Moves people up, and hands over those who leave it.
   * @param onFront Takes someone who has been let in and has reached the front.
   * @param onQuit Takes someone who is wanted elsewhere.
   */
  step(everyone: readonly Goer[], onFront: (goer: Goer) => void, onQuit: (goer: Goer, aside: Spot) => void): void {
    const members = this.#members
    for (let k = 0; k < members.length; k++) {
      const member = members[k]
      const { goer, index, admitted } = member
      const there = goer.from(this.line[index].at) < SETTLED
      member.joined ||= there
      goer.inLine = member.joined
      if (member.joined && !admitted) goer.pace = SHUFFLE
      else goer.pace = goer.guest.identity.pace
      if (admitted && index === 0 && there) onFront(this.#remove(k--))
      else if (!admitted && goer.patron?.restless) onQuit(this.#remove(k--), this.line[index].aside)
      else if (index > (k > 0 ? members[k - 1].index + 1 : 0)) this.#moveUp(member, everyone)
      else if (!admitted && (member.mood -= FIXED_STEP) <= 0) this.#idle(member)
    }
  }

  /** Empties it. Those who have been let in go on from where they are. */
  disband(onAdmitted: (goer: Goer) => void, onQuit: (goer: Goer, aside: Spot) => void): void {
    while (this.#members.length > 0) {
      const { admitted, index } = this.#members[0]
      const goer = this.#remove(0)
      if (!admitted) goer.delay = this.random.range(0, DISPERSE)
      if (admitted) onAdmitted(goer)
      else onQuit(goer, this.line[index].aside)
    }
  }

  #moveUp(member: Member, everyone: readonly Goer[]): void {
    const { goer } = member
    const { at } = this.line[member.index - 1]
    for (let i = 0; i < everyone.length; i++) if (everyone[i] !== goer && everyone[i].from(at) < SPACING / 2) return
    if (!member.admitted && (member.notice -= FIXED_STEP) > 0) return
    member.index--
    goer.way.push(at)
    this.#idle(member)
  }

  #idle(member: Member): void {
    const { random } = this
    const { goer, admitted } = member
    const { heading, open } = this.line[member.index]
    let roll = random.next()
    const chosen = WAITING.find(({ share }) => (roll -= share) < 0) ?? WAITING[0]
    // The last has nobody behind to talk to.
    const { clip, turn } = admitted || (chosen.clip === 'talk' && member === this.#members.at(-1)) ? WAITING[0] : chosen
    goer.act = FIGURE_CLIPS.indexOf(clip)
    goer.face = heading + open * random.range(turn[0], turn[1])
    member.mood = random.range(MOOD.least, MOOD.most)
    member.notice = random.range(NOTICE.least, NOTICE.most)
  }

  #remove(k: number): Goer {
    const [{ goer }] = this.#members.splice(k, 1)
    goer.inLine = false
    goer.act = 0
    goer.pace = goer.guest.identity.pace
    this.#list()
    return goer
  }

  #list(): void {
    const waiting = this.#members.filter(({ admitted }) => !admitted).map(({ goer }) => goer.guest)
    if (waiting.length !== this.waiting.length) this.waiting = waiting
  }
}
