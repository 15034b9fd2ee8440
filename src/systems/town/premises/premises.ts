import type { Obstacles } from '../../ground/obstacles.js'
import type { Premises, RoomShape } from '../../world/room.js'
import type { Site, Sites } from '../buildings/sites.js'
import { withCourtyards } from '../solids.js'
import { groundFloorOf, type GroundFloor, type Unit } from './groundFloor.js'
import { hollowed } from './hollow.js'

/** Makes a town's buildings solid, finds the rooms in them when asked, and hollows those that are opened. */
export class TownPremises implements Premises {
  /** A room is listed once for each time that it was opened. */
  readonly opened: Unit[] = []
  readonly #siteOf = new Map<string, Site>()
  readonly #floors = new Map<Site, GroundFloor>()
  /** The functions that remove each building's obstacles. */
  readonly #solids = new Map<Site, (() => void)[]>()

  constructor(
    private readonly sites: Sites,
    private readonly level: number,
    private readonly obstacles: Obstacles,
  ) {
    for (const site of sites.all) {
      for (const index of site.places) this.#siteOf.set(sites.layout.places[index].id, site)
      this.#solidify(site)
    }
  }

  shapeOf(placeId: string): RoomShape | null {
    return this.#unitOf(placeId)?.shape ?? null
  }

  open(placeId: string): () => void {
    const unit = this.#unitOf(placeId)
    if (!unit) return () => {}
    const site = this.#siteOf.get(placeId)!
    this.opened.push(unit)
    this.#solidify(site)
    let open = true
    return () => {
      if (!open || !this.#solids.has(site)) return
      open = false
      this.opened.splice(this.opened.indexOf(unit), 1)
      this.#solidify(site)
    }
  }

  dispose(): void {
    for (const removals of this.#solids.values()) for (const remove of removals) remove()
    this.#solids.clear()
    this.#siteOf.clear()
  }

  #unitOf(placeId: string): Unit | undefined {
    const site = this.#siteOf.get(placeId)
    if (!site) return undefined
    if (!this.#floors.has(site)) this.#floors.set(site, groundFloorOf(site, this.sites, this.level))
    return this.#floors.get(site)!.units.find(({ id }) => id === placeId)
  }

  #solidify(site: Site): void {
    for (const remove of this.#solids.get(site) ?? []) remove()
    const floor = this.#floors.get(site)
    const open = floor?.units.filter((unit) => this.opened.includes(unit)) ?? []
    const { obstacles, level } = this
    const removals =
      open.length > 0
        ? hollowed(floor!.house, open, level).map((solid) => obstacles.addIndoors(solid))
        : [obstacles.add({ outline: withCourtyards(site.building), top: level + site.eaves })]
    this.#solids.set(site, removals)
  }
}
