import { DOOR_REACH } from '../../plan/seatDoor.js'
import { clamp } from '../../base/math.js'
import type { LaidPlace } from '../../plan/layout.js'
import { Face, type Span } from './face.js'
import { footprintsOf } from './footprint.js'
import { distanceTo, type Site, type Sites } from './sites.js'
import { Dice, styleOf, type Style } from './style.js'
import { facesOf } from './wavefront.js'

/** A place's part of a wall. */
export interface Front {
  place: LaidPlace
  index: number
  dice: Dice
  /** Along the wall: all that it takes, and its doorway. */
  span: Span
  door: Span
  shop: boolean
}

/** A length of wall that is alike all along. */
export interface Section {
  span: Span
  /** The eaves of the building that stands against it, or 0 if it is in the open. */
  against: number
  bays: number
}

export interface Wall {
  face: Face
  dice: Dice
  sections: Section[]
  fronts: Front[]
  /** Whether most of it stands against another building. */
  party: boolean
  /** For mouldings: how each end grows for a metre out. 0 where they stop there. */
  mitres: Span
}

/** All that is decided about a building. */
export interface House {
  site: Site
  style: Style
  /** For each piece of it, the rings of its walls. */
  pieces: Wall[][][]
}

/** Metres: how far outside a wall a neighbour is looked for, and how often. */
const PROBE = { out: 0.45, every: 1, most: 256 } as const
/** Metres. */
const DOOR = { half: 0.55, shopHalf: 0.6, least: 0.2, margin: 0.3, narrowestShop: 2.4 } as const
const BAYS = { most: 6, inSection: 4, narrowest: 1.7 } as const
/** A sharper corner would draw a moulding out into a spike. */
const MAX_MITRE = 1.8

function sectionsOf(face: Face, site: Site, sites: Sites, style: Style, fronts: Front[]): Section[] {
  const count = clamp(Math.round(face.length / PROBE.every), 1, PROBE.most)
  const step = face.length / count
  const runs: { from: number; to: number; against: number }[] = []
  for (let i = 0; i < count; i++) {
    const u = (i + 0.5) * step
    const fronted = fronts.some(({ span }) => u > span[0] - step && u < span[1] + step)
    const against = fronted ? 0 : sites.heightAt(face.spot(u, PROBE.out), site)
    const last = runs.at(-1)
    if (last?.against === against) last.to = (i + 1) * step
    else runs.push({ from: i * step, to: (i + 1) * step, against })
  }
  return runs.flatMap(({ from, to, against }) => {
    const bays = to - from < BAYS.narrowest ? 0 : Math.max(Math.round((to - from) / style.bay - 0.15), 1)
    const parts = against > 0 || bays <= BAYS.most ? 1 : Math.round(bays / BAYS.inSection)
    const firstBay = (part: number): number => Math.round((part * bays) / parts)
    const start = (part: number): number => from + (to - from) * (bays > 0 ? firstBay(part) / bays : part)
    return Array.from({ length: parts }, (_, i): Section => ({
      span: [start(i), start(i + 1)],
      against,
      bays: firstBay(i + 1) - firstBay(i),
    }))
  })
}

/** Shares a wall among the places whose doors are in it. Doors too close to tell apart become one. */
function frontsOf(face: Face, indices: number[], { layout }: Sites, seed: number): Front[] {
  if (face.length < 2 * DOOR.least) return []
  const doors = indices
    .map((index) => ({
      index,
      u: clamp(face.locate(layout.places[index].door)[0], DOOR.least, face.length - DOOR.least),
    }))
    .sort((a, b) => a.u - b.u)
    .filter(({ u }, i, all) => i === 0 || u - all[i - 1].u > 2 * DOOR.least)
  const reachOf = (i: number): number => Math.max(layout.places[doors[i].index].frontage / 2, DOOR.half + DOOR.margin)
  const border = (i: number): number => {
    const gap = doors[i + 1].u - doors[i].u
    const least = Math.min(gap / 2, DOOR.half + DOOR.margin)
    return doors[i].u + clamp((gap * reachOf(i)) / (reachOf(i) + reachOf(i + 1)), least, gap - least)
  }
  return doors.map(({ index, u }, i) => {
    const place = layout.places[index]
    const from = Math.max(u - reachOf(i), i > 0 ? border(i - 1) : 0)
    const to = Math.min(u + reachOf(i), i < doors.length - 1 ? border(i) : face.length)
    const shop = place.frontage > 0 && to - from >= DOOR.narrowestShop
    const half = Math.min(shop ? DOOR.shopHalf : DOOR.half, u - from, to - u)
    return { place, index, dice: Dice.at(seed, place.door), span: [from, to], door: [u - half, u + half], shop }
  })
}

function mitreOf(a: Wall, b: Wall): number {
  if (a.sections.at(-1)!.against > 0 || b.sections[0].against > 0) return 0
  const mitre = (a.face.z * b.face.x - a.face.x * b.face.z) / (1 + a.face.x * b.face.x + a.face.z * b.face.z)
  return Math.abs(mitre) < MAX_MITRE ? mitre : 0
}

export function planHouse(site: Site, sites: Sites): House {
  const style = styleOf(site.building, site.dice, site)
  const faces = footprintsOf(site.building).map(facesOf)
  const doorsIn = new Map<Face, number[]>()
  for (const index of site.places) {
    const { door, facing } = sites.layout.places[index]
    // At a corner, the wall that looks the way the door does.
    const misfit = (face: Face): number =>
      distanceTo(face, door) + (1 - face.z * Math.sin(facing) + face.x * Math.cos(facing)) * 0.1
    const near = faces.flat(2).filter((face) => distanceTo(face, door) < DOOR_REACH * 1.1)
    const [best] = near.sort((a, b) => misfit(a) - misfit(b))
    if (best) doorsIn.set(best, [...(doorsIn.get(best) ?? []), index])
  }

  const wallOf = (face: Face): Wall => {
    const fronts = frontsOf(face, doorsIn.get(face) ?? [], sites, site.dice.seed)
    const sections = sectionsOf(face, site, sites, style, fronts)
    const hidden = sections.reduce((sum, { span, against }) => sum + (against > 0 ? span[1] - span[0] : 0), 0)
    const dice = Dice.at(site.dice.seed, face.spot(face.length / 2))
    return { face, dice, sections, fronts, party: hidden > face.length / 2, mitres: [0, 0] }
  }
  const pieces = faces.map((rings) => rings.map((ring) => ring.map(wallOf)))
  for (const ring of pieces.flat())
    ring.forEach(
      (wall, i) => (wall.mitres = [mitreOf(ring.at(i - 1)!, wall), mitreOf(wall, ring[(i + 1) % ring.length])]),
    )
  return { site, style, pieces }
}

/** What is left of a span without some others, which are in order. */
export function without([from, to]: Span, taken: readonly Span[]): Span[] {
  const left: Span[] = []
  for (const span of taken) {
    if (span[0] > from && from < to) left.push([from, Math.min(span[0], to)])
    from = Math.max(from, span[1])
  }
  return from < to ? [...left, [from, to]] : left
}

/** The spans of a wall that are in the open. */
export function openSpans({ face, sections }: Wall): Span[] {
  const hidden = sections.filter(({ against }) => against > 0).map(({ span }) => span)
  return without([0, face.length], hidden).filter(([from, to]) => to - from > 1e-3)
}

/** A wall's mitres, for the ends of a span that reach its own. */
export function mitresOf({ face, mitres }: Wall, [from, to]: Span): Span {
  return [from < 1e-3 ? mitres[0] : 0, to > face.length - 1e-3 ? mitres[1] : 0]
}
