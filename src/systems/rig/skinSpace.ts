import { Box3, Matrix4, Quaternion, Vector3, type Object3D, type SkinnedMesh } from 'three/webgpu'
import { matrixWithin } from './body.js'
import { best, type Joint } from './joint.js'
import { originOf, rotationOf, scaleOf } from './matrix.js'

export interface SkinSpace {
  /** From the skin's space to the model's frame. */
  space: Matrix4
  /** Where its offset had to be taken from a node that may be posed: the origin of the frame that it stands in. */
  guessedIn: Vector3 | null
}

interface Fit {
  frame: Matrix4
  /** How the topmost weighted bone differs from its node: in radians, as a ratio, and in sizes of the body. */
  angle: number
  scale: number
  distance: number
  /** Whether the node lies in line with it from the frame's origin, as hips do that have only been raised or lowered. */
  inLine: boolean
  /** Whether the body would stand: its thinnest side is not the vertical one, whichever way it faces. */
  upright: boolean
}

const EXACT = 1e-3
/** The log of a ratio of scales beyond what quantising makes of a character in metres. */
const OTHER_UNIT = 2
/** Radians. */
const IN_LINE = 0.3

export function inverseBindOf(mesh: SkinnedMesh, node: Object3D): Matrix4 | undefined {
  return mesh.skeleton.boneInverses[(mesh.skeleton.bones as Object3D[]).indexOf(node)]
}

function fitOf(frame: Matrix4, binds: Map<Joint, Matrix4>, top: Joint, size: number): Fit {
  const rest = binds.get(top)!.clone().premultiply(frame)
  const extent = new Box3()
    .setFromPoints([...binds.values()].map(originOf))
    .getSize(new Vector3())
    .toArray()
  const thinnest = new Vector3().setComponent(extent.indexOf(Math.min(...extent)), 1).transformDirection(frame)
  return {
    frame,
    angle: rotationOf(rest).angleTo(rotationOf(top.posed)),
    scale: scaleOf(top.posed) / scaleOf(rest),
    distance: originOf(rest).distanceTo(originOf(top.posed)) / size,
    inLine:
      originOf(rest)
        .sub(originOf(frame))
        .angleTo(originOf(top.posed).sub(originOf(frame))) < IN_LINE,
    upright: Math.abs(thinnest.y) < Math.SQRT1_2,
  }
}

/** Whether two frames differ only as exporters' spaces do: by a change of axes. Any other turn is the character's. */
function areSquare(a: Matrix4, b: Matrix4): boolean {
  const between = new Matrix4().makeRotationFromQuaternion(rotationOf(a).invert().multiply(rotationOf(b)))
  return between.elements.every((value) => Math.abs(value - Math.round(value)) < EXACT)
}

/** A pose may turn the top bone any way and move it anywhere, so nearness to its node is the last thing to go by. */
function choose(all: Fit[], lastResort: Fit[]): Fit {
  const within = (limit: number): Fit[] => all.filter(({ scale }) => Math.abs(Math.log(scale)) < limit)
  const fits = [within(EXACT), within(OTHER_UNIT), all].find((some) => some.length > 0)!
  const agreement = ({ angle, distance }: Fit): number => 3 * Number(distance < EXACT) + 2 * Number(angle < EXACT)
  const exact = best(
    all.filter((fit) => fits.includes(fit) || fit.angle < EXACT),
    (fit) => agreement(fit) + Number(fit.upright) / 2 + Number(fits.includes(fit)) / 4,
  )!
  if (agreement(exact) > 0 && (exact.upright || agreement(exact) > 3 || !fits[0].upright)) return exact
  if (fits[0].upright) return fits[0]
  return best(
    [
      ...fits.filter(({ frame }) => areSquare(frame, fits[0].frame)),
      ...lastResort.filter(({ angle }) => angle < EXACT),
    ],
    ({ angle, inLine }) => 3 * Number(inLine) - Math.round(angle / (Math.PI / 2)),
  )!
}

/** What quantising folded into a skin's matrices, as an unweighted bone above the body or a placeholder still shows it. */
function unfolded(
  mesh: SkinnedMesh,
  binds: Map<Joint, Matrix4>,
  top: Joint,
  { frame, scale }: Fit,
): Matrix4 | undefined {
  const spaces: Matrix4[] = []
  for (let above = top.parent; above && !above.container; above = above.parent) {
    const inverse = binds.has(above) ? undefined : inverseBindOf(mesh, above.node)
    if (!inverse) continue
    spaces.unshift(above.posed.clone().multiply(inverse))
    if (rotationOf(inverse).angleTo(new Quaternion()) < EXACT) spaces.push(frame.clone().multiply(inverse))
  }
  const turn = rotationOf(frame)
  return spaces.find(
    (space) => rotationOf(space).angleTo(turn) < EXACT && Math.abs(scaleOf(space) / scaleOf(frame) / scale - 1) < EXACT,
  )
}

/**
 * Exporters disagree on the space that a skin's matrices are in: the mesh's, the armature's, its parent's or the
 * scene's. One that puts the top bone exactly on its node is taken. Failing that the model is posed, and it is the
 * innermost, so that a turned armature turns the body with it and a pose does not.
 */
export function findSkinSpace(
  mesh: SkinnedMesh,
  binds: Map<Joint, Matrix4>,
  top: Joint,
  joints: Joint[],
  root: Object3D,
): SkinSpace {
  const box = new Box3().setFromPoints(joints.filter((joint) => !joint.container).map((joint) => originOf(joint.posed)))
  const size = box.getSize(new Vector3()).length() || 1
  const frames = [matrixWithin(mesh, root).multiply(mesh.bindMatrix.clone().invert())]
  for (let above = top.parent; above; above = above.parent) if (above.container) frames.push(above.posed.clone())
  // A root bone may carry the change of axes itself.
  const rootBone = top.parent && !top.parent.container ? [top.parent.posed.clone()] : []
  const [fits, lastResort] = [[...frames, new Matrix4()], rootBone].map((some) =>
    some.map((frame) => fitOf(frame, binds, top, size)),
  )
  const fit = choose(fits, lastResort) ?? fits.at(-1)!
  if (!(Math.abs(fit.scale - 1) > EXACT)) return { space: fit.frame, guessedIn: null }

  const known = unfolded(mesh, binds, top, fit)
  if (known) return { space: known, guessedIn: null }
  const space = fit.frame.clone().scale(new Vector3().setScalar(fit.scale))
  const shift = originOf(top.posed).sub(originOf(binds.get(top)!.clone().premultiply(space)))
  return { space: space.setPosition(originOf(space).add(shift)), guessedIn: originOf(fit.frame) }
}
