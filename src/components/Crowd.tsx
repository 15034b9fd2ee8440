import type { ThreeEvent } from '@react-three/fiber'
import type { ReactElement, Ref } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useFeatureRef } from '../hooks/useFeatureRef.js'
import { useStage } from '../hooks/useStage.js'
import type { CrowdHandle } from '../hooks/useCrowd.js'
import { CrowdSystem } from '../systems/crowd/crowd.js'
import type { CrowdOptions } from '../systems/crowd/options.js'
import type { Person } from '../systems/crowd/sim/types.js'

/** fiber's pointer event, with the person under the pointer. */
export type PersonEvent<E extends MouseEvent = MouseEvent> = ThreeEvent<E> & { person: Person }

export interface CrowdProps extends CrowdOptions {
  /** These are live. People are tested against the pointer only while one of them is given. */
  onClick?: (event: PersonEvent) => void
  onPointerOver?: (event: PersonEvent<PointerEvent>) => void
  onPointerOut?: (event: PersonEvent<PointerEvent>) => void
  onPointerMissed?: (event: MouseEvent) => void
  ref?: Ref<CrowdHandle>
}

/** People who go about their day: in the world's `<Town>`, along your `streets`, in an `area`, or on an open square. */
export function Crowd(props: CrowdProps): ReactElement {
  const { ref, onClick, onPointerOver, onPointerOut, onPointerMissed, ...options } = props
  const stage = useStage('<Crowd>')
  const { anchor, feature } = useFeature(stage, CrowdSystem, options)
  useFeatureRef(ref, feature, stage)
  const given = Object.entries({ onClick, onPointerOver, onPointerOut, onPointerMissed }).filter(([, call]) => call)
  return <group ref={anchor} {...Object.fromEntries(given)} />
}
