import type { Camera, Vector3 } from 'three/webgpu'
import type { Scope } from '../../world/scope.js'
import { Clearance } from '../../ground/clearance.js'
import { ease, Pose } from '../pose.js'
import { USUAL_SHOT, type Shot } from './shot.js'
import type { Take } from './take.js'

/** The most shots that blend at once. With more, the earliest is dropped. */
const MOST_LAYERS = 8
/** How many places on the way into or out of a shot are checked, the metres kept over what is there, and the share of the arch below which it cannot help. */
const WAY = { samples: 48, margin: 1, leastBulge: 0.15 } as const

export interface Layer {
  readonly take: Pick<Take, 'pose' | 'note'>
  readonly blend: number
  /** Seconds on the film's clock: when it began, and when it starts to go. */
  readonly start: number
  end: number
  /** Seconds that it takes to go. */
  leaving: number
  /** Metres that the way in, and the way out, arch by. `null` until that is known. */
  archIn: number
  archOut: number | null
}

/** The shots that are playing, each blended over those before it and at last over the scene's own camera. */
export class Reel {
  readonly #layers: Layer[] = []
  readonly #pose = new Pose()

  constructor(private readonly onCut: () => void) {}

  get busy(): boolean {
    return this.#layers.length > 0
  }

  /** Whether it moves the camera by fixed steps, as a flight does. */
  get stepping(): boolean {
    return this.busy
  }

  add(shot: Shot, take: Take, now: number, from: Pose, scope: Scope, camera: Camera): Layer {
    const { blend = USUAL_SHOT.blend, hold } = shot
    const layers = this.#layers
    if (blend === 0) layers.length = 0
    // Those beneath play on until this one hides them.
    for (const layer of layers) if (layer.end > now) layer.end = Infinity
    const archIn =
      blend &&
      archOver(
        scope,
        () => from.position,
        (share) => take.pose(this.#pose, share * blend, 0, camera).position,
      )
    const end = hold ? Infinity : now + Math.max(take.duration, blend)
    const layer = { take, blend, start: now, end, leaving: blend, archIn, archOut: null }
    if (layers.push(layer) > MOST_LAYERS) layers.shift()
    if (blend === 0) this.onCut()
    return layer
  }

  /** Drops all shots, and eases from a pose to the scene's own camera over some seconds. */
  glide(from: Pose, now: number, seconds: number): void {
    const still = new Pose().copy(from)
    const take = { pose: (pose: Pose) => pose.copy(still), note: () => {} }
    this.clear()
    this.#layers.push({ take, blend: 0, start: now, end: now, leaving: seconds, archIn: 0, archOut: 0 })
  }

  isTop(layer: Layer): boolean {
    return this.#layers.at(-1) === layer
  }

  /** Hands the camera back, by default as the top shot came in. */
  release(now: number, blend = this.#layers.at(-1)?.blend ?? 0): void {
    if (blend === 0 && this.busy) this.onCut()
    if (blend === 0) this.clear()
    for (const layer of this.#layers) if (layer.end > now) Object.assign(layer, { end: now, leaving: blend })
  }

  clear(): void {
    this.#layers.length = 0
  }

  /** In each fixed step. @param own Where the scene's own camera is. */
  advance(now: number, own: Pose, scope: Scope, camera: Camera): void {
    const layers = this.#layers
    for (let i = layers.length - 1; i >= 0; i--) {
      const layer = layers[i]
      if (now >= layer.end + layer.leaving) {
        layers.splice(i, 1)
        if (layer.leaving === 0) this.onCut()
      } else if (now >= layer.end) {
        const { take, start, end, leaving } = layer
        const shot = (share: number): Vector3 =>
          take.pose(this.#pose, end - start + share * leaving, 0, camera).position
        layer.archOut ??= archOver(scope, shot, () => own.position)
      } else if (now >= layer.start + layer.blend) return void layers.splice(0, i)
    }
  }

  apply(pose: Pose, time: number, delta: number, camera: Camera): void {
    for (let i = 0; i < this.#layers.length; i++) {
      const { take, blend, start, end, leaving, archIn, archOut } = this.#layers[i]
      const arrived = blend > 0 ? ease(0, blend, time - start) : 1
      const gone = leaving > 0 && end < Infinity ? ease(0, leaving, time - end) : 0
      pose.blend(take.pose(this.#pose, time - start, delta, camera), arrived * (1 - gone))
      pose.position.y += archIn * Math.sin(Math.PI * arrived) * (1 - gone) + (archOut ?? 0) * Math.sin(Math.PI * gone)
    }
  }

  note(delta: number): void {
    for (let i = 0; i < this.#layers.length; i++) this.#layers[i].take.note(delta)
  }
}

/**
 * The height of the arch that clears the way between two places, each of which may move as a share of the blend passes.
 * A way that starts or ends in something, as one indoors does, is left as it is.
 */
function archOver(scope: Scope, from: (share: number) => Vector3, to: (share: number) => Vector3): number {
  const clearance = new Clearance(scope)
  const at = (share: number): Vector3 =>
    from(share)
      .clone()
      .lerp(to(share), ease(0, 1, share))
  const depthAt = ({ x, y, z }: Vector3, reach: number): number => clearance.floorAt(x, z, reach, y) - y
  if (Math.max(depthAt(at(0), 0.01), depthAt(at(1), 0.01)) > 0) return 0
  let arch = 0
  for (let i = 1; i < WAY.samples; i++) {
    const share = i / WAY.samples
    const bulge = Math.sin(Math.PI * ease(0, 1, share))
    const depth = depthAt(at(share), at(share).distanceTo(at(share + 1 / WAY.samples)) + 0.1)
    if (depth > 0 && bulge > WAY.leastBulge) arch = Math.max(arch, (depth + WAY.margin) / bulge)
  }
  return arch
}
