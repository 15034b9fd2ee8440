import { isCalm } from '../../../stores/settings.js'
import type { Stage } from '../../stage/stage.js'
import { FIXED_STEP } from '../../world/clock.js'
import type { Director, Move } from '../director.js'
import type { TransitionKind } from '../itinerary/itinerary.js'
import type { Pose } from '../pose.js'
import type { LocationSystem } from './location.js'
import { roomAt } from '../shots/indoors.js'
import type { Mover } from './mover.js'
import { Transition, type Cover } from './transition.js'

/** The transitions that are under way. One that is asked for during an arrival is laid over it, and so turns it round. */
export class Journey implements Move {
  readonly #transitions: Transition[] = []
  readonly #cover: Cover = { closed: 0, streaks: 0, flash: 0 }

  /** @param find Gives nothing for one that has been unmounted. */
  constructor(
    private readonly stage: Stage,
    private readonly director: Director,
    private readonly mover: Mover,
    private readonly find: (name: string) => LocationSystem | undefined,
    private readonly onArrive: (name: string) => void,
  ) {}

  get busy(): boolean {
    return this.#transitions.length > 0
  }

  get owns(): boolean {
    return this.busy
  }

  get destination(): string | null {
    return this.#transitions.at(-1)?.to ?? null
  }

  get warping(): boolean {
    return this.#transitions.at(-1)?.kind === 'warp' || this.#transitions[0]?.kind === 'warp'
  }

  get cover(): Cover {
    const cover = this.#cover
    cover.closed = cover.streaks = cover.flash = 0
    for (let i = 0; i < this.#transitions.length; i++) this.#transitions[i].cover(cover, this.stage.world.clock.time)
    return cover
  }

  go(name: string, wanted: TransitionKind): void {
    const { stage, director } = this
    const last = this.#transitions.at(-1)
    if (name === (last?.to ?? this.mover.current?.name) && !(last && wanted === 'cut')) return
    if (wanted === 'cut') this.stop()
    // Until the veil opens again, it need only go somewhere else.
    else if (last?.released === Infinity) return void Object.assign(last, { to: name })
    const indoors = roomAt(stage.shown, director.viewfinder.drawn.position) !== undefined
    const gentle = wanted === 'warp' && (indoors || isCalm(stage.world.settings.getState()))
    this.#transitions.push(new Transition(name, gentle ? 'fade' : wanted, director.now))
    if (wanted === 'cut') this.advance()
    stage.world.invalidate()
  }

  stop(): void {
    this.#transitions.length = 0
  }

  /** In each fixed step. */
  advance(): void {
    const transitions = this.#transitions
    const last = transitions.at(-1)
    if (!last) return
    const time = Math.max(this.stage.world.clock.tick * FIXED_STEP, last.start)
    if (last.released === Infinity && time >= last.swapsAt) this.#pass(last, time)
    if (transitions[0] !== last && time >= transitions[0].endsAt) transitions.shift()
    if (time < last.endsAt) return
    this.stop()
    this.onArrive(last.to)
  }

  apply(pose: Pose): void {
    for (let i = 0; i < this.#transitions.length; i++) this.#transitions[i].apply(pose, this.stage.world.clock.time)
  }

  /** Changes worlds under the veil, which stays shut while the new one is loading. */
  #pass(transition: Transition, time: number): void {
    const { mover } = this
    if (transition.swapped === Infinity || mover.current?.name !== transition.to) {
      const location = this.find(transition.to) ?? mover.current!
      transition.to = location.name
      this.#transitions.splice(0, this.#transitions.length - 1)
      mover.moveTo(location)
      transition.swap(time, location.inside.world.scope)
      this.director.forgetPlace()
    }
    if (mover.current!.proven || transition.kind === 'cut') transition.release(time)
  }
}
