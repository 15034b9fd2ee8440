import { Actor, useTick, type ActorHandle, type ActorProps, type Rig } from 'backlot'
import { useRef, type ReactElement } from 'react'
import { BUILT_IN } from './asset.js'
import { ROLE_COLORS } from './RoleName.js'
import type { Selection } from './selection.js'
import { useStickFigure } from './useStickFigure.js'

export interface Playback {
  footLock: boolean
  rootMotion: boolean
  slow: boolean
}

/** Metres: how far each stands from the middle, and how far from there they go before both are put back. */
const LANE = 0.85
const REACH = 1.2
/** Radians. From three quarters, both the stride and the sway show. */
const FACING = Math.PI - 0.65
const SLOW = 0.25
/** The clip is played by the name of a file that holds it alone, since its own name may be empty or shared. */
const CHOSEN = 'the chosen clip'
const FROM_THE_TOP = { loop: true, time: 0, fade: 0 } as const

/** Metres. A creature as tall as a person would be longer than the floor. */
const heightFor = ({ humanoid }: Rig): number => (humanoid ? 1.75 : 0.8)

interface PairProps extends Playback {
  selection: Selection
  /** Whether the clip can be retargeted. If not, the model stands. */
  fits: boolean
  onError(error: Error): void
}

/** The clip on its own rig and on the model, side by side and in step. */
export function Pair({ selection, fits, footLock, rootMotion, slow, onError }: PairProps): ReactElement {
  const { source, model, take } = selection
  const left = useRef<ActorHandle>(null)
  const right = useRef<ActorHandle>(null)
  const due = useRef(false)
  const sticks = useStickFigure(source.hasMesh ? null : source.rig)

  useTick('input', () => {
    const actors = [left.current, fits ? right.current : null].filter((actor) => actor !== null)
    if (due.current)
      for (const { animator, object } of actors) {
        animator.play(CHOSEN, FROM_THE_TOP)
        object.position.set(0, 0, 0)
      }
    due.current = false
    if (actors.some(({ object }) => object.position.length() > REACH))
      for (const { object } of actors) object.position.setLength(-0.99 * REACH).setY(0)
  })

  const clips = [{ name: CHOSEN, source: { ...source.rig.model, clips: [take.clip] } }]
  const common: ActorProps = {
    onError,
    rate: slow ? SLOW : 1,
    rootMotion: rootMotion ? 'extract' : 'remove',
    footIK: false,
    // They arrive apart, so both start again before the next frame.
    onLoad: () => void (due.current = true),
  }

  return (
    <>
      <group position-x={-LANE} rotation-y={FACING}>
        <Actor
          key={source.id}
          ref={left}
          {...common}
          seed={8}
          model={source.id === BUILT_IN ? undefined : (sticks ?? source.rig.model)}
          clips={clips}
          play={CHOSEN}
          height={heightFor(source.rig)}
          footLock={false}
        >
          <Ring color={ROLE_COLORS.source} />
        </Actor>
      </group>
      <group position-x={LANE} rotation-y={FACING}>
        <Actor
          key={`${model.id} ${fits}`}
          ref={right}
          {...common}
          seed={3}
          model={model.id === BUILT_IN ? undefined : model.rig.model}
          {...(fits && { clips, play: CHOSEN })}
          height={heightFor(model.rig)}
          footLock={footLock}
        >
          <Ring color={ROLE_COLORS.model} />
        </Actor>
      </group>
    </>
  )
}

function Ring({ color }: { color: string }): ReactElement {
  return (
    <mesh position-y={0.012} rotation-x={-Math.PI / 2}>
      <ringGeometry args={[0.56, 0.62, 64]} />
      <meshBasicMaterial color={color} />
    </mesh>
  )
}
