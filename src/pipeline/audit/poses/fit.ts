import { Box3, Quaternion, Vector3 } from 'three/webgpu'
import { isSkin } from '../../../systems/rig/body.js'
import { SIDES } from '../../../systems/rig/humanoid.js'
import { best } from '../../../systems/rig/joint.js'
import { hintOf } from '../../../systems/rig/names.js'
import { rotationIn } from './affine.js'
import type { Figure } from './figure.js'
import { inDegrees, inPercent, LIMITS } from './limits.js'
import { Sets } from './sets.js'
import type { Verdicts } from './verdicts.js'

/** Cells along the skeleton's longest side. Skin that is two empty cells from all else has strayed. */
const CELLS = 6
/** Cells from the skeleton beyond which all count as one. */
const FARTHEST = 500
/** Fewer joints than these say nothing of a whole skeleton. Two knees and two elbows may well be folded. */
const FEWEST_OUTSIDE = 3
const FEWEST_WRUNG = 5
const LIMBS = ['UpperArm', 'UpperLeg'] as const

/** A skeleton that was turned, scaled or reflected in one way and its mesh in another stands outside that mesh. */
function checkJoints(figure: Figure, verdicts: Verdicts): void {
  const { body, size, armature } = figure
  const sewn = new Map(body.map(({ node, box }) => [node, box.clone()]))
  const boxes = new Map(body.map(({ node, box }) => [node, box]))
  // A joint lies where its part meets the one above it, and may be inside either.
  for (const { node } of body) sewn.get(node)!.union(boxes.get(armature.parents[node]) ?? new Box3())
  const misses = body.map(({ node, origin }) => ({ node, by: sewn.get(node)!.distanceToPoint(origin) / size }))
  const outside = misses.filter(({ by }) => by > LIMITS.misfit)
  const share = outside.length / body.length
  if (outside.length < FEWEST_OUTSIDE || share <= LIMITS.misfits) return
  const { node, by } = best(outside, (miss) => miss.by)!
  const message =
    `${outside.length} of its ${body.length} joints lie outside the skin that they move, ${figure.nameOf(node)} by ${inPercent(by)} of the body's size. ` +
    'Give the mesh and the skeleton the same axes and units. A reflection in Z makes a quaternion (-x, -y, z, w).'
  verdicts.add('axis', true, share, message)
}

/** A bind matrix with no volume crushes its skin in every pose alike, so no pose shows it. */
function checkBinds(figure: Figure, verdicts: Verdicts): void {
  const { skinner, armature } = figure
  for (const { mesh, first, count } of skinner.surfaces) {
    const { bones = [], boneInverses = [] } = isSkin(mesh) ? mesh.skeleton : {}
    bones.forEach((bone, i) => {
      const node = armature.indexOf.get(bone) ?? -1
      if (boneInverses[i].determinant() !== 0 || !skinner.owners.subarray(first, first + count).includes(node)) return
      verdicts.add('collapsed', true, 1, `The bind matrix of ${figure.nameOf(node)} has a scale of 0. Bind it again.`)
    })
  }
}

/** A file may be saved in any pose, but no pose doubles over this many joints. */
function checkRest(figure: Figure, verdicts: Verdicts): void {
  const { body, armature, moves } = figure
  const parts = new Set(body.map(({ node }) => node))
  const jointed = body.filter(({ node }) => parts.has(armature.parents[node]))
  const turnOf = (node: number): Quaternion => rotationIn(moves, node, new Quaternion())
  const wrung = jointed.filter(({ node }) => turnOf(node).angleTo(turnOf(armature.parents[node])) > LIMITS.wrung)
  if (wrung.length < FEWEST_WRUNG || wrung.length <= LIMITS.misfits * jointed.length) return
  const message =
    `With no clip playing, ${wrung.length} of its joints, such as ${figure.nameOf(wrung[0].node)}, are over ${inDegrees(LIMITS.wrung)} from their bind matrices. ` +
    'A reflection in Z makes a quaternion (-x, -y, z, w).'
  verdicts.add('axis', true, wrung.length / jointed.length, message)
}

/** Finds skin that touches neither the skeleton nor other skin, by the cells of a coarse grid. */
function checkStrays(figure: Figure, verdicts: Verdicts): void {
  const { body, owners, modelled, skinner } = figure
  const skeleton = new Box3().setFromPoints(body.map(({ origin }) => origin))
  const cell = Math.max(...skeleton.getSize(new Vector3())) / CELLS
  const side = 2 * FARTHEST + 3
  const along = (offset: number): number => Math.max(-FARTHEST, Math.min(FARTHEST, Math.floor(offset / cell)))
  const cells = new Map<number, number>()
  const cellOf = ({ x, y, z }: Vector3): number => {
    const key = (along(x - skeleton.min.x) * side + along(y - skeleton.min.y)) * side + along(z - skeleton.min.z)
    if (!cells.has(key)) cells.set(key, cells.size)
    return cells.get(key)!
  }
  const point = new Vector3()
  const homes = owners.map((_, vertex) => cellOf(point.fromArray(modelled, vertex * 3)))
  const bones = body.map(({ origin }) => cellOf(origin))
  const sets = new Sets(cells.size)
  for (const bone of bones) sets.join(bone, bones[0])
  for (const [key, index] of cells) {
    for (let near = 0; near < 27; near++) {
      const step = ((Math.floor(near / 9) - 1) * side + (Math.floor(near / 3) % 3) - 1) * side + (near % 3) - 1
      sets.join(index, cells.get(key + step) ?? index)
    }
  }
  for (const { mesh, first, count } of skinner.surfaces) {
    const index = mesh.geometry.index?.array
    const homeAt = (corner: number): number => homes[first + (index ? index[corner] : corner)] ?? bones[0]
    for (let corner = 0; corner < (index?.length ?? count); corner++)
      sets.join(homeAt(corner), homeAt(corner - (corner % 3)))
  }
  const inBody = new Set(body.map(({ node }) => node))
  const strays = owners.filter((node, vertex) => inBody.has(node) && sets.find(homes[vertex]) !== sets.find(bones[0]))
  if (strays.length === 0) return
  const message = `${strays.length} vertices that move with ${figure.nameOf(strays[0])} are modelled far from the body. Move them onto it, or give them a bone of their own.`
  verdicts.add('detached', true, 1, message)
}

/** A humanoid's skin ends near its joints. */
function checkBulk(figure: Figure, verdicts: Verdicts): void {
  const longest = (box: Box3): number => Math.max(...box.getSize(new Vector3()))
  const skin = longest(figure.body.reduce((whole, { box }) => whole.union(box), new Box3()))
  const ratio = skin / longest(new Box3().setFromPoints(Object.values(figure.rig.bones).map((bone) => bone.position)))
  const message = `Its mesh is ${inPercent(ratio)} of the size of its skeleton. Give them the same units, and look for stray vertices.`
  if (ratio > 2 * LIMITS.exploded) verdicts.add('exploded', true, ratio, message)
  if (ratio < LIMITS.shrunk) verdicts.add('collapsed', true, 1 / ratio, message)
}

/** A mirror image moves soundly, and only its bones' names give it away. They may just be wrong, so it does not block. */
function checkSides(figure: Figure, verdicts: Verdicts): void {
  const { bones } = figure.rig
  const swapped = SIDES.every((side, i) =>
    LIMBS.every((limb) => hintOf(bones[`${side}${limb}`]!.name).side === SIDES[1 - i]),
  )
  if (!swapped) return
  const message = `It is a mirror image: ${figure.nameOf(figure.indexOf(bones.leftUpperArm!))} is its left arm, and its other limbs are swapped too. Check the source's handedness.`
  verdicts.add('axis', false, 1, message)
}

/** Whether the mesh was modelled round its skeleton. The figure must be posed as its file is. */
export function checkFit(figure: Figure, verdicts: Verdicts): void {
  if (figure.skinner.count === 0) return
  // The pivots of a puppet of rigid parts may be anywhere.
  if (figure.skinner.surfaces.some(({ mesh }) => isSkin(mesh))) checkJoints(figure, verdicts)
  checkBinds(figure, verdicts)
  checkRest(figure, verdicts)
  if (!figure.rig.humanoid) return
  checkSides(figure, verdicts)
  checkBulk(figure, verdicts)
  checkStrays(figure, verdicts)
}
