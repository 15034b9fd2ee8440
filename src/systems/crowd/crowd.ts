import { Vector3, type Intersection, type Ray, type Raycaster } from 'three/webgpu'
import { BacklotError } from '../base/errors.js'
import { isShown } from '../base/objectRef.js'
import type { Layout } from '../plan/layout.js'
import type { Spot } from '../plan/plan.js'
import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { locateFocus } from '../stage/steppedFocus.js'
import { ORDER } from '../world/phases.js'
import { Display } from './display.js'
import { Attractions } from './attractions.js'
import { Following, type Followed } from './following.js'
import { check, checkAttractions, ownGround, populationOptions, simulationKey, type CrowdOptions } from './options.js'
import { pickSlot } from './picking.js'
import { crowdsOf, townspeopleOf } from './register.js'
import { Residents } from './residents.js'
import { checkAttraction } from './sim/options.js'
import { Population } from './sim/population.js'
import type { Attraction, Occupancy, Person, PopulationStats, SendResult } from './sim/types.js'

export interface CrowdStats extends PopulationStats {
  /** How many were drawn in the last frame at each level of detail, from full meshes to impostors. */
  tiers: number[]
  draws: number
  triangles: number
}

/** One simulation, which lasts until its options or its town change. */
interface Run {
  population: Population
  following: Following
  town: Layout | null
}

/** People who walk a town, some streets or open ground. */
export class CrowdSystem extends Feature {
  readonly #display: Display
  readonly #residents: Residents
  readonly #attractions = new Attractions()
  readonly #focus = new Vector3()
  #options!: CrowdOptions
  #key = ''
  #ground: ReturnType<typeof ownGround> = null
  #run: Run | null = null
  #stale = true

  constructor(stage: Stage, options: CrowdOptions = {}) {
    super(stage, check.owner)
    this.#display = new Display(stage, this.object, (error) => this.fault(error))
    this.#residents = new Residents(this.#display)
    this.set(options)
    this.object.raycast = (raycaster, hits) => this.#raycast(raycaster, hits)
    // A gig finds it built before its first step, as it would after a frame that had no step.
    this.tick('simulate', ORDER.showHours, () => void this.#current())
    this.tick('simulate', ORDER.crowd, () => this.#step())
    this.tick('update', ORDER.poseCrowd, () => this.#pose())
    this.tick('late', ORDER.view + 1, () => this.#display.faceCamera())
    this.onDispose(() => this.#end())
    this.onDispose(() => this.#display.dispose())
    this.enter()
    this.onDispose(crowdsOf(stage.world).add(this))
  }

  /** @internal Whether it walks the streets of a `<Town>`. */
  get inTown(): boolean {
    return this.#town !== null
  }

  /** @internal */
  get population(): Population {
    return this.#current().population
  }

  override get settled(): boolean {
    return !this.#stale
  }

  set(options: CrowdOptions): void {
    const attractions = checkAttractions(options)
    const key = simulationKey(options)
    this.#display.set(options)
    if (key !== this.#key) {
      const ground = ownGround(options)
      populationOptions(options, ground)
      this.#ground = ground
      this.#key = key
      this.#stale = true
      this.stage.world.invalidate()
    }
    this.#options = options
    this.#attractions.list(attractions)
  }

  /** Someone as they are now, or `null` if they are not about. */
  person(id: string): Person | null {
    return this.population.person(id)
  }

  /** Those outdoors within some metres of a point, the nearest first. */
  near(x: number, z: number, radius: number): Person[] {
    return this.population.near(x, z, radius)
  }

  /** The first person on a ray in world space, unless the ground or a building hides them. */
  pick(ray: Ray): Person | null {
    return this.#pick(ray)?.person ?? null
  }

  /** Keeps track of someone until released. Give its `position` to a camera. `null` if they are not about. */
  follow(id: string): Followed | null {
    return this.#current().following.add(id)
  }

  /** Sends someone to a point, or into a place by its id. */
  send(id: string, target: Spot | string): Promise<SendResult> {
    return this.population.send(id, target)
  }

  /** Draws people to a point, and returns the function that lets them go. */
  attract(attraction: Attraction): () => void {
    return this.#attractions.add(checkAttraction(attraction))
  }

  /** Who is in one of the town's places. */
  occupancyOf(placeId: string): Occupancy {
    return this.population.occupancyOf(placeId)
  }

  /** On WebGPU some of these are read back from the GPU, so do not call it in every frame. */
  async stats(): Promise<CrowdStats> {
    return { ...this.population.stats(), ...(await this.#display.stats()) }
  }

  get #town(): Layout | null {
    return this.#ground ? null : this.stage.world.scope.town
  }

  /** It is built on first use, since its `<Town>` may mount after it. */
  #current(): Run {
    if (this.disposed)
      throw new BacklotError(this.owner, 'this crowd is unmounted. Take the handle from its ref again.')
    const town = this.#town
    if (this.#run?.town === town && !this.#stale) return this.#run
    const { world } = this.stage
    if (town && townspeopleOf(world) !== this)
      throw new BacklotError(
        this.owner,
        'this town already has a crowd. Keep one, or give this one an area or streets.',
      )
    const population = new Population(world, populationOptions(this.#options, town ? { layout: town } : this.#ground))
    this.#end()
    this.#stale = false
    this.#attractions.moveTo(population)
    locateFocus(this.stage, this.#focus)
    population.begin(this.#focus.x, this.#focus.z)
    const poses = this.#display.show(population)
    if (town) {
      this.#residents.moveTo(population)
      world.scope.townspeople = this.#residents
    }
    return (this.#run = { population, town, following: new Following(population, poses) })
  }

  #end(): void {
    this.#run?.following.dispose()
    this.#run?.population.dispose()
    this.#run = null
    this.#residents.moveTo(null)
    const { scope } = this.stage.world
    if (scope.townspeople === this.#residents) scope.townspeople = null
  }

  #step(): void {
    const { population } = this.#current()
    locateFocus(this.stage, this.#focus)
    population.step(this.#focus.x, this.#focus.z)
  }

  #pose(): void {
    const { world } = this.stage
    this.refuseParentTransform('Give its area or streets in world metres.')
    const { following } = this.#current()
    this.#display.pose(world.clock.alpha)
    following.update()
    if (world.clock.running) world.invalidate()
  }

  #pick(ray: Ray): { person: Person; slot: number; distance: number } | null {
    const { population } = this
    const hit = pickSlot(this.#display.poses, ray, this.stage.world.scope)
    const id = hit && population.idOf(hit.slot)
    const person = id && population.person(id)
    return person ? { ...hit, person } : null
  }

  /** Answers three's raycaster, and so fiber's pointer events. It returns false to keep the ray from the meshes below. */
  #raycast({ ray, near, far }: Raycaster, hits: Intersection[]): boolean {
    const hit = this.#run && isShown(this.object) ? this.#pick(ray) : null
    if (hit && hit.distance >= near && hit.distance <= far) {
      const { person, slot, distance } = hit
      const found = { person, distance, point: ray.at(distance, new Vector3()), object: this.object, instanceId: slot }
      hits.push(found)
    }
    return false
  }
}
