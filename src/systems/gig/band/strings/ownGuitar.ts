import { Matrix4, Quaternion, Vector3, type Box3 } from 'three/webgpu'
import type { Instrument } from '../instrument.js'
import { Profile } from '../profile.js'
import { SIZE, type Fretboard, type StringRole } from './fretboard.js'

/** Shares of the whole length from the tail: two stretches that are neck on any guitar, the bridge, and the nut. */
const NECK = { low: [0.58, 0.62], high: [0.72, 0.76] } as const
const BRIDGE = 0.14
const NUT = 0.81
/** Metres from the bridge to where the strings are struck. */
const PICK = 0.11
/** The body begins where the instrument is this many necks wide. */
const SHOULDER = 1.7
const STEP = 0.02

const middleOf = (box: Box3): Vector3 => box.getCenter(new Vector3())
const widthOf = (box: Box3): number => box.max.y - box.min.y

/**
 * Finds the neck, body and face of the user's guitar from its shape. Nodes named `bridge` and `nut` correct it.
 * `matrix` takes the model to a fretboard's space at full size.
 */
export function measureGuitar(instrument: Instrument, role: StringRole): { fretboard: Fretboard; matrix: Matrix4 } {
  const profile = new Profile(instrument)
  const size = SIZE[role].whole / profile.length
  profile.move(new Matrix4().makeScale(size, size, size))
  profile.stoutEnd(-1)
  const ends = (): Vector3[] => [NECK.low, NECK.high].map(([from, to]) => middleOf(profile.slice(from, to)))
  const marked = (name: string): Vector3 | undefined => instrument.point(name)?.applyMatrix4(profile.matrix)

  // A lopsided body pulls the long axis off the neck.
  const [low, high] = ends()
  const along = high.sub(low).normalize()
  if (along.x > 0)
    profile.move(
      new Matrix4().makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(along, new Vector3(1, 0, 0))),
    )
  // A neck is set toward the face.
  const front = (marked('bridge') ?? ends()[0]).z - middleOf(profile.slice(0, 0.35)).z
  if (front < 0) profile.move(new Matrix4().makeRotationX(Math.PI))

  const neck = profile.slice(NECK.low[0], NECK.high[1])
  const bridge = marked('bridge')?.x ?? profile.box.min.x + BRIDGE * profile.length
  profile.move(new Matrix4().makeTranslation(-bridge, -middleOf(neck).y || 0, neck.isEmpty() ? 0 : -neck.max.z))

  let share: number = NECK.low[0]
  while (share > 0.3 && widthOf(profile.slice(share - STEP, share)) < SHOULDER * widthOf(neck)) share -= STEP
  const { min, max } = profile.box
  const joint = min.x + share * profile.length
  const half = Math.max(widthOf(neck) / 2, 0.01)
  const fretboard: Fretboard = {
    tail: min.x,
    pick: PICK,
    joint,
    nut: marked('nut')?.x ?? min.x + NUT * profile.length,
    neck: half,
    side: Math.max(max.y, -min.y),
    back: -min.z,
    button: [joint - 0.03, 2 * half, 0.7 * min.z],
  }
  return { fretboard, matrix: profile.matrix }
}
