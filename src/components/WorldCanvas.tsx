import { Canvas, type CanvasProps } from '@react-three/fiber'
import { useEffect, type CSSProperties, type ReactElement, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { WorldContext } from '../hooks/contexts.js'
import { useResolvedWorld } from '../hooks/useResolvedWorld.js'
import { report } from '../systems/base/errors.js'
import { createRenderer, type RendererOptions } from '../systems/renderer/createRenderer.js'
import { QUALITY_PRESETS } from '../systems/renderer/quality.js'
import { World, type WorldProps } from './World.js'

export interface WorldCanvasProps extends WorldProps, Omit<CanvasProps, 'gl' | 'fallback' | keyof WorldProps> {
  /** `'auto'` takes WebGPU where there is an adapter, else WebGL2. Default `'auto'`. Rebuilds. */
  backend?: RendererOptions['backend']
  /** Lies over the canvas until the world is ready, and is what a server renders. It may use the world's hooks. */
  fallback?: ReactNode
  /** Shown in place of the canvas when nothing can be drawn. Default: a short message. */
  unavailable?: ReactNode
}

/** Standing in the field and looking a little down, with a far plane past the terrain's edge. */
const CAMERA = { fov: 50, near: 0.1, far: 3000 } as const
const POSE = { position: [0, 1.6, 6], rotation: [-0.09, 0, 0] } as const

const FRAME: CSSProperties = { position: 'relative', width: '100%', height: '100%', overflow: 'hidden' }
const COVER: CSSProperties = { position: 'absolute', inset: 0 }
const NOTICE: CSSProperties = {
  ...COVER,
  display: 'grid',
  placeContent: 'center',
  padding: 24,
  textAlign: 'center',
  background: '#17201a',
  color: '#eef1ea',
  font: '15px/1.5 system-ui, sans-serif',
}

/** fiber's `<Canvas>` with our renderer and a `<World>` in it. Props of either go to the right one. */
export function WorldCanvas(props: WorldCanvasProps): ReactElement {
  const {
    world: passed,
    seed,
    quality,
    antialias,
    shadows,
    calm,
    threat,
    focus,
    render,
    onReady,
    onError,
    ...rest
  } = props
  const { backend, fallback, unavailable, camera, dpr, style, className, children, ...canvas } = rest
  const world = useResolvedWorld(passed, seed)
  const inUse = useStore(world.status, (status) => status.quality)
  const ready = useStore(world.status, (status) => status.ready)
  const failed = useStore(world.status, (status) => status.error !== null)
  // Mounting again, or on another back end, is a fresh try.
  useEffect(() => () => world.status.setState({ error: null }), [world, backend])
  // fiber aims a camera at the origin unless it is given a rotation, and a camera that the user placed should keep that.
  const pose = camera?.position ? null : POSE

  const start = (defaults: RendererOptions): ReturnType<typeof createRenderer> =>
    createRenderer({ ...defaults, backend }).catch((error: Error) => {
      world.status.setState({ error })
      report(onError, error)
      // A rejection would throw from the Canvas and take the page with it. It is about to be unmounted instead.
      return new Promise(() => {})
    })

  return (
    <WorldContext value={world}>
      <div className={className} style={{ ...FRAME, ...(canvas.eventSource && { pointerEvents: 'none' }), ...style }}>
        {failed ? (
          (unavailable ?? (
            <div role="alert" style={NOTICE}>
              This scene needs WebGPU or WebGL2, and the browser cannot provide either just now. Try reloading, turning
              on hardware acceleration, or a current browser.
            </div>
          ))
        ) : (
          <Canvas
            {...canvas}
            key={backend}
            gl={start}
            camera={
              camera && 'isCamera' in camera ? camera : ({ ...CAMERA, ...pose, ...camera } as CanvasProps['camera'])
            }
            dpr={dpr ?? [1, inUse ? QUALITY_PRESETS[inUse].maxPixelRatio : 1]}
          >
            <World {...{ world, quality, antialias, shadows, calm, threat, focus, render, onReady, onError }}>
              {children}
            </World>
          </Canvas>
        )}
        {fallback && !ready && !failed && <div style={COVER}>{fallback}</div>}
      </div>
    </WorldContext>
  )
}
