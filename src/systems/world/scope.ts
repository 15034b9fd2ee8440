import { Vector3, type Object3D } from 'three/webgpu'
import { Check } from '../base/check.js'
import { checkPoint, locatePoint, type Point } from '../base/objectRef.js'
import { Ground } from '../ground/ground.js'
import { Obstacles } from '../ground/obstacles.js'
import type { Layout } from '../plan/layout.js'
import type { Airspace, Landmark } from './airspace.js'
import type { LocalLight, Premises, Room } from './room.js'
import type { Show } from './show.js'
import type { Townspeople } from './townspeople.js'

/** Something that presses on grass. */
export interface Body {
  /** Metres. */
  radius: number
  /** Writes the body's world position, or returns false while it presses on nothing. */
  locate(position: Vector3): boolean
}

/** @internal People on foot, who press on grass in their thousands. */
export interface Herd {
  readonly count: number
  readonly presence: Float32Array
  readonly x: Float64Array
  readonly z: Float64Array
}

/** Something with a contact shadow under it. */
export interface ShadowCaster extends Body {
  /** From 0 to 1. */
  opacity: number
}

/** A player, as other features see one. */
export interface PlayerPresence {
  /** Where its feet are drawn, in world space. */
  readonly position: Vector3
  /** Where its feet are in the latest fixed step, which is the same at any frame rate. */
  readonly stepped: Vector3
  /** Radians about Y. At 0 it faces −Z. */
  readonly heading: number
  /** Metres. */
  readonly height: number
  /** Rises each time that it is put somewhere else. */
  readonly teleports: number
}

/** A point to follow: an object, a ref to one, a vector or `[x, y, z]`. */
export type FocusTarget = Point

const check = new Check('<World>')

/** The point that streaming follows. */
export class Focus {
  /** Where the focus was when the frame was last prepared for drawing. */
  readonly position = new Vector3()
  #target: FocusTarget | null = null

  /** Sets what to follow. With `null`, or an empty ref, it is the player or else the camera. */
  follow(target: FocusTarget | null): void {
    this.#target = checkPoint(check, 'focus', target)
  }

  /** @internal Writes where the target is at this moment, or returns false if there is none. */
  locateTarget(position: Vector3): boolean {
    return this.#target !== null && locatePoint(this.#target, position)
  }

  /** @internal */
  update(otherwise: Vector3): void {
    if (!this.locateTarget(this.position)) this.position.copy(otherwise)
  }
}

/** One place in a world: where features meet without importing each other. */
export class Scope {
  readonly ground = new Ground()
  readonly obstacles = new Obstacles()
  readonly bodies = new Set<Body>()
  /** @internal */
  readonly herds = new Set<Herd>()
  readonly casters = new Set<ShadowCaster>()
  /** Each is the cube from −0.5 to 0.5 in its own space. */
  readonly shelters = new Set<Object3D>()
  /** The first that was mounted is the one that the focus and the camera follow. */
  readonly players: PlayerPresence[] = []
  /** The town that is mounted, if one is. A changed plan gives a new object. */
  town: Layout | null = null
  /** @internal The town's ground floors, while it is mounted. */
  premises: Premises | null = null
  /** @internal The crowd that walks the town. */
  townspeople: Townspeople | null = null
  /** @internal Those that are furnished now, by id. One that changes is another object. */
  readonly rooms = new Map<string, Room>()
  /** @internal The gigs that are mounted, on or not, by their venue's id. */
  readonly shows = new Map<string, Show>()
  /** @internal */
  readonly lights = new Set<LocalLight>()
  /** @internal Where people stand close together. A crowd walks round these, while a player and a camera go through. */
  readonly throngs = new Obstacles()
  /** @internal What only a flying camera minds, such as the crowns of trees. */
  readonly overhead = new Obstacles()
  /** @internal */
  airspace: Airspace | null = null
  /** @internal Each gives some as they are now. */
  readonly landmarks = new Set<() => readonly Landmark[]>()
  /** @internal The camera rigs that are mounted. */
  readonly cameraRigs = new Set<{ readonly fallback: boolean }>()
  /** @internal The flight or the shot that last stepped here, where it got to and which way it looked, which is the same at any frame rate. */
  readonly flown: { by: { readonly stepping: boolean } | null; position: Vector3; forward: Vector3 } = {
    by: null,
    position: new Vector3(),
    forward: new Vector3(),
  }

  /** @internal The scopes of one world share their focus. */
  constructor(readonly focus = new Focus()) {}
}
