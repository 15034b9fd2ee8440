import type { Spot } from '../plan.js'
import { direction, moved, rounded } from '../polygon.js'
import type { Footprint } from './buildings.js'
import type { Outlook } from './outlook.js'
import type { MapFeature } from './readMap.js'
import { rightOf, sideAt, tidyRing } from './shapes.js'
import { reachOf } from './wayKinds.js'

/** Metres. */
const KIOSK = { width: 6, depth: 5, setBack: 0.6, reach: 60 }
/** Metres along the way at which it is tried. */
const SHIFTS = [0, 3, -3, 6.5, -6.5, 10, -10, 13, -13, 19.5, -19.5]
const SHARES = [0, 0.25, 0.5, 0.75, 1]

/** Puts up one storey beside the nearest way, for a place that the map gives no building. */
export function addKiosk(spot: Spot, feature: MapFeature, outlook: Outlook): Footprint | undefined {
  const view = outlook.from(spot, undefined, KIOSK.reach)
  if (!view) return undefined
  const { a, b } = view.piece
  const along = sideAt(view.piece, spot) ? direction(a, b) : direction(b, a)
  const away = rightOf(along)
  const edge = reachOf(view.piece)
  for (const shift of SHIFTS) {
    const corner = moved(moved(view.spot, away, edge + KIOSK.setBack), along, shift - KIOSK.width / 2)
    const at = (across: number, back: number) =>
      moved(moved(corner, along, across * KIOSK.width), away, back * KIOSK.depth)
    const ground = SHARES.flatMap((across) => SHARES.map((back) => at(across, back)))
    if (!ground.every((each) => outlook.isOffWays(each, KIOSK.setBack / 2) && !outlook.footprints.at(each))) continue
    const outline = tidyRing([at(0, 0), at(1, 0), at(1, 1), at(0, 1)].map(rounded))
    return outlook.footprints.add({ outline, levels: 1 }, feature)
  }
  return undefined
}
