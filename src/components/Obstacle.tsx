import type { ThreeElements } from '@react-three/fiber'
import { useEffect, useImperativeHandle, useRef, type ReactElement, type Ref } from 'react'
import type { Group } from 'three/webgpu'
import { useTick } from '../hooks/useTick.js'
import { useWorldFor } from '../hooks/useWorld.js'
import { checkObstacleOptions, ObstacleTracker, type ObstacleOptions } from '../systems/obstacle/tracker.js'
import { ORDER } from '../systems/world/phases.js'

export type ObstacleProps = ObstacleOptions & Omit<ThreeElements['group'], 'ref'> & { ref?: Ref<Group> }

/** A group that stops the player and the camera, and whose top can be stood on. It moves, turns and scales with its parents. */
export function Obstacle({ shape, size, radius, height, enabled, ref, ...props }: ObstacleProps): ReactElement {
  const { scope, clock } = useWorldFor('<Obstacle>')
  const { obstacles } = scope
  const group = useRef<Group>(null)
  const tracker = useRef<ObstacleTracker>(null)
  const options = { shape, size, radius, height, enabled }
  checkObstacleOptions(options)

  useImperativeHandle(ref, () => group.current!, [])
  useEffect(() => {
    const made = (tracker.current = new ObstacleTracker(obstacles, group.current!))
    return () => made.dispose()
  }, [obstacles])
  useEffect(() => tracker.current!.set(options))
  useTick('simulate', () => tracker.current!.follow(clock.tick), { order: ORDER.obstacles })
  return <group ref={group} {...props} />
}
