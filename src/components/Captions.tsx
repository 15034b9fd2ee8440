import { useEffect, useRef } from 'react'
import { useLatest } from '../hooks/useLatest.js'
import { useWorldFor } from '../hooks/useWorld.js'
import { CaptionsOverlay } from '../systems/captions/captions.js'
import { resolveCaptions, type CaptionsOptions } from '../systems/captions/options.js'

export type CaptionsProps = CaptionsOptions

/** Radio talk over the canvas, typed in step with the world's events, and a live region. It works in or beside the canvas. */
export function Captions(props: CaptionsProps): null {
  const world = useWorldFor('<Captions>')
  resolveCaptions(props)
  const latest = useLatest(props)
  const overlay = useRef<CaptionsOverlay>(null)
  useEffect(() => {
    const made = (overlay.current = new CaptionsOverlay(world, latest.current))
    return () => made.dispose()
  }, [world, latest])
  useEffect(() => overlay.current?.set(props), [props])
  return null
}
