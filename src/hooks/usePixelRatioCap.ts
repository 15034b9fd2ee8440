import { useStore } from '@react-three/fiber'
import { useEffect } from 'react'

/**
 * Holds the canvas's pixel ratio under a cap, and its size within the device's limit. It gives back what the Canvas
 * asked for when either lifts.
 */
export function usePixelRatioCap(maxRatio: number, maxPixels: number): void {
  const store = useStore()
  useEffect(() => {
    let asked = store.getState().viewport.dpr
    let given = asked
    // A Canvas sets its own ratio again whenever it renders, so this has to keep watch.
    const enforce = (): void => {
      const { viewport, size, setDpr } = store.getState()
      if (viewport.dpr !== given) asked = viewport.dpr
      given = Math.min(asked, maxRatio, maxPixels / Math.max(size.width, size.height))
      if (given !== viewport.dpr) setDpr(given)
    }
    enforce()
    const stop = store.subscribe(enforce)
    return () => {
      stop()
      if (asked !== given) store.getState().setDpr(asked)
    }
  }, [store, maxRatio, maxPixels])
}
