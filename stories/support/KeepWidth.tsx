import { useThree } from '@react-three/fiber'
import { useEffect } from 'react'

/** Zooms out on a canvas narrower than this width over height, so that the sides of the view are not cut off. */
export function KeepWidth({ aspect }: { aspect: number }): null {
  const get = useThree((state) => state.get)
  const zoom = useThree(({ size }) => Math.min(size.width / size.height / aspect, 1) || 1)
  useEffect(() => {
    const setZoom = (zoom: number): void => Object.assign(get().camera, { zoom }).updateProjectionMatrix()
    setZoom(zoom)
    return () => setZoom(1)
  }, [get, zoom])
  return null
}
