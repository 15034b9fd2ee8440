import type { ThreeElements } from '@react-three/fiber'
import { useImperativeHandle, useRef, useState, type ReactElement, type Ref } from 'react'
import type { Group } from 'three/webgpu'
import { AnimatorContext } from '../hooks/contexts.js'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { ActorSystem } from '../systems/actor/actor.js'
import { splitActorOptions, type ActorOptions } from '../systems/actor/options.js'
import { Animator } from '../systems/animator/animator.js'

export interface ActorHandle {
  /** The group that takes its `position` and `rotation`. Move this. */
  readonly object: Group
  readonly animator: Animator
}

export type ActorProps = ActorOptions &
  Omit<ThreeElements['group'], 'ref' | keyof ActorOptions> & {
    ref?: Ref<ActorHandle>
    /** @internal The component that the user wrote, which errors name. */
    owner?: string
  }

/** A character: any humanoid file or a built-in person, playing clips of any rig. It faces its local −Z. */
export function Actor(all: ActorProps): ReactElement {
  const { ref, owner = '<Actor>', children, ...props } = all
  const stage = useStage(owner)
  const [animator] = useState(() => new Animator(owner))
  const companion = useRef<Group>(null)
  const [options, groupProps] = splitActorOptions(props)
  const { anchor } = useFeature(stage, ActorSystem, { ...options, animator, companion })

  useImperativeHandle(ref, () => ({ object: anchor.current!, animator }), [anchor, animator])
  return (
    <group ref={anchor} {...groupProps}>
      <group ref={companion}>
        <AnimatorContext value={animator}>{children}</AnimatorContext>
      </group>
    </group>
  )
}
