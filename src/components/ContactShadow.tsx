import type { ThreeElements } from '@react-three/fiber'
import { useRef, type ReactElement } from 'react'
import type { Group } from 'three/webgpu'
import { useContactShadow, type ContactShadowOptions } from '../hooks/useContactShadow.js'

export type ContactShadowProps = ContactShadowOptions & Pick<ThreeElements['group'], 'position'>

/** A soft disc of shade on the ground under its parent. All of them together take one draw. */
export function ContactShadow({ position, ...options }: ContactShadowProps): ReactElement {
  const group = useRef<Group>(null)
  useContactShadow(group, options)
  return <group ref={group} position={position} />
}
