import { useEffect } from 'react'
import { useWorldFor } from '../hooks/useWorld.js'
import { showStatsPanel, type Corner } from '../systems/stats/panel.js'

export interface WorldStatsProps {
  /** Default `'top-left'`. Live. */
  corner?: Corner
}

/** A panel over the canvas with the back end, time by phase, draws, triangles and memory. It works in or beside the canvas. */
export function WorldStats({ corner = 'top-left' }: WorldStatsProps): null {
  const world = useWorldFor('<WorldStats>')
  useEffect(() => showStatsPanel(world, corner), [world, corner])
  return null
}
