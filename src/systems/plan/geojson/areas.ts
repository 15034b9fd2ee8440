import type { Region } from '../../base/region.js'
import type { Area } from '../plan.js'
import { boundsOf, signedArea } from '../polygon.js'
import { shapesOf } from './buildings.js'
import type { MapFeature } from './readMap.js'
import type { Ledger } from './report.js'
import { among, isHidden, isSet, type Tags } from './tags.js'

function areaKindOf(tags: Tags): Area['kind'] | null {
  if (isSet(tags.building)) return null
  const water = among(tags.waterway, 'riverbank dock') || among(tags.landuse, 'reservoir basin')
  if (water || tags.natural === 'water') return 'water'
  if (
    among(tags.leisure, 'park garden common dog_park pitch playground golf_course') ||
    among(tags.landuse, 'grass meadow village_green recreation_ground forest cemetery flowerbed allotments orchard') ||
    among(tags.natural, 'wood scrub grassland heath')
  )
    return 'park'
  const paved = among(tags.highway, 'pedestrian footway') && (isSet(tags.area) || tags.type === 'multipolygon')
  return paved || tags.place === 'square' || tags.amenity === 'marketplace' ? 'square' : null
}

/** Whether a feature with a `highway` tag is a surface. Otherwise its polygon is a way that runs in a loop. */
export function isSurface({ tags, polygons }: MapFeature): boolean {
  if (tags.area !== undefined) return isSet(tags.area)
  return polygons.length > 0 && (tags.type === 'multipolygon' || tags.highway === 'pedestrian')
}

/** Squares, parks and water inside a region, largest first, so that a pond comes after its park. */
export function readAreas(features: readonly MapFeature[], region: Region, ledger: Ledger): Area[] {
  const areas = new Map<string, Area>()
  for (const feature of features) {
    const kind = areaKindOf(isSurface(feature) ? { ...feature.tags, area: 'yes' } : feature.tags)
    if (!kind || feature.points.length) continue
    if (isHidden(feature.tags)) {
      ledger.skipped.add('underground, indoors or through a building', feature)
      continue
    }
    const shapes = shapesOf(feature, region)
    if (shapes.length) ledger.used.add(feature)
    else ledger.skipped.add(shapesOf(feature).length ? 'beyond the streets' : 'no area', feature)
    for (const shape of shapes)
      areas.set(`${kind} ${boundsOf(shape.outline)} ${shape.outline.length}`, { kind, ...shape })
  }
  return [...areas.values()].sort((a, b) => signedArea(b.outline) - signedArea(a.outline))
}
