import { Actor, useGround, useTick, useWorld } from 'backlot'
import { useRef, type ReactElement, type ReactNode, type RefObject } from 'react'
import type { Group, Object3D } from 'three/webgpu'

/** Metres, and metres a second. */
const RING = 9
const PACE = 3.6

/** Someone who runs in a ring. Its child is given a point at their chest. */
export function Runner({ children }: { children: (chest: RefObject<Object3D | null>) => ReactNode }): ReactElement {
  const { clock } = useWorld()
  const ground = useGround()
  const [body, chest] = [useRef<Group>(null), useRef<Group>(null)]
  useTick('update', () => {
    const angle = (clock.time * PACE) / RING
    const [x, z] = [RING * Math.cos(angle), -RING * Math.sin(angle)]
    body.current!.position.set(x, ground.heightAt(x, z), z)
    body.current!.rotation.y = angle
  })
  return (
    <>
      <group ref={body}>
        <Actor seed={4} speed={PACE} />
        <group ref={chest} position-y={1.3} />
      </group>
      {children(chest)}
    </>
  )
}
