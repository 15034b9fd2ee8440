import { Check } from '../base/check.js'
import type { Beat } from './beat.js'
import type { Platform } from './platform.js'

export const check = /* @__PURE__ */ new Check('<BandGig>')

/** What each part of a gig knows of the whole. A new seed or platform makes new parts; the rest is live. */
export interface GigContext {
  /** It differs between the gigs of one world, and between worlds. */
  readonly seed: string
  readonly platform: Platform
  /** Up to date from `ORDER.music` in `update`. */
  readonly beat: Beat
  /** Whether it is within its hours in this fixed step. */
  readonly on: boolean
  /** False while its room cannot be seen into. Nothing need be posed or drawn then. */
  readonly shown: boolean
}
