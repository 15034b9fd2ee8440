import { useContext, useMemo } from 'react'
import type { Object3D } from 'three/webgpu'
import { InteriorContext, StageContext } from './contexts.js'

type Attach = (parent: unknown, self: Object3D) => () => void

/** The `attach` for the group of a feature that works in world space. It lifts it out of the frame of the user's own room. */
export function useWorldSpace(): Attach | undefined {
  const scene = useContext(StageContext)?.group
  const framed = useContext(InteriorContext)?.framed
  return useMemo(() => {
    if (!scene || !framed) return undefined
    return (_, self) => {
      scene.add(self)
      return () => void self.removeFromParent()
    }
  }, [scene, framed])
}
