import { CylinderGeometry, InstancedBufferGeometry, Mesh, Sphere, type Color, type Vector3 } from 'three/webgpu'
import { BEAM_ATTRIBUTES, createBeamMaterial } from '../../../shaders/gig/beams.js'
import type { WorldUniforms } from '../../../shaders/uniforms.js'
import { InstanceList } from '../../stage/instanceList.js'
import { MOST_MOVERS } from './rig.js'

const SIDES = 12

/** The shafts that a rig's lights make in haze, in one draw. */
export class Beams {
  readonly mesh: Mesh<InstancedBufferGeometry>
  readonly #list: InstanceList

  /** @param reach Metres from the mesh's origin that no beam goes beyond. */
  constructor(world: WorldUniforms, reach: number) {
    const tube = new CylinderGeometry(1, 1, 1, SIDES).translate(0, 0.5, 0)
    const geometry = new InstancedBufferGeometry().setIndex(tube.index)
    geometry.setAttribute('position', tube.attributes.position).boundingSphere = new Sphere(undefined, reach)
    this.#list = new InstanceList(geometry, BEAM_ATTRIBUTES, MOST_MOVERS)
    this.mesh = new Mesh(geometry, createBeamMaterial(world))
    this.mesh.name = 'Beams'
    this.mesh.userData.backlot = true
    this.mesh.raycast = () => {}
  }

  /** Sets where a beam leaves its lamp and how wide it is there, in metres, and how it spreads for each metre. */
  shape(i: number, lamp: Vector3, aim: Vector3, radius: number, spread: number, length: number): void {
    const { data } = this.#list
    const at = i * BEAM_ATTRIBUTES.length * 4
    lamp.toArray(data, at)
    aim.toArray(data, at + 4)
    data[at + 3] = radius
    data[at + 7] = spread
    data[at + 11] = length
  }

  paint(i: number, color: Color, strength: number): void {
    const { data } = this.#list
    const at = i * BEAM_ATTRIBUTES.length * 4 + 8
    data[at] = color.r * strength
    data[at + 1] = color.g * strength
    data[at + 2] = color.b * strength
  }

  commit(count: number): void {
    this.#list.commit(count)
  }
}
