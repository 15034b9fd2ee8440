import { Color } from 'three/webgpu'
import { contains, type Region } from '../../base/region.js'
import { GridIndex } from '../gridIndex.js'
import type { Building, Spot } from '../plan.js'
import { boundsOf, distance, inShape, signedArea, toCentimetres, type Shape } from '../polygon.js'
import type { MapFeature } from './readMap.js'
import type { Ledger } from './report.js'
import { clipRing, insideOf, sidesOf, tidyRing } from './shapes.js'
import { among, isHidden, isSet, lengthOf, numberOf, type Tags } from './tags.js'

/** Square metres. */
const SMALLEST = 2
/** Metres. */
const STOREY = 3.2
const OUTBUILDINGS = 'garage garages shed hut kiosk toilets service transformer_tower greenhouse container cabin'

/** A feature's polygons, and its closed lines, which some exporters write in their place. */
export function shapesOf({ polygons, lines }: MapFeature, within?: Region): Shape[] {
  const loops = lines.filter((line) => line.length > 3 && distance(line[0], line.at(-1)!) === 0)
  return [...polygons, ...loops.map((loop) => [loop])].flatMap((rings) => {
    const [outline = [], ...inner] = rings.map((ring) => tidyRing(within ? clipRing(ring, within) : ring))
    const holes = inner.filter((hole) => signedArea(hole) >= SMALLEST)
    return signedArea(outline) < SMALLEST ? [] : [holes.length ? { outline, holes } : { outline }]
  })
}

function roofOf(shape: string | undefined): Building['roof'] {
  if (among(shape, 'flat skillion')) return 'flat'
  if (among(shape, 'gabled saltbox double_saltbox round pitched')) return 'gabled'
  if (among(shape, 'hipped half-hipped side_hipped pyramidal dome cone onion')) return 'hipped'
  return among(shape, 'mansard gambrel quadruple_saltbox') ? 'mansard' : undefined
}

function colorOf(value = ''): string | undefined {
  const color = value.split(';')[0].toLowerCase().replace(/[ _-]/g, '')
  if (/^(#[\da-f]{3}|#?[\da-f]{6})$/.test(color)) return `#${color.replace('#', '')}`
  return Object.hasOwn(Color.NAMES, color) ? color : undefined
}

function lookOf(tags: Tags): Omit<Building, keyof Shape> {
  const roof = roofOf(tags['roof:shape'])
  const total = lengthOf(tags.height ?? tags['building:height'], 2.5, 500)
  const tagged = numberOf(tags['building:levels'], 0.5, 150)
  const levels = tagged ? Math.round(tagged) : !total && among(tags.building, OUTBUILDINGS) ? 1 : undefined
  // The map's height is to the ridge, and the plan's to the eaves.
  const rise = lengthOf(tags['roof:height'], 0, 100) ?? (roof && roof !== 'flat' ? STOREY : 0)
  const height = total && toCentimetres(Math.max(total - rise, total / 2, 2.5))
  const color = colorOf(tags['building:colour'] ?? tags['building:color'] ?? tags['building:facade:colour'])
  return { ...(levels && { levels }), ...(height && { height }), ...(roof && { roof }), ...(color && { color }) }
}

function faultOf(tags: Tags): string | null {
  if (isHidden(tags) || Number(tags.layer) < 0) return 'underground, indoors or through a building'
  const raised = numberOf(tags['building:min_level'], 1, Infinity) ?? numberOf(tags.min_height, 2, Infinity)
  return raised || among(tags.building ?? tags['building:part'], 'roof carport canopy bridge balcony')
    ? 'roofs and raised parts with no walls to the ground'
    : null
}

export interface Footprint {
  index: number
  building: Building
  feature: MapFeature
}

/** The plan's buildings, and what is in them or behind them. */
export class Footprints {
  readonly all: Footprint[] = []
  private readonly nearby = new GridIndex<Footprint>()

  add(building: Building, feature: MapFeature): Footprint {
    const footprint = { index: this.all.length, building, feature }
    this.all.push(footprint)
    this.nearby.add(footprint, boundsOf(building.outline))
    return footprint
  }

  near(spots: readonly Spot[], reach = 0): Footprint[] {
    return this.nearby.within(boundsOf(spots, reach))
  }

  at(spot: Spot): Footprint | undefined {
    return this.near([spot]).find(({ building }) => inShape(spot, building))
  }
}

export function wallsOf({ outline, holes = [] }: Shape): ReturnType<typeof sidesOf> {
  return [outline, ...holes].flatMap(sidesOf)
}

/** Whole buildings, and the parts that no whole building covers. A building with no height takes its largest part's. */
export function readBuildings(features: readonly MapFeature[], region: Region, ledger: Ledger): Footprints {
  const found: { feature: MapFeature; shape: Shape; area: number; part: boolean }[] = []
  for (const feature of features) {
    const part = !isSet(feature.tags.building)
    if (part && !isSet(feature.tags['building:part'])) continue
    const shapes = shapesOf(feature)
    const inside = shapes.filter(({ outline }) => outline.some(([x, z]) => contains(region, x, z)))
    const fault = faultOf(feature.tags) ?? (inside.length ? null : shapes.length ? 'beyond the streets' : 'no area')
    if (fault) ledger.skipped.add(fault, feature)
    else found.push(...inside.map((shape) => ({ feature, shape, area: signedArea(shape.outline), part })))
  }
  const footprints = new Footprints()
  for (const { feature, shape, part } of found.sort((a, b) => Number(a.part) - Number(b.part) || b.area - a.area)) {
    const whole = footprints.at(insideOf(shape))
    if (!whole) {
      footprints.add({ ...shape, ...lookOf(feature.tags) }, feature)
      ledger.used.add(feature)
      continue
    }
    const { levels, height, ...surface } = lookOf(feature.tags)
    const sized = whole.building.levels || whole.building.height
    const size = sized ? {} : { ...(levels && { levels }), ...(height && { height }) }
    if (part) whole.building = { ...whole.building, ...surface, ...size, ...whole.building }
    ledger.skipped.add('part of another building', feature)
  }
  return footprints
}
