import { float, positionLocal, vec3, vec4 } from 'three/tsl'
import { FoliageMaterial, viewNormal } from '../foliage.js'
import { groundUnderGrass, remoteness, TURF_TRANSLUCENCY } from '../turf.js'
import { snowLying, weathered } from '../weather/surface.js'
import { paletteOf, type BladeContext } from './context.js'

/** Level ground in a field's own colour. */
export function createSoilMaterial({ world, blades }: BladeContext): FoliageMaterial {
  const material = new FoliageMaterial('Backlot grass soil', world)
  const remote = remoteness(positionLocal.distance(world.eye), blades.dissolve.y)
  const ground = groundUnderGrass(world, paletteOf(blades), positionLocal.xz, remote)
  material.colorNode = vec4(weathered(world, ground, snowLying(world, float(1), float(0))), 1)
  material.normalNode = viewNormal(vec3(0, 1, 0))
  material.translucencyNode = remote.mul(TURF_TRANSLUCENCY)
  material.hazeAtVertices = false
  return material
}
