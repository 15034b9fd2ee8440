import { Canvas, type CanvasProps } from '@react-three/fiber'
import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import { useResolvedWorld } from '../hooks/useResolvedWorld.js'
import { createRenderer, type RendererOptions } from '../systems/renderer/createRenderer.js'
import { QUALITY_PRESETS } from '../systems/renderer/quality.js'
import { World, type WorldProps } from './World.js'

export interface WorldCanvasProps extends WorldProps, Omit<CanvasProps, 'gl' | 'children'> {
  /** `'auto'` takes WebGPU where there is an adapter, else WebGL2. Default `'auto'`. Rebuilds. */
  backend?: RendererOptions['backend']
}

/** Standing in the field and looking a little down, with a far plane past the terrain's edge. */
const CAMERA = { fov: 50, near: 0.1, far: 3000 } as const
const POSE = { position: [0, 1.6, 6], rotation: [-0.09, 0, 0] } as const

/** fiber's `<Canvas>` with our renderer and a `<World>` in it. Props of either go to the right one. */
export function WorldCanvas({
  world: passed,
  seed,
  quality,
  antialias,
  focus,
  render,
  onReady,
  backend,
  camera,
  dpr,
  children,
  ...canvas
}: WorldCanvasProps): ReactElement {
  const world = useResolvedWorld(passed, seed)
  const inUse = useStore(world.status, (status) => status.quality)
  const ownCamera = camera && 'isCamera' in camera
  // fiber aims a camera at the origin unless it is given a rotation, and a camera that the user placed should keep that.
  const pose = camera?.position ? null : POSE

  return (
    <Canvas
      {...canvas}
      key={backend}
      gl={(defaults) => createRenderer({ ...defaults, backend })}
      camera={ownCamera ? camera : ({ ...CAMERA, ...pose, ...camera } as CanvasProps['camera'])}
      dpr={dpr ?? [1, inUse ? QUALITY_PRESETS[inUse].maxPixelRatio : 1]}
    >
      <World {...{ world, quality, antialias, focus, render, onReady }}>{children}</World>
    </Canvas>
  )
}
