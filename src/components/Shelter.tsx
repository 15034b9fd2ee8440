import type { ThreeElements } from '@react-three/fiber'
import { useEffect, useRef, type ReactElement } from 'react'
import type { Group } from 'three/webgpu'
import { useWorldFor } from '../hooks/useWorld.js'
import { Check } from '../systems/base/check.js'

export type ShelterProps = ThreeElements['group'] & {
  /** Metres along X, Y and Z of a box centred on the group. Default `[1, 1, 1]`. Live. */
  size?: readonly [number, number, number]
}

const check = new Check('<Shelter>')

/** A box that rain, snow and splashes stay out of. It moves, turns and scales with its parents. */
export function Shelter({ size = [1, 1, 1], children, ...props }: ShelterProps): ReactElement {
  const { shelters } = useWorldFor(check.owner).scope
  const box = useRef<Group>(null)
  const [x, y, z] = check.numbers('size', size, ['x', 'y', 'z'])
  useEffect(() => {
    const object = box.current!
    shelters.add(object)
    return () => void shelters.delete(object)
  }, [shelters])
  return (
    <group {...props}>
      <group ref={box} scale={[x, y, z]} />
      {children}
    </group>
  )
}
