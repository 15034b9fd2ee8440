import { useStore } from '@react-three/fiber'
import { useEffect } from 'react'

/**
 * Holds the canvas's pixel ratio under a cap, and its size within the device's limit. It gives back what the Canvas
 * asked for when either lifts.
 *
 * @param maxArea The most pixels in all, unless frames are stepped by hand.
 */
export function usePixelRatioCap(maxRatio: number, maxPixels: number, maxArea: number): void {
  const store = useStore()
  useEffect(() => {
    let asked = store.getState().viewport.dpr
    let given = asked
    // A Canvas sets its own ratio again whenever it renders, so this has to keep watch.
    const enforce = (): void => {
      const { viewport, size, frameloop, setDpr } = store.getState()
      if (viewport.dpr !== given) asked = viewport.dpr
      const affordable = frameloop === 'never' ? Infinity : Math.sqrt(maxArea / (size.width * size.height))
      given = Math.min(asked, maxRatio, affordable, maxPixels / Math.max(size.width, size.height))
      if (given !== viewport.dpr) setDpr(given)
    }
    enforce()
    const stop = store.subscribe(enforce)
    return () => {
      stop()
      if (asked !== given) store.getState().setDpr(asked)
    }
  }, [store, maxRatio, maxPixels, maxArea])
}
