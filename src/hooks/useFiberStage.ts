import { useStore, useThree, type RootState } from '@react-three/fiber'
import { useEffect, useState } from 'react'
import type { WebGPURenderer } from 'three/webgpu'
import { isNullRenderer } from '../systems/renderer/nullRenderer.js'
import { Stage } from '../systems/stage/stage.js'
import type { StageOptions } from '../systems/stage/stageOptions.js'
import { useLatest } from './useLatest.js'
import { useRaise } from './useRaise.js'

/** The canvas, unless an `eventSource` has taken its pointer events. */
function inputElementOf({ gl, events }: RootState): HTMLElement | null {
  const canvas: HTMLElement | null = gl.domElement ?? null
  const passedOver = canvas?.ownerDocument?.defaultView?.getComputedStyle(canvas).pointerEvents === 'none'
  return passedOver && events.connected?.style ? events.connected : canvas
}

/** A stage on the surrounding Canvas. It is `null` until the effect that makes it has run. */
export function useFiberStage({
  world,
  quality,
  render,
  antialias,
  shadows,
}: Pick<StageOptions, 'world' | 'quality' | 'render' | 'antialias' | 'shadows'>): Stage | null {
  const store = useStore()
  const gl = useThree((state) => state.gl)
  const [stage, setStage] = useState<Stage | null>(null)
  const initial = useLatest({ quality, antialias, shadows })
  const onError = useRaise()

  useEffect(() => {
    const { scene, camera } = store.getState()
    const renderer = isNullRenderer(gl) ? null : (gl as unknown as WebGPURenderer)
    const inputElement = renderer && inputElementOf(store.getState())
    const made = new Stage({ world, renderer, scene, camera, render, onError, inputElement, ...initial.current })
    const { paced } = made
    const follow = ({ camera, frameloop }: RootState): void => {
      made.camera = camera
      made.continuous = frameloop === 'always'
      // Whoever steps by hand expects each step to be drawn.
      made.paced = paced && frameloop !== 'never'
    }
    follow(store.getState())
    const stopFollowing = store.subscribe(follow)
    made.awaitingContent = true
    // oxlint-disable-next-line react/set-state-in-effect -- it is made and freed in one effect, and the children need it
    setStage(made)
    return () => {
      stopFollowing()
      made.dispose()
    }
  }, [world, store, gl, render, initial, onError])

  const current = stage?.world === world ? stage : null
  useEffect(() => {
    if (!current?.disposed) current?.setQuality(quality)
  }, [current, quality])
  return current
}
