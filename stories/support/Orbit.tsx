import { OrbitControls } from '@react-three/drei'
import { useThree } from '@react-three/fiber'
import { useGround, useTick } from 'backlot'
import type { ReactElement } from 'react'

/** Metres. */
const HEADROOM = 0.45

/** drei's OrbitControls, kept above the ground. */
export function Orbit({ target }: { target: readonly [number, number, number] }): ReactElement {
  const camera = useThree((state) => state.camera)
  const ground = useGround()
  useTick('direct', () => {
    const { x, y, z } = camera.position
    const floor = ground.heightAt(x, z) + HEADROOM
    if (y < floor) camera.position.setY(floor)
  })
  return <OrbitControls makeDefault target={[...target]} minDistance={1.5} maxDistance={400} />
}
