import { Trampler, useTick, useWorld } from 'backlot'
import { useEffect, useRef, type ReactElement } from 'react'
import type { Group } from 'three/webgpu'

/** Tramplers that circle the origin at a walk, spread over 35 m. */
export function Herd({ count }: { count: number }): ReactElement {
  const { clock, scope } = useWorld()
  const herd = useRef<Group>(null)
  useEffect(() => {
    herd.current?.children.forEach((member, i) => {
      const radius = 35 * Math.sqrt((i + 0.5) / Math.max(count, 100))
      const [x, z] = [Math.cos(i * 2.4) * radius, Math.sin(i * 2.4) * radius]
      member.position.set(x, scope.ground.heightAt(x, z), z)
    })
  }, [count, scope])
  // Turning the parent moves them all, so the benchmark's own work does not grow with the count.
  useTick('update', () => herd.current?.rotation.set(0, clock.time * 0.06, 0))
  return (
    <group ref={herd}>
      {Array.from({ length: count }, (_, i) => (
        <Trampler key={i} />
      ))}
    </group>
  )
}
