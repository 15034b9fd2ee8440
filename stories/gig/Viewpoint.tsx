import { OrbitControls } from '@react-three/drei'
import { useThree } from '@react-three/fiber'
import { useTick, type GigHandle } from 'backlot'
import { useRef, useState, type ReactElement, type RefObject } from 'react'
import { Vector3 } from 'three/webgpu'

type Triple = readonly [x: number, y: number, z: number]

export interface View {
  /** Whose frame the points are in: the stage's, or the door's. The audience and the street are toward −Z. */
  of: 'stage' | 'door'
  from: Triple
  to: Triple
}

const UP = new Vector3(0, 1, 0)

/** Puts the camera by a gig, wherever that has found its venue, and lets it orbit. */
export function Viewpoint({ gig, view }: { gig: RefObject<GigHandle | null>; view: View }): ReactElement | null {
  const camera = useThree((state) => state.camera)
  const [target, setTarget] = useState<Vector3 | null>(null)
  const placed = useRef('')
  useTick('update', () => {
    const platform = gig.current?.platform
    const frame = view.of === 'door' ? platform?.room?.frame : platform?.frame
    const key = JSON.stringify([frame, view])
    if (!frame || key === placed.current) return
    placed.current = key
    const inWorld = (point: Triple): Vector3 => new Vector3(...point).applyAxisAngle(UP, frame.heading).add(frame)
    camera.position.copy(inWorld(view.from))
    camera.lookAt(inWorld(view.to))
    setTarget(inWorld(view.to))
  })
  return target && <OrbitControls makeDefault target={target} minDistance={1} maxDistance={200} />
}
