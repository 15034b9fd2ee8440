import { useImperativeHandle, type ReactElement, type Ref } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { BacklotError } from '../systems/base/errors.js'
import type { Region } from '../systems/base/region.js'
import { GrassSystem, type GrassStats } from '../systems/grass/grass.js'
import type { GrassOptions } from '../systems/grass/options.js'
import { layoutKey } from '../systems/grass/settings.js'

export interface GrassFieldHandle {
  /** Grows a region, or the whole field, again from fresh samples. The old grass stands until the new is ready. */
  invalidate(region?: Region): void
  /** Counts for the last frame. On WebGPU they are read back from the GPU, so do not call it in every frame. */
  stats(): Promise<GrassStats>
}

export interface GrassFieldProps extends GrassOptions {
  ref?: Ref<GrassFieldHandle>
}

const OWNER = '<GrassField>'

/** Grass that streams round the focus, sways in the world's wind and lies down under tramplers. */
export function GrassField({ ref, ...options }: GrassFieldProps): ReactElement {
  const stage = useStage(OWNER)
  const { anchor, feature } = useFeature(stage, GrassSystem, options, layoutKey(options))

  useImperativeHandle(
    ref,
    () => ({
      invalidate: (region) => feature.current?.invalidate(region),
      stats: () =>
        feature.current?.stats() ??
        Promise.reject(new BacklotError(OWNER, 'stats needs a mounted field. Wait for onReady.')),
    }),
    [feature],
  )
  return <group ref={anchor} />
}
