import { useEffect, useMemo } from 'react'

/** A geometry or material that is freed on unmounting. three uploads either again if StrictMode goes on using it. */
export function useMade<T extends { dispose(): void }>(create: () => T): T {
  const made = useMemo(() => create(), [create])
  useEffect(() => () => made.dispose(), [made])
  return made
}
