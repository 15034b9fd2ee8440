import { chanceAt } from './chance.js'
import type { LaidPlace, Layout } from './layout.js'
import type { OpeningSpan, Place, PlaceKind, Street, StreetKind } from './plan.js'

export type LaidStreet = Layout['streets'][number]

/** Metres: the street, and each of its pavements. */
export const STREET_DEFAULTS: Readonly<Record<StreetKind, { width: number; pavement: number }>> = {
  high: { width: 8, pavement: 4 },
  street: { width: 6, pavement: 2.5 },
  lane: { width: 5, pavement: 0 },
  path: { width: 2.5, pavement: 0 },
  crossing: { width: 3, pavement: 0 },
  motorway: { width: 11, pavement: 0 },
  rail: { width: 4, pavement: 0 },
}

interface PlaceDefaults {
  frontage: number
  open: number
  close: number
  /** The share that stay open until a later hour. */
  late?: { share: number; close: number }
}

const PLACE_DEFAULTS: Readonly<Record<PlaceKind, PlaceDefaults>> = {
  shop: { frontage: 5, open: 9, close: 19 },
  cafe: { frontage: 5, open: 7, close: 19 },
  restaurant: { frontage: 6, open: 11.5, close: 23 },
  pub: { frontage: 7, open: 11, close: 23.5, late: { share: 0.4, close: 2 } },
  venue: { frontage: 8, open: 17, close: 23.5, late: { share: 0.6, close: 3 } },
  service: { frontage: 4, open: 9, close: 17 },
  home: { frontage: 0, open: 0, close: 24 },
}

export function isCarriageway(kind: StreetKind): boolean {
  return kind === 'high' || kind === 'street'
}

/** Whether people use its whole width. */
export function isFootway(kind: StreetKind): boolean {
  return kind === 'lane' || kind === 'path' || kind === 'crossing'
}

export function fillStreet({ from, to, kind = 'street', width, pavement, name }: Street): LaidStreet {
  const usual = STREET_DEFAULTS[kind]
  const sides = isCarriageway(kind) ? (pavement ?? [usual.pavement, usual.pavement]) : [0, 0]
  const street: LaidStreet = { from, to, kind, width: width ?? usual.width, pavement: [sides[0], sides[1]] }
  if (name !== undefined) street.name = name
  return street
}

export function fillPlace(place: Place, walk: number): LaidPlace {
  const { id, kind, name, door, facing, building } = place
  const frontage = place.frontage ?? PLACE_DEFAULTS[kind].frontage
  const laid: LaidPlace = { id, kind, door, facing, frontage, hours: place.hours ?? usualHours(place), walk }
  if (name !== undefined) laid.name = name
  if (building !== undefined) laid.building = building
  return laid
}

function usualHours({ kind, door }: Place): OpeningSpan[] {
  const { open, close, late } = PLACE_DEFAULTS[kind]
  return [{ open, close: late && chanceAt(door, 1) < late.share ? late.close : close }]
}
