import type { Mark } from '../base/frame.js'

export const ROLES = ['singer', 'guitar', 'bass', 'drums'] as const

export type Role = (typeof ROLES)[number]

/** Metres across that a standing player needs, and that they take where there is room. */
const FRONT = { least: 1.4, most: 2.6, back: 0.75 } as const
/** Metres that a kit takes: to each side of its stool, before it, and behind it. */
export const KIT = { side: 0.95, before: 1.25, behind: 0.45 } as const
/** Metres from the front edge to a stool: the least, and the most on a deep stage. */
const STOOL = { least: 2.6, most: 4 } as const

const countOf = (roles: readonly Role[]): { drummers: number; standing: number } => {
  const drummers = roles.filter((role) => role === 'drums').length
  return { drummers, standing: roles.length - drummers }
}

/** The least stage that a line-up fits on, in metres. */
export function spaceFor(roles: readonly Role[]): { width: number; depth: number } {
  const { drummers, standing } = countOf(roles)
  return {
    width: Math.max(standing * FRONT.least, drummers * 2 * KIT.side),
    depth: drummers > 0 ? STOOL.least + KIT.behind : 2.2,
  }
}

/** Where each player stands or sits, in a platform's frame: singers in the middle of the front row, and drummers behind. */
export function stagePlot(roles: readonly Role[], width: number, depth: number): Mark[] {
  const { drummers, standing } = countOf(roles)
  const indices = (role: Role): number[] => roles.flatMap((other, i) => (other === role ? [i] : []))
  const strings = [...indices('guitar'), ...indices('bass')]
  const half = Math.ceil(strings.length / 2)
  const row = [...strings.slice(0, half), ...indices('singer'), ...strings.slice(half)]
  const apart = Math.min(width / Math.max(standing, 1), FRONT.most)
  const stool = Math.min(depth - KIT.behind, STOOL.most)
  return roles.map((role, i) => {
    if (role === 'drums')
      return { x: (indices(role).indexOf(i) - (drummers - 1) / 2) * 2 * KIT.side, z: stool, heading: 0 }
    const x = (row.indexOf(i) - (standing - 1) / 2) * apart
    return { x, z: FRONT.back + (role === 'singer' ? 0 : 0.08 * apart), heading: 0 }
  })
}
