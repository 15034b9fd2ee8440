import {
  BufferAttribute,
  CapsuleGeometry,
  Color,
  Group,
  Quaternion,
  Skeleton,
  SkinnedMesh,
  Vector3,
  type BufferGeometry,
  type Material,
} from 'three/webgpu'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { parentAmong } from '../rig/humanoid.js'
import type { Appearance } from './appearance.js'
import { CAST_BONES, createCastBones, restPositions } from './skeleton.js'

/** A person's mesh in the rest pose of the cast's skeleton, `CAST_HEIGHT` tall and facing −Z. */
export function createPersonGeometry({ palette }: Appearance): BufferGeometry {
  const at = restPositions()
  const parts = CAST_BONES.map((bone) => {
    const parent = parentAmong(bone, at)
    const [from, to] = parent ? [at[parent]!, at[bone]!] : [new Vector3(0, 1.6, 0), new Vector3(0, 1.65, 0)]
    const radius = !parent
      ? 0.1
      : /Thumb|Index|Middle/.test(bone)
        ? 0.01
        : /spine|chest/.test(bone)
          ? 0.11
          : /Toes/.test(bone)
            ? 0.025
            : 0.045
    const part = new CapsuleGeometry(radius, from.distanceTo(to), 2, 6)
    part.applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), to.clone().sub(from).normalize()))
    part.translate(...from.clone().lerp(to, 0.5).toArray())
    const each = (values: number[]): number[] =>
      Array.from({ length: part.attributes.position.count }, () => values).flat()
    const color = new Color(!parent ? palette.skin : to.y < 0.92 ? palette.bottom : palette.top)
    part.setAttribute('color', new BufferAttribute(new Float32Array(each(color.toArray())), 3))
    part.setAttribute(
      'skinIndex',
      new BufferAttribute(new Uint16Array(each([CAST_BONES.indexOf(parent ?? 'head'), 0, 0, 0])), 4),
    )
    part.setAttribute('skinWeight', new BufferAttribute(new Float32Array(each([1, 0, 0, 0])), 4))
    return part.deleteAttribute('uv')
  })
  return mergeGeometries(parts)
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
