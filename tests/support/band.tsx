import { mountScene } from 'backlot/testing'
import { Box3, Ray, Triangle, Vector3 } from 'three/webgpu'
import { Band } from '../../src/systems/gig/band/band.js'
import { readPassages, silence, ENERGY } from '../../src/systems/gig/music/passages.js'
import { GigPart } from './gigParts.js'

/** A short song and the rest after it, by the beat at which each part starts. */
export const SONG = { intro: 0, verse: 8, chorus: 24, rest: 40, next: 64 }
const PASSAGES = Object.entries(SONG).map(([name, start]) => {
  const section = name === 'next' ? 'intro' : name
  return { section, start, song: Number(name === 'next'), energy: ENERGY[section] }
})

/** A pub's stage, far from the origin and turned. */
export const PLATFORM = {
  frame: { x: 310, y: 2.5, z: -120, heading: 2.2 },
  width: 5.4,
  depth: 3.3,
  rise: 0.3,
  headroom: 2.6,
  room: null,
}

/** A band whose beat is set by hand. It is `element` that mounts it. */
export function rehearsal(options, { seed = 'test', platform = PLATFORM } = {}) {
  const gig = { seed, platform, beat: silence(), on: true, shown: true }
  const seek = (beats) => readPassages(PASSAGES as never, beats, gig.beat)
  const made = { gig, seek, band: null as Band, element: null }
  seek(SONG.verse)
  const make = (stage) => (made.band = new Band(stage, gig, options))
  return Object.assign(made, { element: <GigPart make={make} /> })
}

let shared
export const closeStage = () => shared?.unmount()

/** Mounts a band with no GPU, in place of the last. */
export async function openBand(options?, context?) {
  const scene = (shared ??= await mountScene(null, { seed: 7 }))
  const made = rehearsal(options, context)
  await scene.rerender(made.element)
  const at = async (beats) => {
    made.seek(beats)
    await scene.step(1, { delta: 0 })
    scene.scene.updateMatrixWorld()
  }
  await at(SONG.verse)
  return Object.assign(made, { scene, at, player: (role) => made.band.object.getObjectByName(role) })
}

const lineOf = (node) => (node ? [node, ...lineOf(node.parent)] : [])

export function meshesOf(root) {
  const meshes = []
  root.traverseVisible((node) => node.isMesh && meshes.push(node))
  return meshes
}

const BUILT = ['Microphone', 'Guitar', 'Bass', 'Drum kit']
export const isGear = (mesh) => BUILT.includes(mesh.name) || lineOf(mesh).some(({ name }) => name.startsWith('own '))

export type Face = Triangle & { names: string[]; box: Box3; bone: number }

/** The triangles of a mesh as it is drawn, in a player's space, each with the names of its last bone and all above that. */
function facesOf(mesh, player): Face[] {
  const { index, attributes } = mesh.geometry
  const matrix = player.matrixWorld.clone().invert().multiply(mesh.matrixWorld)
  const namesOf = (node) => lineOf(node).map(({ name }) => name)
  const lines = mesh.skeleton?.bones.map(namesOf) ?? [namesOf(mesh)]
  const points = Array.from({ length: attributes.position.count }, (_, i) =>
    mesh.getVertexPosition(i, new Vector3()).applyMatrix4(matrix),
  )
  const boneOf = (vertex) => {
    if (!mesh.skeleton) return 0
    let most = 0
    for (let k = 1; k < 4; k++)
      if (attributes.skinWeight.getComponent(vertex, k) > attributes.skinWeight.getComponent(vertex, most)) most = k
    return attributes.skinIndex.getComponent(vertex, most)
  }
  const faces = []
  for (let i = 0; i < (index ?? attributes.position).count; i += 3) {
    const [a, b, c] = [i, i + 1, i + 2].map((k) => index?.getX(k) ?? k)
    const face = new Triangle(points[a], points[b], points[c])
    if (face.getArea() === 0) continue
    const box = new Box3().setFromPoints([face.a, face.b, face.c])
    const bone = Math.max(boneOf(a), boneOf(b), boneOf(c))
    faces.push(Object.assign(face, { names: lines[bone], bone, box }))
  }
  return faces
}

/** A player as drawn now. `bones` gives a model's own names for the humanoid ones. */
export function measure(player, bones = {}) {
  const meshes = meshesOf(player)
  const body = meshes.filter((mesh) => !isGear(mesh)).flatMap((mesh) => facesOf(mesh, player))
  const gear = meshes.filter(isGear).flatMap((mesh) => facesOf(mesh, player))
  const below = (bone) => body.filter(({ names }) => names.includes(bones[bone] ?? bone))
  const joint = (bone) =>
    player.worldToLocal(player.getObjectByName(bones[bone] ?? bone).getWorldPosition(new Vector3()))
  return { body, gear, below, joint }
}

export const named = (faces: Face[], ...wanted) =>
  faces.filter(({ names }) => wanted.some((one) => names.includes(one)))
export const without = (faces: Face[], ...others: Face[][]) => {
  const left = new Set(others.flat())
  return faces.filter((face) => !left.has(face))
}
export const boundsOf = (faces: Face[]) => faces.reduce((box, face) => box.union(face.box), new Box3())

/** Triangles far longer than they are wide, which on a generated guitar only its strings are. */
export const wiresOf = (faces: Face[]) =>
  faces.filter((face) => {
    const length = face.box.getSize(new Vector3()).length()
    return length > 0.25 && (2 * face.getArea()) / length < 0.003
  })

/** Metres from the nearest corner of some triangles to some others, or Infinity beyond `limit`. */
export function gapBetween(from: Face[], to: Face[], limit = 0.12) {
  const around = boundsOf(from).expandByScalar(limit)
  const corners = [...new Set(from.flatMap(({ a, b, c }) => [a, b, c]))]
  const nearest = new Vector3()
  let least = limit
  for (const face of to.filter(({ box }) => box.intersectsBox(around)))
    for (const corner of corners)
      if (face.box.distanceToPoint(corner) < least)
        least = Math.min(least, face.closestPointToPoint(corner, nearest).distanceTo(corner))
  return least < limit ? least : Infinity
}

/** Where triangles of one set pass through those of another, as the two bones' names. */
export function crossings(these: Face[], those: Face[]) {
  const [ray, hit, found] = [new Ray(), new Vector3(), new Set<string>()]
  const pierces = ({ a, b, c }, face) =>
    [a, b, c].some((from, i, corners) => {
      const to = corners[(i + 1) % 3]
      ray.origin.copy(from)
      return (
        ray.lookAt(to).intersectTriangle(face.a, face.b, face.c, false, hit)?.distanceTo(from) < from.distanceTo(to)
      )
    })
  for (let i = 0; i < those.length; i += 64) {
    const batch = those.slice(i, i + 64)
    const around = boundsOf(batch)
    for (const one of these.filter(({ box }) => box.intersectsBox(around)))
      for (const other of batch)
        if (one.box.intersectsBox(other.box) && (pierces(one, other) || pierces(other, one)))
          found.add(`${one.names[0]} in ${other.names[0] || 'the instrument'}`)
  }
  return [...found]
}
