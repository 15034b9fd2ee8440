import { float, positionLocal, vec3, vec4 } from 'three/tsl'
import { FoliageMaterial } from '../foliage.js'
import { canopyLight, gustSheen, remoteness, TURF_TRANSLUCENCY, turfColor, turfPattern, weathered } from '../turf.js'
import { gustAt } from '../wind.js'
import type { BladeContext } from './context.js'

/** Level ground in a field's own colour. */
export function createSoilMaterial({ world, blades }: BladeContext): FoliageMaterial {
  const material = new FoliageMaterial('Backlot grass soil')
  const xz = positionLocal.xz
  const remote = remoteness(positionLocal.distance(world.eye), blades.dissolve.y)
  const turf = turfColor(
    { color: blades.color.rgb, dryColor: blades.dryColor.rgb, dryness: blades.dryness },
    turfPattern(world, xz),
  )
  const lit = turf.mul(canopyLight(float(0.16), remote)).mul(gustSheen(world, gustAt(world, xz)))
  material.colorNode = vec4(weathered(world, lit, float(0.85)), 1)
  material.setWorldNormal(vec3(0, 1, 0))
  material.translucencyNode = remote.mul(TURF_TRANSLUCENCY)
  return material
}
