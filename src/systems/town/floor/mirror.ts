import type { Vector4 } from 'three/webgpu'
import { LAMP_HEIGHT, WINDOW_HEIGHT } from '../../../shaders/town/floorLayout.js'
import { smoothstep } from '../../base/math.js'
import type { Region } from '../../base/region.js'
import { isOpen } from '../../plan/hours.js'
import type { Layout } from '../../plan/layout.js'
import type { OpeningSpan } from '../../plan/plan.js'
import type { Stage } from '../../stage/stage.js'
import { ShapeIndex } from '../survey/shapeIndex.js'
import type { Survey } from '../survey/survey.js'

/** A street lamp, or a shopfront with its hours. */
interface Light {
  bounds: Region
  height: number
  hours?: readonly OpeningSpan[]
}

/** Metres from the camera beyond which no light is mirrored. */
const RANGE = 100
/** Metres before its wall at which a shopfront's light stands. */
const STANDOFF = 0.4
/** How many times as far a light behind the camera counts as one ahead, since it can hardly be seen in the ground. */
const BEHIND = 5
/** The share of the farthest light's distance from which lights fade, so that none is seen to come or go. */
const FADE = 0.7

/** Chooses the lights that wet ground and water mirror: the nearest that are lit and in sight. */
export class Mirror {
  readonly #lights: ShapeIndex<Light>
  readonly #watery: boolean

  constructor(
    private readonly stage: Stage,
    { lamps, places, areas }: Layout,
    private readonly survey: Survey,
  ) {
    const point = (x: number, z: number): Region => [x, z, x, z]
    const lights = places
      .filter(({ frontage }) => frontage > 0)
      .map(({ door: [x, z], facing, hours }): Light => {
        const bounds = point(x - Math.sin(facing) * STANDOFF, z - Math.cos(facing) * STANDOFF)
        return { bounds, hours, height: WINDOW_HEIGHT }
      })
      .concat(lamps.map(([x, z]) => ({ bounds: point(x, z), height: LAMP_HEIGHT })))
    this.#lights = new ShapeIndex(lights, RANGE, RANGE / 2)
    this.#watery = areas.some(({ kind }) => kind === 'water')
  }

  /** Writes each light's place in local space, and its strength. */
  find(level: number, found: Vector4[]): void {
    const { view, uniforms, world } = this.stage
    const { position, origin, forward } = view
    if (uniforms.wetness.value === 0 && !this.#watery) return
    const { hour, day } = world.climate
    const lampsLit = uniforms.lamps.place.value.w > 0
    for (const light of found) light.set(0, 0, 0, RANGE)
    const last = found.length - 1
    for (const { bounds, height, hours } of this.#lights.near(position.x, position.z)) {
      const x = bounds[0]
      const z = bounds[1]
      const distance = Math.sqrt((x - position.x) ** 2 + (z - position.z) ** 2)
      const ahead = (x - position.x) * forward.x + (z - position.z) * forward.z
      const rank = distance + ((distance - ahead) * (BEHIND - 1)) / 2
      if (rank >= found[last].w || !(hours ? isOpen(hours, hour, day) : lampsLit)) continue
      if (this.survey.isWalledOff(position.x, position.z, x, z)) continue
      let i = last
      for (; i > 0 && found[i - 1].w > rank; i--) found[i].copy(found[i - 1])
      found[i].set(x - origin.x, level + height, z - origin.z, rank)
    }
    const farthest = found[last].w || 1
    for (const light of found) light.w = 1 - smoothstep(FADE * farthest, farthest, light.w)
  }
}
