import { useThree } from '@react-three/fiber'
import { useLayoutEffect } from 'react'
import type { PerspectiveCamera } from 'three/webgpu'

/** The city is drawn as far as the camera sees. */
export function Far({ metres }: { metres: number }): null {
  const get = useThree((state) => state.get)
  useLayoutEffect(() => {
    Object.assign(get().camera as PerspectiveCamera, { far: metres }).updateProjectionMatrix()
  }, [get, metres])
  return null
}
