/** A gig, as the street outside and its room see it. */
export interface Show {
  /** Whether it is within its hours in this fixed step. */
  readonly on: boolean
}
