import { attribute, diffuseColor, mix, positionWorld, vertexColor } from 'three/tsl'
import { MeshStandardNodeMaterial } from 'three/webgpu'
import { lampLight } from './lampLight.js'
import { precise } from './precise.js'
import type { WorldUniforms } from './uniforms.js'
import { wetColor } from './weather/surface.js'

/** Roughness, metalness, and the multiple of its own colour that it gives off. */
export const FINISH_ATTRIBUTE = 'finish'

/** With no surroundings to mirror, a true metal would be black away from its highlights. */
const MOST_METAL = 0.6

/** The one material of generated instruments, stages and furniture. */
export function createPropMaterial(world: WorldUniforms): MeshStandardNodeMaterial {
  const material = precise(new MeshStandardNodeMaterial({ name: 'Backlot props' }))
  const finish = attribute<'vec3'>(FINISH_ATTRIBUTE, 'vec3')
  const lamps = lampLight(world, positionWorld.xz.sub(world.origin.xz)).mul(world.indoors.outside.mul(0.5 / Math.PI))
  material.colorNode = wetColor(world, vertexColor().rgb)
  material.roughnessNode = finish.x
  material.metalnessNode = mix(0, MOST_METAL, finish.y)
  material.emissiveNode = diffuseColor.rgb.mul(lamps.add(finish.z))
  return material
}
