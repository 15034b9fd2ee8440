import { Suspense, useEffect, useLayoutEffect, type ReactElement, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { StageContext, WorldContext } from '../hooks/contexts.js'
import { useFiberDriver } from '../hooks/useFiberDriver.js'
import { useFiberStage } from '../hooks/useFiberStage.js'
import { useLatest } from '../hooks/useLatest.js'
import { usePixelRatioCap } from '../hooks/usePixelRatioCap.js'
import { useResolvedWorld } from '../hooks/useResolvedWorld.js'

import { QUALITY_PRESETS, type Quality } from '../systems/renderer/quality.js'
import type { Stage } from '../systems/stage/stage.js'
import type { FocusTarget } from '../systems/world/scope.js'
import type { Seed, WorldHandle } from '../systems/world/world.js'

export interface WorldProps {
  /** From `createWorld`. Default: that of a `<WorldProvider>` above, else a new one. Rebuilds. */
  world?: WorldHandle
  /** The seed of a new world. Default 1. Rebuilds. */
  seed?: Seed
  /** Default `'high'`, or `'minimal'` on a software adapter. Live, but for the anti-aliasing, which needs a remount. */
  quality?: Quality
  /** Overrides the quality's anti-aliasing. Read on mounting. */
  antialias?: 'msaa' | 'none'
  /** What streaming follows: an object, a ref to one, or a point in metres. Default: the camera. Live. */
  focus?: FocusTarget | null
  /** With false, drawing is left to you, in `useTick('render', …)`. Default true. Rebuilds. */
  render?: boolean
  /** Called once all that is mounted has loaded, compiled and been drawn. */
  onReady?: (world: WorldHandle) => void
  children?: ReactNode
}

/** Its effect runs after those of the children before it, and not until they have stopped suspending. */
function ContentMounted({ stage }: { stage: Stage }): null {
  useEffect(() => stage.contentMounted(), [stage])
  return null
}

/** A world inside your own `<Canvas gl={createRenderer}>`. It drives the frame and draws it. */
export function World({
  world: passed,
  seed,
  quality,
  antialias,
  focus = null,
  render = true,
  onReady,
  children,
}: WorldProps): ReactElement {
  const world = useResolvedWorld(passed, seed)
  const stage = useFiberStage({ world, quality, render, antialias })
  useFiberDriver(world)

  const inUse = useStore(world.status, (status) => status.quality)
  usePixelRatioCap(inUse ? QUALITY_PRESETS[inUse].maxPixelRatio : Infinity)
  useLayoutEffect(() => world.scope.focus.follow(focus), [world, focus])

  const latestOnReady = useLatest(onReady)
  useEffect(
    () => world.status.subscribe((status, before) => status.ready && !before.ready && latestOnReady.current?.(world)),
    [world, latestOnReady],
  )

  return (
    <WorldContext value={world}>
      {stage && (
        <StageContext value={stage}>
          <Suspense>
            {children}
            <ContentMounted stage={stage} />
          </Suspense>
        </StageContext>
      )}
    </WorldContext>
  )
}
