import type { Meaning } from '../../systems/retarget/meaning.js'
import type { Waiver } from '../recipe/recipe.js'
import type { RosterGroup } from '../recipe/roster.js'

export const MANIFEST = 'manifest.json'

/** No id gives this name, since an id's own file name never holds a tilde. */
export const rawNameOf = (file: string): string => file.replace(/\.glb$/, '~raw.glb')

/** With a walk or a run; with clips that move, but neither of those; with poses alone; and with no clips. */
export type AnimationMode = 'animated' | 'no-locomotion' | 'pose-only' | 'static'

export interface ManifestClip {
  name: string
  /** Seconds. */
  duration: number
  meaning: Meaning | null
  /** Whether nothing in it moves. One that means `dead` is a terminal pose. */
  pose: boolean
  motionId?: number
}

/** What is measured on a finished GLB. */
export interface ActorFacts {
  mode: AnimationMode
  /** In the file's order. */
  clips: ManifestClip[]
  humanoid: boolean
  /** From sole to crown, and round its bind pose, in the GLB's units. */
  height: number
  bounds: { min: [number, number, number]; max: [number, number, number] }
  joints: number
  triangles: number
}

/** One built GLB. */
export interface ManifestEntry extends ActorFacts {
  /** As a `Variant` has them. */
  id: string
  actor: string
  file: string
  source: 'model' | 'sidecar' | 'doll'
  /** The GLB's size and SHA-256. */
  bytes: number
  hash: string
  /** The uncompressed GLB, under `--keep-raw`. */
  raw?: string
  /** All that it was made from, by paths from the recipe. One that was looked for and missing has no hash. */
  sources: { path: string; hash: string | null }[]
  /** The cache key: it covers the sources, the options and the pipeline's version. */
  key: string
  /** The recipe's reasons. */
  poseOnly?: string
  noLocomotion?: string
  waive?: Waiver[]
  warnings: string[]
  repairs: string[]
}

/** What a recipe tells the audit about an actor. It changes no byte of a GLB. */
export type Reasons = Pick<ManifestEntry, 'poseOnly' | 'noLocomotion' | 'waive'>

export const reasonsOf = ({ poseOnly, noLocomotion, waive }: Reasons): Reasons => ({ poseOnly, noLocomotion, waive })

export interface Manifest {
  version: 1
  /** The path to the recipe from the output folder, or `null` for lone models. */
  recipe: string | null
  groups: readonly RosterGroup[]
  /** In the recipe's order. One whose latest build failed keeps its last good entry, and is in `failures` too. */
  actors: ManifestEntry[]
  failures: { id: string; problem: string }[]
}
