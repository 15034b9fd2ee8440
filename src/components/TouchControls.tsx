import { useEffect } from 'react'
import { useLatest } from '../hooks/useLatest.js'
import { useWorldFor } from '../hooks/useWorld.js'
import { resolveTouchOptions, type TouchOptions } from '../systems/touch/options.js'
import { showTouchControls } from '../systems/touch/showTouchControls.js'

export interface TouchControlsProps extends TouchOptions {
  /** @internal Stands down while other touch controls are mounted. */
  fallback?: boolean
}

/** A floating stick, drag to look and buttons, over the canvas. It works in or beside the canvas. */
export function TouchControls(props: TouchControlsProps): null {
  const { fallback = false, ...options } = props
  const world = useWorldFor('<TouchControls>')
  const settings = resolveTouchOptions(options)
  const latest = useLatest(settings)
  const key = JSON.stringify(settings)
  useEffect(
    () => world.whileCurrent(() => showTouchControls(world, latest.current, fallback)),
    [world, latest, key, fallback],
  )
  return null
}
