import { useFrame, useStore } from '@react-three/fiber'
import { useEffect } from 'react'
import type { Phase } from '../systems/world/phases.js'
import type { WorldHandle } from '../systems/world/world.js'

/**
 * The only place that knows fiber's priorities, which run from low to high in fiber 9. drei's controls are at −1 and a
 * plain `useFrame` at 0. A host that draws for itself does so at 1 or more, which falls between `render` and `end`.
 */
const PRIORITY: Record<Phase, number> = {
  input: -50,
  conduct: -40,
  simulate: -30,
  update: -20,
  camera: -10,
  direct: 0.25,
  late: 0.5,
  render: 0.75,
  end: 1000,
}

function usePhase(world: WorldHandle, phase: Phase): void {
  useFrame((_, delta) => world.scheduler.run(phase, delta), PRIORITY[phase])
}

/** Enters each phase of a world from fiber's loop, and passes on its wish for a frame. */
export function useFiberDriver(world: WorldHandle): void {
  const store = useStore()
  useEffect(() => world.wanted.subscribe(() => store.getState().invalidate()), [world, store])

  usePhase(world, 'input')
  usePhase(world, 'conduct')
  usePhase(world, 'simulate')
  usePhase(world, 'update')
  usePhase(world, 'camera')
  usePhase(world, 'direct')
  usePhase(world, 'late')
  usePhase(world, 'render')
  usePhase(world, 'end')
}
