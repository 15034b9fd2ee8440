import { useState } from 'react'

/** A stable function that hands an error from outside rendering to the nearest error boundary. */
export function useRaise(): (error: unknown) => void {
  const [raised, setRaised] = useState<{ error: unknown } | null>(null)
  const [raise] = useState(() => (error: unknown) => setRaised({ error }))
  if (raised) throw raised.error
  return raise
}
