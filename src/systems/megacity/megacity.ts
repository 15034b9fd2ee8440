import { Mesh, type PerspectiveCamera } from 'three/webgpu'
import { createGlowMaterial } from '../../shaders/megacity/air.js'
import { createBeaconMaterial } from '../../shaders/megacity/beacons.js'
import { WARD, WARD_PERIOD } from '../../shaders/megacity/layout.js'
import { createStreetMaterial } from '../../shaders/megacity/streets.js'
import { createTowerMaterial } from '../../shaders/megacity/towers.js'
import {
  createTrafficBodyMaterial,
  createTrafficLightMaterial,
  LIT_AVENUES,
  TRAFFIC_BODIES,
} from '../../shaders/megacity/traffic.js'
import { createCityUniforms } from '../../shaders/megacity/uniforms.js'
import { PER_AVENUE } from '../../shaders/megacity/vehicles.js'
import { isCalm } from '../../stores/settings.js'
import { POSITIVE, UNIT } from '../base/check.js'
import { checkColor } from '../base/color.js'
import { Deadline } from '../base/deadline.js'
import { smoothstep, wrap } from '../base/math.js'
import type { Quality } from '../renderer/quality.js'
import { DRAW_ORDER } from '../stage/drawOrder.js'
import { Feature } from '../stage/feature.js'
import { createScreenTriangle } from '../stage/screenTriangle.js'
import type { Stage } from '../stage/stage.js'
import type { Landmark } from '../world/airspace.js'
import { ORDER } from '../world/phases.js'
import { CityAirspace } from './airspace.js'
import { Footings } from './footings.js'
import { createDisc, createPrism, createSquares } from './geometry.js'
import { megacityCheck as check, type MegacityOptions } from './options.js'
import { CityPlan } from './plan.js'
import { MOST_REACH, Skyline } from './skyline.js'
import { createWindowMap } from './windowMap.js'

const COLORS = { street: '#ff9a4a', glow: '#6a68d8', neon: ['#2fd4ff', '#ff3d86'] } as const
/**
 * Metres to which the city is drawn from the ground, and to which its signs and roof plant are. The anisotropy keeps
 * windows apart on walls that are seen from the side.
 */
const PRESETS: Record<Quality, { reach: number; detail: number; anisotropy: number }> = {
  minimal: { reach: 2200, detail: 700, anisotropy: 1 },
  low: { reach: 2800, detail: 900, anisotropy: 2 },
  medium: { reach: 3400, detail: 1200, anisotropy: 4 },
  high: { reach: 4200, detail: 1500, anisotropy: 4 },
  ultra: { reach: 5500, detail: 2200, anisotropy: 8 },
}
/** Metres farther that it is drawn for each metre of the camera's height. */
const REACH_GAIN = 1.4

/** An endless city of towers. `<Megacity>` is a thin wrapper over it. */
export class MegacitySystem extends Feature {
  readonly #uniforms = createCityUniforms()
  readonly #deadline = new Deadline()
  readonly #skyline: Skyline
  #budget = 0

  constructor(stage: Stage, options: MegacityOptions = {}) {
    super(stage, check.owner)
    const { world, uniforms } = stage
    const { scope } = world
    const { seed = '' } = options
    if (typeof seed !== 'string' && !Number.isFinite(seed))
      check.refuse('seed', seed, 'Give a finite number or a string.')
    const plan = new CityPlan(
      world.random(`megacity ${seed}`).int(0, 0xffffff),
      check.number('height', options.height ?? 1, { min: 0.25, max: 2 }),
      check.number('density', options.density ?? 0.8, UNIT),
    )
    this.set(options)

    const city = this.#uniforms
    city.key.value = plan.key
    const skyline = (this.#skyline = new Skyline(plan))
    const windows = this.own(createWindowMap(plan.key, PRESETS[stage.quality].anisotropy))
    const towers = createTowerMaterial(uniforms, city, windows)
    this.addMesh(new Mesh(skyline.prisms.geometry, towers), DRAW_ORDER.grass)
    this.addMesh(new Mesh(skyline.boxes.geometry, towers), (DRAW_ORDER.grass + DRAW_ORDER.ground) / 2)
    this.addMesh(new Mesh(createDisc(), createStreetMaterial(uniforms, city, windows)), DRAW_ORDER.ground)
    // Before all else that is see-through, as it lies behind all.
    this.addMesh(new Mesh(createScreenTriangle(), createGlowMaterial(city)), -1)

    const [bodies, lights] = [createPrism(4), createSquares(PER_AVENUE)]
    bodies.instanceCount = TRAFFIC_BODIES
    lights.instanceCount = LIT_AVENUES * 2
    this.addMesh(new Mesh(bodies, createTrafficBodyMaterial(uniforms, city)), DRAW_ORDER.grass)
    this.addMesh(new Mesh(lights, createTrafficLightMaterial(uniforms, city)), 0)
    this.addMesh(new Mesh(skyline.beacons.geometry, createBeaconMaterial(uniforms, city)), 0)

    const airspace = (scope.airspace = new CityAirspace(plan))
    const landmarks = (): Landmark[] => plan.landmarks()
    const footings = new Footings(scope, airspace)
    scope.landmarks.add(landmarks)
    this.onDispose(() => {
      footings.dispose()
      if (scope.airspace === airspace) scope.airspace = null
      scope.landmarks.delete(landmarks)
    })
    this.tick('simulate', ORDER.obstacles, () => footings.update())
    this.tick('late', ORDER.terrain, () => this.#update())
    this.enter()
  }

  override get settled(): boolean {
    return this.#skyline.pending === 0
  }

  /** Takes new options. Those that rebuild are not read: make a new city for them. */
  set(options: MegacityOptions): void {
    const { street, glow, neon, traffic, haze } = this.#uniforms
    const { neonColors = COLORS.neon } = options
    if (!Array.isArray(neonColors) || neonColors.length !== 2)
      check.refuse('neonColors', neonColors, 'Give two colours.')
    this.#budget = check.number('budget', options.budget ?? 2, POSITIVE)
    traffic.value = check.number('traffic', options.traffic ?? 0.7, UNIT)
    haze.value = check.number('haze', options.haze ?? 1, { min: 0, max: 10 })
    street.value = checkColor(check, 'streetColor', options.streetColor ?? COLORS.street)
    glow.value = checkColor(check, 'glowColor', options.glowColor ?? COLORS.glow)
    neon.forEach((color, i) => (color.value = checkColor(check, `neonColors[${i}]`, neonColors[i])))
    this.stage.world.invalidate()
  }

  #update(): void {
    const { view, world, camera, lights, scene, uniforms, quality } = this.stage
    const { origin, position } = view
    const city = this.#uniforms
    this.refuseParentTransform('Mount it outside that parent.')
    const far = (city.far.value = (camera as PerspectiveCamera).far)
    const reach = Math.min(PRESETS[quality].reach + Math.max(position.y, 0) * REACH_GAIN, MOST_REACH, far)
    this.#deadline.at = this.stage.deadline(this.#budget)
    this.#skyline.update(view, reach, PRESETS[quality].detail, this.#deadline)
    if (world.clock.running) world.invalidate()

    this.followOrigin()
    city.reach.value = reach
    city.detail.value = PRESETS[quality].detail
    city.lively.value = isCalm(world.settings.getState()) ? 0 : 1
    city.inWard.value.set(wrap(origin.x, WARD), wrap(origin.z, WARD))
    city.ward.value.set(wrap(Math.floor(origin.x / WARD), WARD_PERIOD), wrap(Math.floor(origin.z / WARD), WARD_PERIOD))
    city.alone.value = lights.daylight ? 0 : 1
    city.backdrop.value = lights.daylight || scene.background || scene.backgroundNode ? 0 : 1
    city.night.value = lights.daylight ? 1 - smoothstep(-0.14, 0.1, uniforms.sunDirection.value.y) : 1
  }
}
