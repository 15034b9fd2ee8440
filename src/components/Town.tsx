import { useMemo, type ReactElement, type ReactNode } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { townKey, type TownOptions } from '../systems/town/options.js'
import { TownSystem } from '../systems/town/town.js'

export interface TownProps extends TownOptions {
  children?: ReactNode
}

/** Streets, buildings and parks from a plan. It levels the ground, and a crowd in the same world walks it. */
export function Town({ children, ...options }: TownProps): ReactElement {
  return (
    <>
      <Built {...options} />
      {children}
    </>
  )
}

/** A component of its own, so that the town is there when the effects of its children run. */
function Built(options: TownOptions): ReactElement {
  const { plan, size } = options
  const key = useMemo(() => townKey({ plan, size }), [plan, size])
  const { anchor } = useFeature(useStage('<Town>'), TownSystem, options, key)
  return <group ref={anchor} />
}
