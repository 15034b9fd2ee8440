import type { ThreeElements } from '@react-three/fiber'
import { useImperativeHandle, useRef, type ReactElement, type Ref } from 'react'
import type { Group } from 'three/webgpu'
import { useTrampler, type TramplerOptions } from '../hooks/useTrampler.js'

export type TramplerProps = TramplerOptions & Omit<ThreeElements['group'], 'ref'> & { ref?: Ref<Group> }

/** A group that presses the grass under it. Put it inside whatever moves, or move it with its children in it. */
export function Trampler({ radius, enabled, ref, ...props }: TramplerProps): ReactElement {
  const group = useRef<Group>(null)
  useImperativeHandle(ref, () => group.current!, [])
  useTrampler(group, { radius, enabled })
  return <group ref={group} {...props} />
}
