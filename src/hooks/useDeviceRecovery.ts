import { useStore, useThree } from '@react-three/fiber'
import { useEffect, useState } from 'react'
import type { WebGPURenderer } from 'three/webgpu'
import { BacklotError, report, type ErrorHandler } from '../systems/base/errors.js'
import { Recovery, watchForLoss } from '../systems/renderer/recovery.js'
import type { WorldHandle } from '../systems/world/world.js'
import { useLatest } from './useLatest.js'

/** Gives the Canvas a new renderer when its GPU is lost. The React tree, the camera and the world all stay. */
export function useDeviceRecovery(world: WorldHandle, onError: ErrorHandler | undefined): void {
  const store = useStore()
  const renderer = useThree((state) => state.gl) as unknown as WebGPURenderer
  const [recovery] = useState(() => new Recovery())
  const latest = useLatest({ world, onError })

  useEffect(() => {
    if (!renderer.isWebGPURenderer) return
    let mounted = true
    const recover = async (reason: string): Promise<void> => {
      report(latest.current.onError, new BacklotError('<World>', `the GPU was lost (${reason}).`))
      const outcome = await recovery.replace(renderer).catch((error: Error) => error)
      if (outcome instanceof Error) {
        if (!mounted) return
        latest.current.world.status.setState({ ready: false, error: outcome })
        report(latest.current.onError, outcome)
      } else if (!mounted) await outcome.dispose()
      else {
        const { size, viewport } = store.getState()
        outcome.setDrawingBufferSize(size.width, size.height, viewport.dpr)
        store.setState({ gl: outcome as never })
      }
    }
    const stop = watchForLoss(renderer, (reason) => void recover(reason))
    return () => {
      mounted = false
      stop()
    }
  }, [renderer, store, recovery, latest])
}
