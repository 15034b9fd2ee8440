import { useTick } from 'backlot'
import { useState } from 'react'

/** Metres within which a lantern catches. */
const REACH = 2

/** Which lanterns are lit. Each catches as the walker comes near, and stays lit. */
export function useLanterns(
  lanterns: readonly (readonly [number, number])[],
  walker: () => { x: number; z: number } | undefined,
): boolean[] {
  const [lit, setLit] = useState(() => lanterns.map(() => false))
  useTick('update', () => {
    const at = walker()
    if (!at) return
    const near = lanterns.findIndex(([x, z], i) => !lit[i] && Math.hypot(x - at.x, z - at.z) < REACH)
    if (near >= 0) setLit(lit.with(near, true))
  })
  return lit
}
