import { useMemo, useRef, useState, type ReactElement, type ReactNode, type Ref } from 'react'
import type { Group } from 'three/webgpu'
import { InteriorContext, type InteriorLink } from '../hooks/contexts.js'
import { useFeature } from '../hooks/useFeature.js'
import { useFeatureRef } from '../hooks/useFeatureRef.js'
import { useStage } from '../hooks/useStage.js'
import { InteriorSystem, type InteriorSystemOptions } from '../systems/interior/interior.js'
import { interiorKey, type InteriorOptions } from '../systems/interior/options.js'
import type { Room } from '../systems/world/room.js'

export type InteriorHandle = Pick<InteriorSystem, 'place' | 'rooms' | 'playerRoom' | 'people'>

export interface InteriorProps extends InteriorOptions {
  /**
   * With `marks` they are your room, in its frame; else they are in world space. A `<Player>` or a `<BandGig>` always is.
   * A function is given the room's measures, once it has one.
   */
  children?: ReactNode | ((room: Room) => ReactNode)
  ref?: Ref<InteriorHandle>
}

/** A shop, café or pub to walk into: one place of a `<Town>`, the nearest few, or a room by itself. */
export function Interior({ children, ref, ...options }: InteriorProps): ReactElement {
  const furniture = useRef<Group>(null)
  const system = useRef<InteriorHandle>(null)
  const [room, setRoom] = useState<Room | null>(null)
  const framed = options.marks !== undefined
  const link = useMemo<InteriorLink>(() => ({ framed, roomId: () => system.current?.place ?? null }), [framed])
  const content = typeof children === 'function' ? room && children(room) : children
  return (
    <>
      <Furnished
        key={interiorKey(options)}
        {...options}
        furniture={furniture}
        onRoom={setRoom}
        system={system}
        ref={ref}
      />
      <InteriorContext value={link}>{framed ? <group ref={furniture}>{content}</group> : content}</InteriorContext>
    </>
  )
}

interface FurnishedProps extends InteriorSystemOptions {
  system: Ref<InteriorHandle>
  ref: Ref<InteriorHandle> | undefined
}

/** A component of its own, so that the room is there when the effects of its children run. */
function Furnished({ system, ref, ...options }: FurnishedProps): ReactElement {
  const stage = useStage('<Interior>')
  const { anchor, feature } = useFeature(stage, InteriorSystem, options)
  useFeatureRef(system, feature, stage)
  useFeatureRef(ref, feature, stage)
  return <group ref={anchor} />
}
