import type { Document, Primitive } from '@gltf-transform/core'
import { Matrix4 } from 'three/webgpu'
import { show } from '../../../../systems/base/errors.js'
import { triangleCornersOf, flipWinding, transformed } from '../../common/geometry.js'
import { influencesOf } from '../../common/skins.js'
import type { Sidecar, SidecarMesh } from '../format.js'
import { reflectBone, reflectClip } from '../reflect.js'
import { ObjWriter } from './objWriter.js'
import { oneSkeleton, type Binding } from './oneSkeleton.js'
import { sampleClip } from './sampleClip.js'
import { BINARY_NAME, JSON_NAME, writeSidecar } from './writeSidecar.js'

export interface TakeApartOptions {
  /** Of the files that are written. Default `'right'`, as glTF is. */
  handedness?: Sidecar['handedness']
}

/** For each vertex, its four heaviest bones and their weights. */
function* heaviestOf(primitive: Primitive, bones: Binding['bones']): Generator<number[][]> {
  const sets = influencesOf(primitive)
  for (let vertex = 0; vertex < primitive.getAttribute('POSITION')!.getCount(); vertex++) {
    const all =
      typeof bones === 'number'
        ? [[bones, 1]]
        : sets.flatMap(({ joints, weights }) =>
            [0, 1, 2, 3].map((c) => [bones[joints[vertex * 4 + c]], weights[vertex * 4 + c]]),
          )
    const four = all
      .filter(([, weight]) => weight > 0)
      .toSorted((a, b) => b[1] - a[1])
      .slice(0, 4)
    const sum = four.reduce((total, [, weight]) => total + weight, 0)
    // three gives a vertex with no weight to the skin's first joint.
    if (sum === 0) yield [[(bones as number[])[0], 1]]
    else yield four.map(([bone, weight]) => [bone, weight / sum])
  }
}

function addMesh({ node, matrix, bones }: Binding, reflection: Matrix4, obj: ObjWriter): SidecarMesh[] {
  const drawn = node
    .getMesh()!
    .listPrimitives()
    .filter((primitive) => triangleCornersOf(primitive).length > 0)
  if (drawn.length === 0) return []
  const name = obj.startGroup(node.getName() || node.getMesh()!.getName())
  const [positions, joints, weights, triangles] = Array.from({ length: 4 }, (): number[] => [])
  const placing = reflection.clone().multiply(matrix)
  for (const primitive of drawn) {
    const placed = transformed('POSITION', primitive.getAttribute('POSITION')!, placing)
    const corners = placing.determinant() < 0 ? flipWinding(triangleCornersOf(primitive)) : triangleCornersOf(primitive)
    obj.add(primitive, placed, corners, placing)
    for (const corner of corners) triangles.push(positions.length / 3 + corner)
    for (const value of placed) positions.push(value)
    for (const heaviest of heaviestOf(primitive, bones))
      for (let c = 0; c < 4; c++) {
        joints.push(heaviest[c]?.[0] ?? 0)
        weights.push(heaviest[c]?.[1] ?? 0)
      }
  }
  return [{ name, positions, joints, weights, triangles }]
}

/**
 * Takes a rigged glTF-Transform document apart, and gives the files by name: `actor.obj`, `actor.mtl`, their textures,
 * `actor-rig.json` and `actor-rig.bin`. Morphs are left out. The document is not changed.
 */
export async function takeApart(
  document: Document,
  { handedness = 'right' }: TakeApartOptions = {},
): Promise<Record<string, Uint8Array>> {
  if (handedness !== 'left' && handedness !== 'right')
    throw new Error(`takeApart: handedness is ${show(handedness)}. Use "left" or "right".`)
  const left = handedness === 'left'
  const { bones, boneOf, bindings } = oneSkeleton(document)
  const clips = document
    .getRoot()
    .listAnimations()
    .map((animation) => sampleClip(animation, boneOf))
  const obj = new ObjWriter()
  const { json, binary } = writeSidecar({
    handedness,
    meshes: bindings.flatMap((binding) => addMesh(binding, new Matrix4().makeScale(1, 1, left ? -1 : 1), obj)),
    hierarchies: [{ bones: left ? bones.map(reflectBone) : bones }],
    motionLibraries: [{ clips: left ? clips.map(reflectClip) : clips }],
  })
  return { ...(await obj.files()), [JSON_NAME]: json, [BINARY_NAME]: binary }
}
