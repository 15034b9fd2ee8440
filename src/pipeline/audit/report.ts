import type { Meaning } from '../../systems/retarget/meaning.js'
import type { AnimationMode } from '../build/manifest.js'

export type PoseFault = 'non-finite' | 'collapsed' | 'exploded' | 'detached' | 'axis' | 'jump'

export type FindingKind =
  | PoseFault
  | 'recipe'
  | 'missing'
  | 'failed'
  | 'altered'
  | 'stale'
  | 'unreadable'
  | 'unused'
  | 'build'
  | 'manifest'
  | 'unreachable'
  | 'gap'
  | 'near-miss'
  | 'undeclared'
  | 'stale-declaration'
  | 'no-clips'
  | 'no-mesh'
  | 'stand-in'

/** One blocker or warning. */
export interface Finding {
  kind: FindingKind
  /** The id of a variant, an actor or a template, or a file's path from the folder. */
  subject: string
  clip?: string
  /** Seconds into the clip. */
  time?: number
  /** The cause and the fix, as plain text. */
  message: string
}

/** A finding, before it is given its subject and sorted into blockers and warnings. */
export interface Fault extends Omit<Finding, 'subject'> {
  blocks: boolean
}

/** What is counted in one shipped GLB. */
export interface Measured {
  mode: AnimationMode
  humanoid: boolean
  bytes: number
  joints: number
  triangles: number
  clips: number
  poses: number
  /** Clips by their meaning. */
  families: Partial<Record<Meaning | 'other', number>>
  /** Attacks, casts, wounds, deaths and dead poses, and how many of them a request for their meaning plays. */
  combat: { clips: number; reached: number }
}

export interface VariantAudit {
  id: string
  file: string
  /** Whether it has no blocker. */
  ready: boolean
  /** The templates that use it. */
  templates: string[]
  /** The recipe's reason for a pose-only or no-locomotion actor. */
  reason?: string
  /** `null` if its GLB is missing or cannot be read. */
  measured: Measured | null
}

export interface GroupAudit {
  id: string
  name?: string
  templates: number
  actors: number
  variants: number
  /** Its templates whose GLB has no blocker. */
  ready: number
}

export interface Inventory {
  groups: number
  templates: number
  actors: number
  variants: number
  /** Variants whose GLB is there and can be read, and the clips in those. */
  shipped: number
  clips: number
  /** Templates with no actor, and variants with no GLB. */
  missing: string[]
  /** Actors that no template uses, and GLBs that the recipe does not ask for. */
  unused: string[]
}

export interface AuditReport {
  version: 1
  /** Whether there is no blocker. */
  ready: boolean
  /** The path to the recipe from the folder, or `null` for lone models. */
  recipe: string | null
  inventory: Inventory
  /** How many were skinned and checked: one for each GLB, and three for each of its clips. */
  poses: number
  blockers: Finding[]
  warnings: Finding[]
  groups: GroupAudit[]
  variants: VariantAudit[]
}

export const blocker = (kind: FindingKind, message: string, clip?: string): Fault => ({
  kind,
  blocks: true,
  clip,
  message,
})

export const warning = (kind: FindingKind, message: string, clip?: string): Fault => ({
  kind,
  blocks: false,
  clip,
  message,
})
