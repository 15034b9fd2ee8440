import { worldX, worldZ, type Frame } from '../../base/frame.js'
import type { PlaceKind, Spot } from '../../plan/plan.js'
import { boundsOf, headingOf } from '../../plan/polygon.js'
import type { RoomShape, RoomWindow } from '../../world/room.js'
import type { Face } from '../buildings/face.js'
import { covers, type Ring } from '../buildings/footprint.js'
import { doorwayOf, panesOf, RECESS } from '../buildings/fronts.js'
import { planHouse, type Front, type House } from '../buildings/house.js'
import { ringsOf, type Site, type Sites } from '../buildings/sites.js'
import { fitPlot, type Plot, type Size } from './fit.js'

/** A room, and the wall that its door is in. */
export interface Unit {
  readonly id: string
  /** Its place's index in the layout. */
  readonly index: number
  readonly face: Face
  readonly shape: RoomShape
}

export interface GroundFloor {
  readonly house: House
  readonly units: readonly Unit[]
}

/** The most metres that a room takes, however large its building is. */
const MOST = {
  hall: { width: 11, depth: 13, height: 3.7 },
  shop: { width: 8.4, depth: 9.6, height: 3.3 },
} as const
/** Metres: the lowest ceiling, the floor above it, and the narrowest and lowest door. */
const LEAST = { height: 2.5, slab: 0.2, door: 0.85, head: 2 } as const
/** Metres from a wall's face to the room, which clears the shopfront's joinery. */
const FRONT_WALL = RECESS + 0.04
/** Metres over the pavement, so that the two floors do not fight. */
const LIFT = 0.004
/** Metres behind its shopfront that are kept for a place which has yet to be given its room. */
const RESERVED = 4.4
/** Metres of wall round a window, and the narrowest. */
const WINDOW = { margin: 0.12, narrowest: 0.35 } as const
/** Who chooses first. */
const TURNS: readonly PlaceKind[] = ['pub', 'venue', 'restaurant', 'cafe', 'shop', 'service', 'home']

const middleOf = ({ door }: Front): number => (door[0] + door[1]) / 2

const strip = (face: Face, [from, to]: readonly number[], depth: number): Ring => [
  face.spot(from),
  face.spot(to),
  face.spot(to, -depth),
  face.spot(from, -depth),
]

export const cornerOf = (frame: Frame, x: number, z: number): Spot => [worldX(frame, x, z), worldZ(frame, x, z)]

export const ringOf = (frame: Frame, { minX, maxX, maxZ }: Plot): Ring => [
  cornerOf(frame, minX, 0),
  cornerOf(frame, maxX, 0),
  cornerOf(frame, maxX, maxZ),
  cornerOf(frame, minX, maxZ),
]

function windowsOf(house: House, front: Front, { minX, maxX }: Plot, height: number): RoomWindow[] {
  const middle = middleOf(front)
  const jamb = (front.door[1] - front.door[0]) / 2 + WINDOW.margin
  return panesOf(house, front)
    .map(({ span, sill, head }) => {
      // A room's X runs against the wall's u.
      const [low, high] = span[0] < middle ? [jamb, maxX - WINDOW.margin] : [minX + WINDOW.margin, -jamb]
      return {
        minX: Math.max(middle - span[1], low),
        maxX: Math.min(middle - span[0], high),
        sill,
        head: Math.min(head, height - 2 * WINDOW.margin),
      }
    })
    .filter((pane) => pane.maxX - pane.minX >= WINDOW.narrowest)
    .toSorted((a, b) => a.minX - b.minX)
}

/** Shares a building's ground floor among its places. No room meets another, a doorway or another building. */
export function groundFloorOf(site: Site, sites: Sites, level: number): GroundFloor {
  const house = planHouse(site, sites)
  const doors = house.pieces
    .flat(2)
    .flatMap(({ face, fronts }) => fronts.map((front) => ({ face, front })))
    .toSorted((a, b) => TURNS.indexOf(a.front.place.kind) - TURNS.indexOf(b.front.place.kind))
  const outlines = house.pieces.flat().map((ring) => ring.map(({ face }) => face.from))
  const taken: Ring[] = []
  const units: Unit[] = []

  doors.forEach(({ face, front }, turn) => {
    const { place, index } = front
    const most: Size & { height: number } = place.kind === 'pub' || place.kind === 'venue' ? MOST.hall : MOST.shop
    const height = Math.min(site.ground - LEAST.slab, most.height)
    const door = { width: front.door[1] - front.door[0], height: doorwayOf(house, front) }
    if (height < LEAST.height || door.width < LEAST.door || door.height < LEAST.head) return

    const [x, z] = face.spot(middleOf(front))
    const frame = { x, y: level + LIFT, z, heading: headingOf([-face.z, face.x]) }
    const neighbours = sites.within(boundsOf([[x, z]], most.width + most.depth)).filter((other) => other !== site)
    if (neighbours.some(({ building }) => covers(ringsOf(building), cornerOf(frame, 0, 1)))) return
    const fixed = [
      ...outlines,
      ...neighbours.flatMap(({ building }) => ringsOf(building)),
      ...doors.filter((other) => other.front !== front).map((other) => strip(other.face, other.front.door, RECESS)),
      ...taken,
    ]
    const reserved = doors
      .slice(turn + 1)
      .filter((other) => other.front.place.kind !== 'home')
      .map((other) => strip(other.face, [other.front.span[0] + 0.1, other.front.span[1] - 0.1], RESERVED))
    const plot =
      fitPlot(frame, door.width / 2, [...fixed, ...reserved], most) ?? fitPlot(frame, door.width / 2, fixed, most)
    if (!plot) return
    taken.push(ringOf(frame, plot))
    const windows = windowsOf(house, front, plot, height)
    units.push({ id: place.id, index, face, shape: { frame, ...plot, minZ: FRONT_WALL, height, door, windows } })
  })
  return { house, units }
}
