import { Vector3 } from 'three/webgpu'
import { clamp } from '../../base/math.js'
import type { Clearance } from '../../ground/clearance.js'
import type { Route } from './route.js'
import { blur, cushion, remember, type Series } from './series.js'

/** Points to each side over which a flight that hugs the ground evens it out. */
const EVENING = 14
/** Metres that it goes aside at most, and between the places that it tries. */
const ASIDE = { most: 80, step: 0.5 } as const
/** Metres over the route from which something is gone round, and not over. */
const TOO_HIGH = 60

/** A route as it is flown: smooth, round what is too high, and over all else. A place on it is counted in the route's points. */
export class Track {
  #x!: Series
  #y!: Series
  #z!: Series
  /** Metres from the start to each point, of a route that ends. */
  #lengths: Float64Array | null = null
  readonly #from = new Vector3()
  readonly #to = new Vector3()

  /** @param margin Metres kept from everything. */
  constructor(
    readonly route: Route,
    private readonly clearance: Clearance,
    private readonly margin: number,
  ) {
    this.survey()
  }

  /** Forgets what it has found of the ground and the obstacles. */
  survey(): void {
    const { route, clearance, margin } = this
    const { spacing, count, closed } = route
    const reach = margin + spacing / 2
    const isOn = (i: number): boolean => closed || (i >= 0 && i <= count)
    const tangent = new Vector3()
    const across = (axis: 'x' | 'z'): Series =>
      remember((i) => {
        const way = tangent.copy(route.at(i + 1)).sub(route.at(i - 1))
        return (axis === 'x' ? -way.z : way.x) / (Math.hypot(way.x, way.z) || 1)
      })
    const [rightX, rightZ] = [across('x'), across('z')]
    const aside = remember((i) => (isOn(i) && margin > 0 ? this.#wayRound(i, rightX(i), rightZ(i), reach) : 0))
    const [right, left] = [1, -1].map((side) => cushion((i) => side * aside(i), spacing))
    const x = (this.#x = remember((i) => route.at(i).x + rightX(i) * (right(i) - left(i))))
    const z = (this.#z = remember((i) => route.at(i).z + rightZ(i) * (right(i) - left(i))))

    const ground = blur(
      remember((i) => clearance.scope.ground.heightAt(x(i), z(i)) || 0),
      EVENING,
    )
    const meant = remember((i) => route.at(i).y + (route.hugs ? ground(i) : 0))
    const lift = cushion((i) => {
      if (!isOn(i) || margin === 0) return 0
      // What hangs over the route is passed beneath, unless the route has been lifted and may now be up there.
      const beneath = clearance.floorAt(x(i), z(i), reach, meant(i) + margin) + margin - meant(i)
      return beneath > 0 || route.hugs ? clearance.floorAt(x(i), z(i), reach) + margin - meant(i) : 0
    }, spacing)
    this.#y = remember((i) => meant(i) + lift(i))
    this.#lengths = null
  }

  /** A cubic B-spline over its points, whose acceleration never jumps. */
  at(place: number, point: Vector3): Vector3 {
    const first = Math.floor(place) - 1
    const t = place - first - 1
    point.set(0, 0, 0)
    for (let k = 0; k < 4; k++) {
      const off = Math.abs(t + 1 - k)
      const weight = off < 1 ? (4 - 6 * off ** 2 + 3 * off ** 3) / 6 : (2 - off) ** 3 / 6
      point.x += this.#x(first + k) * weight
      point.y += this.#y(first + k) * weight
      point.z += this.#z(first + k) * weight
    }
    return point
  }

  /** The place that is some metres on from another. */
  advance(place: number, metres: number): number {
    const pieces = Math.ceil(metres / this.route.spacing)
    for (let piece = 0; piece < pieces; piece++) {
      const guess = metres / pieces / this.#stretchAt(place)
      place += metres / pieces / this.#stretchAt(place + guess / 2)
    }
    return place
  }

  /** The place at a share of the length of a route that ends. */
  placeAt(share: number): number {
    const { count } = this.route
    if (!this.#lengths) {
      this.#lengths = new Float64Array(count + 1)
      for (let i = 0; i < count; i++) this.#lengths[i + 1] = this.#lengths[i] + this.#stretchAt(i + 0.5)
    }
    const lengths = this.#lengths
    const metres = clamp(share, 0, 1) * lengths[count]
    let [low, high] = [0, count]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (lengths[middle] <= metres) low = middle
      else high = middle
    }
    return low + (metres - lengths[low]) / (lengths[high] - lengths[low])
  }

  /** Metres for each point, at a place. A route that doubles back has none there, which must not stall the flight. */
  #stretchAt(place: number): number {
    const stretch = this.at(place + 0.05, this.#to).distanceTo(this.at(place - 0.05, this.#from)) * 10
    return Math.max(stretch, this.route.spacing / 4)
  }

  /** Metres to the right, or to the left with a minus, that clear whatever is too high. */
  #wayRound(i: number, rightX: number, rightZ: number, reach: number): number {
    const { clearance } = this
    const { x, y, z } = this.route.at(i)
    const highest = y + TOO_HIGH + ((this.route.hugs && clearance.scope.ground.heightAt(x, z)) || 0)
    clearance.floorAt(x, z, reach, highest, highest)
    if (!clearance.wall) return 0
    const toRight = clearance.wall.outline.reduce(
      (sum, corner) => sum + (corner[0] - x) * rightX + (corner[1] - z) * rightZ,
      0,
    )
    const side = toRight > 1e-3 ? -1 : 1
    for (let off = ASIDE.step; off < ASIDE.most; off += ASIDE.step) {
      clearance.floorAt(x + side * off * rightX, z + side * off * rightZ, reach, highest, highest)
      if (!clearance.wall) return side * off
    }
    return side * ASIDE.most
  }
}
