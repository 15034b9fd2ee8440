import { Group, Skeleton, SkinnedMesh, type BufferGeometry, type Material } from 'three/webgpu'
import type { Appearance } from './appearance.js'
import { bake } from './figure/bake.js'
import { sculptFigure } from './figure/figure.js'
import { createCastBones } from './skeleton.js'

/** A person's mesh in the rest pose of the cast's skeleton: `CAST_HEIGHT` to the bare crown, and facing −Z. */
export function createPersonGeometry(appearance: Appearance): BufferGeometry {
  return bake(sculptFigure(appearance), appearance.palette)
}

/** A group that holds a new skeleton's hips and one mesh bound to it. It is `CAST_HEIGHT` tall until it is scaled. */
export function createPerson(geometry: BufferGeometry, material: Material): Group {
  const bones = createCastBones()
  const mesh = new SkinnedMesh(geometry, material)
  mesh.name = 'person'
  const person = new Group().add(bones[0], mesh)
  person.updateMatrixWorld(true)
  mesh.bind(new Skeleton(bones))
  return person
}
