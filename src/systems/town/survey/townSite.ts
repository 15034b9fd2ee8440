import { clamp, lerp } from '../../base/math.js'
import type { Region } from '../../base/region.js'
import type { Ground } from '../../ground/ground.js'
import type { Site } from '../../ground/site.js'
import type { Survey } from './survey.js'

/** Metres that the land lies under the floor: enough that the depth buffer tells them apart from high above. */
const SINKING = 2.5
/** Metres that it lies under the floor's very edge. */
const SEAM = 0.03

/** The height for a town's pavements: the land's own at the origin, or at the town's middle if the origin is not in it. */
export function levelFor([minX, minZ, maxX, maxZ]: Region, ground: Ground): number {
  const central = clamp(0, minX, maxX) === 0 && clamp(0, minZ, maxZ) === 0
  return (central ? ground.naturalAt(0, 0) : ground.naturalAt((minX + maxX) / 2, (minZ + maxZ) / 2)) || 0
}

/** A town as the ground sees it. */
export function siteOf(survey: Survey, level: number): Site {
  const { footprint } = survey
  return {
    reach: footprint.reach,
    floorAt: (x, z) => (footprint.hasFloor(x, z) ? level - survey.depthAt(x, z) : NaN),
    landAt(x, z, natural) {
      const wildness = footprint.wildnessAt(x, z)
      if (wildness > 0) return wildness < 1 ? lerp(level, natural, wildness) : natural
      return footprint.hasFloor(x, z) ? level - SEAM - SINKING * footprint.sinkingAt(x, z) : level
    },
    growthAt: (x, z) => (survey.grows(x, z) ? 1 : 0),
    isMown: (x, z) => !footprint.isCountry(x, z) || survey.inPark(x, z),
  }
}
