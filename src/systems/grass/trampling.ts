import { DataTexture, Vector3 } from 'three/webgpu'
import { TRAMPLE_REACH, TRAMPLE_TEXEL_SIZE, TRAMPLE_TEXELS } from '../../shaders/grass/layout.js'
import { createTrampleUniforms, type TrampleUniforms } from '../../shaders/grass/uniforms.js'
import type { Sampler } from '../base/guard.js'
import { smoothstep, wrap } from '../base/math.js'
import type { Body, Herd, Scope } from '../world/scope.js'
import { TrampleMap } from './trampleMap.js'

/** Where and when a body last pressed. */
interface Track {
  x: number
  z: number
  time: number
  /** False while it is in the air, or over ground that has yet to arrive. */
  pressing: boolean
}

/** Metres between stamps beyond which a body has been put somewhere else, and has not run there. */
const LEAP = 8
/** Metres above its radius at which a body starts to lift off the grass, and is clear of it. */
const LIFT = [0.3, 0.8] as const
/** A body is stamped again once it has moved this share of its distance from the camera: a few pixels. */
const VISIBLE_MOVE = 0.006
/** Seconds after which a body at rest is stamped again, well inside the time that grass stays down. */
const REFRESH = 0.1
/** The most bodies that are looked at in one frame. With more they take turns, and each sweeps the way it has come. */
const BODIES_PER_FRAME = 64
/** Metres from the camera or the focus within which a body never waits for its turn. */
const CLOSE = 4
/** Metres round each of a herd, and seconds between its stamps, in which a runner covers about twice that. */
const HERD = { radius: 0.42, interval: 0.2 } as const

/** Stamps a scope's bodies on a field's trample map, and keeps the GPU's copy of it. */
export class Trampling {
  readonly map = new TrampleMap()
  readonly uniforms: TrampleUniforms
  readonly #tracks = new WeakMap<Body, Track>()
  readonly #position = new Vector3()
  readonly #eye = new Vector3()
  #time = 0
  #before = 0
  #frame = 0
  #turns = 1
  #index = 0

  /** @param groundAt The height of the grass's ground, or NaN where it has none. */
  constructor(
    private readonly scope: Scope,
    private readonly groundAt: Sampler,
  ) {
    const texture = new DataTexture(this.map.data, TRAMPLE_TEXELS, TRAMPLE_TEXELS)
    texture.name = 'Backlot trampling'
    texture.needsUpdate = true
    this.uniforms = createTrampleUniforms(texture)
  }

  update(time: number, eye: Vector3): void {
    const { focus, bodies, herds } = this.scope
    this.map.advance(focus.position.x, focus.position.z, time)
    this.#eye.copy(eye)
    this.#before = this.#time
    this.#time = time
    this.#turns = Math.ceil(bodies.size / BODIES_PER_FRAME)
    this.#index = this.#frame++
    bodies.forEach(this.#visit)
    herds.forEach(this.#visitHerd)
  }

  upload(origin: Vector3): void {
    const { map, uniforms } = this
    uniforms.now.value = map.active ? map.now : -1
    uniforms.window.value.set(
      map.centerX * TRAMPLE_TEXEL_SIZE - origin.x,
      map.centerZ * TRAMPLE_TEXEL_SIZE - origin.z,
      wrap(origin.x / TRAMPLE_TEXEL_SIZE, TRAMPLE_TEXELS),
      wrap(origin.z / TRAMPLE_TEXEL_SIZE, TRAMPLE_TEXELS),
    )
    if (map.changed) uniforms.map.needsUpdate = true
    map.changed = false
  }

  dispose(): void {
    this.uniforms.map.dispose()
  }

  #isClose({ x, z }: Track): boolean {
    const focus = this.scope.focus.position
    return (
      Math.min((x - focus.x) ** 2 + (z - focus.z) ** 2, (x - this.#eye.x) ** 2 + (z - this.#eye.z) ** 2) < CLOSE ** 2
    )
  }

  /** Those near the camera are stamped in every frame, and the rest in turn, so that each frame has its share. */
  readonly #visitHerd = ({ count, presence, x, z }: Herd): void => {
    const focus = this.scope.focus.position
    const eye = this.#eye
    const first = Math.floor((this.#before / HERD.interval) * count)
    const due = Math.floor((this.#time / HERD.interval) * count) - first
    const start = first % count
    for (let i = 0; i < count; i++) {
      if (Math.abs(x[i] - focus.x) > TRAMPLE_REACH || Math.abs(z[i] - focus.z) > TRAMPLE_REACH) continue
      const itsTurn = (i < start ? i + count : i) - start < due
      if (presence[i] > 0 && (itsTurn || (x[i] - eye.x) ** 2 + (z[i] - eye.z) ** 2 < (2 * CLOSE) ** 2))
        this.map.press(x[i], z[i], x[i], z[i], HERD.radius, 1)
    }
  }

  readonly #visit = (body: Body): void => {
    let track = this.#tracks.get(body)
    const itsTurn = this.#index++ % this.#turns === 0
    if (track && !itsTurn && this.#time - track.time < REFRESH * 5 && !this.#isClose(track)) return
    if (!track) this.#tracks.set(body, (track = { x: NaN, z: NaN, time: -Infinity, pressing: false }))

    const position = this.#position
    const located = body.locate(position)
    const { x, y, z } = position
    const moved = Math.sqrt((x - track.x) ** 2 + (z - track.z) ** 2)
    if (
      located &&
      track.pressing &&
      moved < position.distanceTo(this.#eye) * VISIBLE_MOVE &&
      this.#time - track.time < REFRESH
    )
      return

    const clearance = located ? Math.abs(y - this.groundAt(x, z)) - body.radius : NaN
    const strength = 1 - smoothstep(LIFT[0], LIFT[1], clearance)
    if (strength > 0)
      this.map.press(moved < LEAP ? track.x : x, moved < LEAP ? track.z : z, x, z, body.radius, strength)
    track.x = located ? x : NaN
    track.z = z
    track.pressing = strength > 0
    track.time = this.#time
  }
}
