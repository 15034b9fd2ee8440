import { Suspense, useEffect, useLayoutEffect, type ReactElement, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { StageContext, WorldContext } from '../hooks/contexts.js'
import { useDeviceRecovery } from '../hooks/useDeviceRecovery.js'
import { useFiberDriver } from '../hooks/useFiberDriver.js'
import { useFiberStage } from '../hooks/useFiberStage.js'
import { useOnReady } from '../hooks/useOnReady.js'
import { usePixelRatioCap } from '../hooks/usePixelRatioCap.js'
import { useResolvedWorld } from '../hooks/useResolvedWorld.js'
import { useWorldSettings } from '../hooks/useWorldSettings.js'
import { QUALITY_PRESETS, SOFTWARE_PIXELS, type Quality } from '../systems/renderer/quality.js'
import type { Antialias } from '../systems/stage/output.js'
import type { Stage } from '../systems/stage/stage.js'
import type { ShadowKind } from '../systems/stage/sunShadow.js'
import type { FocusTarget } from '../systems/world/scope.js'
import type { Seed, WorldHandle } from '../systems/world/world.js'

export interface WorldProps {
  /** From `createWorld`. Default: that of a `<WorldProvider>` above, else a new one. Rebuilds. */
  world?: WorldHandle
  /** The seed of a new world. Default 1. Rebuilds. */
  seed?: Seed
  /** Default: tuned to the frame rate, from `'high'` down, or `'minimal'` on a software adapter. Live. */
  quality?: Quality
  /** Default: `'msaa'` from `medium` up, else `'none'`. Read on mounting. */
  antialias?: Antialias
  /** `'sun'` adds a shadow map to the contact discs. Default: `'sun'` from `high` up, else `'contact'`. Read on mounting. */
  shadows?: ShadowKind
  /** Leaves out whatever flashes or jolts. Default: the system's `prefers-reduced-motion`. Live. */
  calm?: boolean
  /** Pins the level of threat, from 0 to 1. Default: the threat store decides. Live. */
  threat?: number
  /** What streaming follows: an object, a ref to one, or a point in metres. Default: the camera. Live. */
  focus?: FocusTarget | null
  /** With false, drawing is left to you, in `useTick('render', …)`. Default true. Rebuilds. */
  render?: boolean
  /** Called once all that is mounted has loaded, compiled and been drawn. */
  onReady?: (world: WorldHandle) => void
  /** Told when the GPU is lost, and again if it does not come back. Default: `console.error`. */
  onError?: (error: Error) => void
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
  shadows,
  calm,
  threat,
  focus = null,
  render = true,
  onReady,
  onError,
  children,
}: WorldProps): ReactElement {
  const world = useResolvedWorld(passed, seed)
  const stage = useFiberStage({ world, quality, render, antialias, shadows })
  useFiberDriver(world)
  useDeviceRecovery(world, onError)
  useWorldSettings(world, calm, threat)

  const inUse = useStore(world.status, (status) => status.quality)
  const pinned = useStore(world.settings, (settings) => settings.pinnedQuality)
  usePixelRatioCap(
    inUse ? QUALITY_PRESETS[inUse].maxPixelRatio : Infinity,
    stage?.device?.maxTextureSize ?? Infinity,
    stage?.device?.software && !(pinned ?? quality) ? SOFTWARE_PIXELS : Infinity,
  )
  useLayoutEffect(() => {
    world.scope.focus.follow(focus)
    world.invalidate()
  }, [world, focus])

  useOnReady(world, onReady, onError)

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
