import { Vector3 } from 'three/webgpu'
import { isLifeless, type ClipLibrary, type Entry } from '../../animator/library.js'
import type { Reel } from '../../animator/reel.js'
import { Repertoire } from '../../animator/repertoire.js'
import type { ErrorHandler } from '../../base/errors.js'
import type { Work } from '../../base/work.js'
import { makeCastClip } from '../../cast/castRig.js'
import { stemOf } from '../../retarget/describe.js'
import { ownName } from '../../retarget/meaning.js'
import { SIDES } from '../../rig/humanoid.js'
import { FIGURE_CLIPS, type FigureClip } from '../poses.js'
import { playsOnce } from './castMotion.js'
import type { Mannequin } from './mannequin.js'

/** A clip of a figure, and what plays it. */
export interface Part {
  readonly name: string
  readonly reel: Reel
  readonly loops: boolean
}

/** In lengths of the lower leg: how high the hip joints are while they are on a chair, not on the floor or standing. */
const ON_A_CHAIR = { least: 0.8, most: 1.15 } as const
const CHECKS = [0, 0.25, 0.5, 0.75, 1] as const

const nameOf = ({ name, source }: Entry): string => ownName(name) || stemOf(source)

/** The names of the clips that were given, but for those that a figure has anyway. */
export function furtherNames(library: ClipLibrary): string[] {
  const names = new Set(library.entries.filter(({ tier }) => tier === 'given').map(nameOf))
  return [...names].filter((name) => !(FIGURE_CLIPS as readonly string[]).includes(name))
}

/** The point between the hip joints, as a mannequin is posed now. */
export function pelvisOf(mannequin: Mannequin): Vector3 {
  const [left, right] = SIDES.map((side) => mannequin.worldOf(mannequin.rig.bones[`${side}UpperLeg`]!))
  return new Vector3().setFromMatrixPosition(left).lerp(new Vector3().setFromMatrixPosition(right), 0.5)
}

function staysOnAChair(mannequin: Mannequin, reel: Reel): boolean {
  mannequin.rest()
  const knee = new Vector3().setFromMatrixPosition(mannequin.worldOf(mannequin.rig.bones.leftLowerLeg!)).y
  return CHECKS.every((share) => {
    mannequin.strike(reel, share * reel.length)
    const height = pelvisOf(mannequin).y / knee
    return height > ON_A_CHAIR.least && height < ON_A_CHAIR.most
  })
}

/** Best first, and last the built-in one. The dances take the user's, in order. */
function candidatesFor(name: FigureClip, library: ClipLibrary): Entry[] {
  const isUsers = ({ tier }: Entry): boolean => tier !== 'built-in'
  const dance = /^dance(\d)$/.exec(name)
  const dances = dance ? library.find('dance').filter(isUsers) : []
  return [
    ...library.find(name).filter(isUsers),
    ...dances.slice(Number(dance?.[1]) - 1, Number(dance?.[1])),
    ...library.entries.filter((entry) => !isUsers(entry) && entry.name === name),
  ]
}

/** What plays each of `FIGURE_CLIPS` and then each further name. One that cannot be played is reported, and stands. */
export function* castParts(
  mannequin: Mannequin,
  library: ClipLibrary,
  further: readonly string[],
  onError: ErrorHandler,
): Work<Part[]> {
  const repertoire = new Repertoire(mannequin.pose, library, {}, onError)
  const parts: Part[] = []
  for (const name of FIGURE_CLIPS)
    for (const entry of candidatesFor(name, library)) {
      if (entry.tier === 'built-in') yield* makeCastClip(name)
      mannequin.rest()
      const reel = yield* repertoire.prepare(entry)
      yield
      const suits = reel?.bound.skeletal && (name !== 'sit' || staysOnAChair(mannequin, reel))
      if (!suits && entry.tier !== 'built-in') continue
      parts.push({ name, reel: reel!, loops: !playsOnce(name) })
      break
    }
  for (const name of further) {
    const entry = library.entries.find((other) => other.tier === 'given' && nameOf(other) === name)
    mannequin.rest()
    const reel = entry && (yield* repertoire.prepare(entry))
    parts.push({ name, reel: reel ?? parts[0].reel, loops: !(reel && isLifeless(entry)) })
    yield
  }
  return parts
}
