import { isShown } from '../base/objectRef.js'
import { identityOf } from '../base/identity.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { Figures, LODGERS, type FigureLooks } from './figures.js'
import { GreenRoom, NO_CLIPS } from './greenRoom.js'
import { clearLens } from './lens.js'
import { copyPose, Poses } from './poses.js'

const BUILT_IN: FigureLooks = {}
const NOWHERE = -1

/** The files of the town's crowd, or the built-in people. It is the same object for as long as they are the same. */
export const townLooks = ({ world }: Stage): FigureLooks => world.scope.townspeople?.looks ?? BUILT_IN

/** The same files, for a second user. The crowd has told of their faults already. */
export const quietly = ({ cast, clips }: FigureLooks): FigureLooks => ({ cast, clips, onError: () => {} })

/** A few people, who are drawn while their object is shown. */
export type Party = Pick<Feature, 'object'> & { readonly poses: Poses }

const galleries = /* @__PURE__ */ new WeakMap<Stage, Gallery>()

/** Draws all the small parties of a stage: in the draws of a crowd that looks as they do, or else in one set of its own. */
export class Gallery extends Feature {
  readonly #poses = new Poses(LODGERS)
  readonly #taken = new Uint8Array(LODGERS)
  /** For each figure of each party, its slot in `#poses` while it is present. */
  readonly #members: { party: Party; slots: Int16Array }[] = []
  /** Slots given up in this frame. They rest for one, or whoever came next would inherit a motion vector. */
  readonly #vacated: number[] = []
  #looks: FigureLooks | null = null
  #identity = ''
  #host: Figures | null = null
  #own: Figures | null = null

  private constructor(stage: Stage) {
    super(stage, 'Backlot extras')
    this.tick('late', ORDER.figures - 1, () => this.#update())
    this.onDispose(() => {
      galleries.delete(stage)
      this.#moveTo(null)
      if (!this.#own?.disposed) this.#own?.dispose()
    })
    this.enter()
  }

  static of(stage: Stage): Gallery {
    if (!galleries.has(stage)) galleries.set(stage, new Gallery(stage))
    return galleries.get(stage)!
  }

  get extraClips(): readonly string[] {
    return this.#host?.extraClips ?? NO_CLIPS
  }

  override get settled(): boolean {
    return this.#host !== null || !this.stage.renderer
  }

  /** Returns the function that takes them out. The gallery goes with its last party. */
  add(party: Party): () => void {
    const member = { party, slots: new Int16Array(party.poses.capacity).fill(NOWHERE) }
    this.#members.push(member)
    return () => {
      this.#members.splice(this.#members.indexOf(member), 1)
      for (const slot of member.slots) if (slot !== NOWHERE) this.#vacate(slot)
      // One party may leave as another is about to come.
      queueMicrotask(() => this.#members.length === 0 && !this.disposed && this.dispose())
    }
  }

  #update(): void {
    if (!this.stage.renderer) return
    this.#findHost()
    // Who has which slot follows from who came first.
    if (!this.stage.drawing && !this.stage.repeatable) return
    const pool = this.#poses
    for (let i = 0; i < this.#members.length; i++) this.#gather(this.#members[i].party, this.#members[i].slots)
    while (this.#vacated.length > 0) this.#taken[this.#vacated.pop()!] = 0
    pool.count = this.#taken.lastIndexOf(1) + 1
    clearLens(pool, this.stage.view.position)
  }

  #gather({ object, poses }: Party, slots: Int16Array): void {
    const count = isShown(object) ? poses.count : 0
    for (let i = 0; i < slots.length; i++) {
      if (i < count && poses.presence[i] > 0) {
        if (slots[i] === NOWHERE) slots[i] = this.#taken.indexOf(0)
        if (slots[i] === NOWHERE) continue
        this.#taken[slots[i]] = 1
        copyPose(poses, i, this.#poses, slots[i])
      } else if (slots[i] !== NOWHERE) {
        this.#vacate(slots[i])
        slots[i] = NOWHERE
      }
    }
  }

  #vacate(slot: number): void {
    this.#poses.presence[slot] = 0
    this.#vacated.push(slot)
  }

  #findHost(): void {
    const { stage } = this
    const looks = townLooks(stage)
    if (looks !== this.#looks) {
      this.#looks = looks
      this.#identity = identityOf([looks.cast ?? [], looks.clips ?? []])
      this.#own?.set(quietly(looks))
    }
    const { hosts } = GreenRoom.of(stage)
    let awaited = false
    for (let i = 0; i < hosts.length; i++) {
      if (hosts[i] === this.#own || hosts[i].identity !== this.#identity) continue
      if (isShown(hosts[i].object)) return this.#moveTo(hosts[i])
      // It may be hidden only until it has compiled.
      awaited = stage.warmup.busy
    }
    if (!awaited && !this.#own) {
      this.#own = new Figures(stage, { owner: this.owner, poses: new Poses(0), host: true, ...quietly(looks) })
      this.object.add(this.#own.object)
    }
    this.#moveTo(this.#own)
  }

  #moveTo(host: Figures | null): void {
    if (this.#host) this.#host.lodgers = null
    if (host) host.lodgers = this.#poses
    this.#host = host
  }
}
