import { useThree } from '@react-three/fiber'
import { useRef, type ReactElement, type ReactNode, type Ref } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useFeatureRef } from '../hooks/useFeatureRef.js'
import { useStage } from '../hooks/useStage.js'
import { useWorldSpace } from '../hooks/useWorldSpace.js'
import { splitActorOptions, type ActorOptions } from '../systems/actor/options.js'
import type { PlayerOptions } from '../systems/player/options.js'
import { PlayerSystem } from '../systems/player/player.js'
import { Actor, type ActorHandle } from './Actor.js'
import { FollowCamera } from './FollowCamera.js'
import { TouchControls } from './TouchControls.js'

export type PlayerHandle = Pick<
  PlayerSystem,
  'position' | 'heading' | 'velocity' | 'grounded' | 'animator' | 'teleport'
>

export interface PlayerProps
  extends PlayerOptions, Omit<ActorOptions, 'speed' | 'airborne' | 'grounded' | 'rootMotion'> {
  /** Whether it brings a `<FollowCamera>`, unless you have one or default controls. Default true. Live. */
  camera?: boolean
  /** Whether it brings `<TouchControls>`, unless you have your own. Default true. Live. */
  touch?: boolean
  /** They go with the figure, as an `<Actor>`'s do. */
  children?: ReactNode
  ref?: Ref<PlayerHandle>
}

/** A third-person character for keyboard and mouse, gamepad and touch: a built-in person, or any `model`. */
export function Player({ ref, camera = true, touch = true, children, ...props }: PlayerProps): ReactElement {
  const [{ speed: _speed, ...actor }] = splitActorOptions(props)
  const stage = useStage('<Player>')
  const controlled = useThree((state) => Boolean(state.controls))
  const { present = true } = props
  const figure = useRef<ActorHandle>(null)
  const { anchor, feature } = useFeature(stage, PlayerSystem, { ...props, figure })
  useFeatureRef(ref, feature, stage)
  return (
    <group ref={anchor} attach={useWorldSpace()}>
      <Actor {...actor} ref={figure} owner="<Player>" grounded={false}>
        {children}
      </Actor>
      {present && camera && !controlled && <FollowCamera fallback />}
      {present && touch && <TouchControls fallback />}
    </group>
  )
}
