import { useStore } from '@react-three/fiber'
import { useEffect } from 'react'

/** Holds the canvas's pixel ratio at or under a cap, and gives back what the Canvas asked for when the cap lifts. */
export function usePixelRatioCap(cap: number): void {
  const store = useStore()
  useEffect(() => {
    let asked: number | null = null
    // A Canvas sets its own ratio again whenever it renders, so this has to keep watch.
    const enforce = (): void => {
      const { viewport, setDpr } = store.getState()
      if (viewport.dpr < cap) asked = null
      if (viewport.dpr <= cap) return
      asked = viewport.dpr
      setDpr(cap)
    }
    enforce()
    const stop = store.subscribe(enforce)
    return () => {
      stop()
      if (asked !== null) store.getState().setDpr(asked)
    }
  }, [store, cap])
}
