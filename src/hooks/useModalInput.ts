import { useEffect } from 'react'
import { inputOf } from '../systems/input/inputOf.js'
import { useWorldFor } from './useWorld.js'

/** Says that a panel has the screen. While any does, the game's input reads as idle and the pointer is free. */
export function useModalInput(open = true): void {
  const world = useWorldFor('useModalInput')
  useEffect(() => (open ? world.whileCurrent(() => inputOf(world).openModal()) : undefined), [world, open])
}
