import { useWorldStatus } from 'backlot'
import type { ReactElement } from 'react'

export function Loading(): ReactElement {
  const progress = useWorldStatus((status) => status.progress)
  return (
    <div className="loading">
      <h1>Backlot</h1>
      <p>Building a meadow, a town and a city from one seed</p>
      <progress aria-label="Loading" value={progress} />
    </div>
  )
}
