import type { ReactElement } from 'react'

/** What tells the two figures apart: the colour of the ring under each, and of its name in the panel. */
export const ROLE_COLORS = { source: '#f0a23c', model: '#4fb3f0' } as const

export function RoleName({ of }: { of: keyof typeof ROLE_COLORS }): ReactElement {
  return (
    <b className="role" style={{ color: ROLE_COLORS[of] }}>
      {of === 'source' ? 'Source' : 'Model'}
    </b>
  )
}
