import type { ModelSource } from '../../model/loadModel.js'
import type { BoneMap } from '../../rig/boneMap.js'
import type { Seed } from '../../world/world.js'
import { check } from '../context.js'
import { ROLES, type Role } from '../stagePlot.js'

export interface BandMember {
  role: Role
  /** A humanoid GLB, glTF, VRM or FBX: its URL, a `File`, or what a loader made of it. Default: a built-in person. */
  model?: ModelSource
  /** Overrides any part of the bones that are found in the model. */
  bones?: BoneMap
  /** Metres from sole to crown, standing, from 1 to 2.2. Default: the built-in person's, for a model too. */
  height?: number
  /** A model of the guitar, bass, kit or hand microphone. Default: a generated one. */
  instrument?: ModelSource
  /** Chooses the built-in person, as for `<Actor>`, with their instrument and manner. Default: from the gig's seed. */
  seed?: Seed
}

export type LineUp = readonly (Role | BandMember)[]

const MOST_PLAYERS = 8
const HEIGHT = { min: 1, max: 2.2 } as const
const KEYS: readonly (keyof BandMember)[] = ['role', 'model', 'bones', 'height', 'instrument', 'seed']

/** Checks a line-up, and spells each entry out. */
export function membersOf(lineUp: LineUp = ROLES): BandMember[] {
  if (!Array.isArray(lineUp) || lineUp.length < 1 || lineUp.length > MOST_PLAYERS)
    check.refuse('lineUp', lineUp, `Give 1 to ${MOST_PLAYERS} players, such as ["singer", { role: "guitar", model }].`)
  return Array.from(lineUp, (entry, i) => checkMember(`lineUp[${i}]`, entry))
}

export const rolesOf = (lineUp?: LineUp): Role[] => membersOf(lineUp).map(({ role }) => role)

function checkMember(name: string, entry: Role | BandMember): BandMember {
  if (typeof entry !== 'object' || entry === null) return { role: check.oneOf(name, entry, ROLES) }
  const { role, height, seed } = entry
  check.oneOf(`${name}.role`, role, ROLES)
  for (const key of Object.keys(entry)) check.oneOf(`a key of ${name}`, key, KEYS)
  if (height !== undefined) check.number(`${name}.height`, height, HEIGHT)
  if (seed !== undefined && typeof seed !== 'string' && !Number.isFinite(seed))
    check.refuse(`${name}.seed`, seed, 'Give a finite number or a string.')
  return entry
}
