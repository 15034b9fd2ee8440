import type { ThreeElements } from '@react-three/fiber'
import { useContext, useRef, useState, type ReactElement } from 'react'
import type { Group } from 'three/webgpu'
import { AnimatorContext } from '../hooks/contexts.js'
import { useTick } from '../hooks/useTick.js'
import type { Animator } from '../systems/animator/animator.js'
import { Socket } from '../systems/animator/socket.js'
import { BacklotError } from '../systems/base/errors.js'
import type { HumanBone } from '../systems/rig/humanoid.js'
import { ORDER } from '../systems/world/phases.js'

export type AttachProps = ThreeElements['group'] & {
  /** A humanoid bone, or any node of the model by its own name. Live. */
  bone: HumanBone | (string & {})
  /** Default: that of the `<Actor>` round it. Live. */
  animator?: Animator
}

/** Carries its children on a bone. They are in metres, on the figure's own axes as they lie in a T-pose, whatever the rig. */
export function Attach({ bone, animator, ...props }: AttachProps): ReactElement {
  const enclosing = useContext(AnimatorContext)
  const source = animator ?? enclosing
  const group = useRef<Group>(null)
  const [socket] = useState(() => new Socket())
  useTick('late', () => group.current && source && socket.follow(source, bone, group.current), {
    order: ORDER.attachments,
  })
  if (!source)
    throw new BacklotError('<Attach>', 'there is no <Actor> round it. Put it inside one, or give it an animator.')
  return (
    <group ref={group} matrixAutoUpdate={false}>
      <group {...props} />
    </group>
  )
}
