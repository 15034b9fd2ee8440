import { Group, type DirectionalLight, type Light, type Object3D } from 'three/webgpu'
import { Signal } from '../base/signal.js'
import type { Stage } from './stage.js'

/** What a world has one of at a time. A location's own takes the place of the world's while it is current. */
export type Post = 'sky' | 'weather' | 'grade'

export interface Holder {
  /** @param swap Whether the location has changed, so that nothing should ease. */
  enter(swap: boolean): void
  leave(swap: boolean): void
}

/** A light of a hidden location, and what it had before it was dimmed. */
interface Dimmed {
  readonly light: Light
  readonly carrier: Group
  intensity: number
  updates: boolean
  children: Object3D[]
  readonly none: Object3D[]
}

/**
 * Keeps the lights of a hidden location among the scene's, in the dark: three builds every material anew when the
 * lights or their order change. So it must stand next to the location's group. They stay children of their own parents.
 */
export const createCarrier = (): Group =>
  Object.assign(new Group(), { name: 'Backlot hidden lights', updateMatrixWorld() {} })

/** Which location of a stage is current, and what follows from that. */
export class Backstage {
  /** Each with the carrier of its lights. */
  readonly locations = new Map<Stage, Group>()
  /** `null` with no film. */
  current: Stage | null = null
  /** Whether a transition has the camera, in this fixed step. */
  travelling = false
  /** Fires when `current` or `rehearsing` has changed. */
  readonly changed = new Signal()
  readonly #holders = new Map<Post, Map<Stage, Holder>>()
  readonly #leading = new Map<Post, Holder>()
  readonly #dimmed: Dimmed[] = []
  #dimming = false
  #rehearsing = false

  constructor(private readonly root: Stage) {}

  /** Set while locations are gone through at load, to stream and compile them. Nothing is simulated there meanwhile. */
  get rehearsing(): boolean {
    return this.#rehearsing
  }

  set rehearsing(rehearsing: boolean) {
    if (rehearsing === this.#rehearsing) return
    this.#rehearsing = rehearsing
    this.changed.emit()
  }

  show(location: Stage | null): void {
    this.current = location
    for (const other of this.locations.keys()) other.group.visible = other === location
    for (const post of this.#holders.keys()) this.#review(post, true)
    this.findLights()
    this.changed.emit()
  }

  isTaken(post: Post, stage: Stage): boolean {
    return this.#holders.get(post)?.has(stage) ?? false
  }

  /** Returns the function that gives the post up. */
  take(post: Post, stage: Stage, holder: Holder): () => void {
    if (!this.#holders.has(post)) this.#holders.set(post, new Map())
    this.#holders.get(post)!.set(stage, holder)
    this.#review(post, false)
    return () => {
      this.#holders.get(post)!.delete(stage)
      this.#review(post, false)
    }
  }

  /** Shows every location, for compiling. Returns the undo. */
  reveal(): () => void {
    const set = (all: boolean): void => {
      for (const location of this.locations.keys()) location.group.visible = all || location === this.current
    }
    this.findLights()
    set(true)
    return () => set(false)
  }

  findLights(): void {
    this.restoreLights()
    this.#dimmed.length = 0
    for (const [location, carrier] of this.locations) {
      const visit = (object: Object3D): void => {
        if ((object as Light).isLight)
          this.#dimmed.push({ light: object as Light, carrier, intensity: NaN, updates: false, children: [], none: [] })
      }
      if (location !== this.current) for (const child of location.group.children) child.traverseVisible(visit)
    }
  }

  /** Before drawing. `restoreLights` must follow in the same frame. */
  dimLights(): void {
    this.restoreLights()
    this.#dimming = true
    for (let i = 0; i < this.#dimmed.length; i++) {
      const entry = this.#dimmed[i]
      const { light } = entry
      const { shadow } = light as DirectionalLight
      entry.intensity = light.intensity
      light.intensity = 0
      entry.updates = shadow?.autoUpdate ?? false
      if (shadow) shadow.autoUpdate = false
      // What hangs from a light, such as its bulb, would be drawn along with it.
      entry.children = light.children
      light.children = entry.none
      entry.carrier.children.push(light)
    }
  }

  restoreLights(): void {
    if (!this.#dimming) return
    this.#dimming = false
    for (let i = 0; i < this.#dimmed.length; i++) {
      const { light, carrier, intensity, updates, children } = this.#dimmed[i]
      carrier.children.pop()
      light.children = children
      light.intensity = intensity
      if (updates) (light as DirectionalLight).shadow.autoUpdate = true
    }
  }

  #review(post: Post, swap: boolean): void {
    const holders = this.#holders.get(post)!
    const [was, now] = [this.#leading.get(post), (this.current && holders.get(this.current)) ?? holders.get(this.root)]
    if (was === now) return
    was?.leave(swap)
    if (now) this.#leading.set(post, now)
    else this.#leading.delete(post)
    now?.enter(swap)
  }
}
