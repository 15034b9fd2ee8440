import type { WorldHandle } from '../../world/world.js'
import { walksAcross } from './areaWalks.js'
import { Barriers, capsulesOf, wallsOf } from './barriers.js'
import { Chunks } from './chunks.js'
import { Doors } from './doors.js'
import { Grid } from './grid.js'
import { Hindrances } from './hindrances.js'
import { Mood } from './mood.js'
import { Neighbours } from './neighbours.js'
import { Network } from './network.js'
import type { Settings } from './options.js'
import { People } from './people.js'
import { Router } from './router.js'
import { Seats } from './seats.js'

/** A town or an area, and the people in it: the state that every part of the simulation shares. */
export class Site {
  readonly seed: number
  /** Whether people keep to the walks. In an area those only guide them. */
  readonly fenced: boolean
  readonly barriers: Barriers
  readonly hindrances: Hindrances
  readonly network: Network
  readonly router: Router
  readonly chunks: Chunks
  readonly doors: Doors
  readonly seats: Seats
  readonly people: People
  readonly grid: Grid
  readonly neighbours: Neighbours
  readonly mood: Mood

  constructor(
    readonly world: WorldHandle,
    settings: Settings,
  ) {
    const { layout, area } = settings
    const { places = [], benches = [] } = layout ?? {}
    this.seed = world.random('crowd').int(0, 0xffffffff) | 0
    this.fenced = !area
    this.barriers = new Barriers(area ? [area.outline, ...area.holes].flatMap(wallsOf) : capsulesOf(layout!))
    this.hindrances = new Hindrances(world)
    this.network = new Network(area ? walksAcross(area, this.barriers, this.seed) : layout!)
    this.chunks = new Chunks(this.network, places, settings, this.seed)
    this.router = new Router(this.network)
    this.doors = new Doors(places, this.network, this.barriers, world.climate)
    this.seats = new Seats(benches, this.network, this.barriers)
    this.people = new People(this.chunks.capacity)
    this.grid = new Grid(this.people)
    this.neighbours = new Neighbours(this.people, this.grid)
    this.mood = new Mood(world, settings.steady)
  }

  /** The share of a chunk's people who are out at this hour and in this weather. */
  shareOf(chunk: number): number {
    const { mood, chunks } = this
    return mood.shares[chunks.late[chunk]] * (1 + mood.sheltering * chunks.shelter[chunk])
  }
}
