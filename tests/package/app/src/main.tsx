import { Canvas } from '@react-three/fiber'
import {
  createRenderer,
  GrassField,
  ScreenGrade,
  Sky,
  Terrain,
  World,
  WorldCanvas,
  type GrassFieldHandle,
} from 'backlot'
import { createRef, StrictMode } from 'react'
import { createRoot } from 'react-dom/client'

const field = createRef<GrassFieldHandle>()

async function announce(): Promise<void> {
  document.title = `grass by ${(await field.current!.stats()).path}`
}

const meadow = (
  <WorldCanvas seed={7} onReady={announce}>
    <Sky />
    <Terrain />
    <GrassField ref={field} />
    <ScreenGrade />
  </WorldCanvas>
)

const ownCanvas = (
  <Canvas gl={createRenderer} camera={{ position: [0, 2, 3] }}>
    <World seed={7} onReady={announce}>
      <GrassField ref={field} />
    </World>
  </Canvas>
)

createRoot(document.getElementById('root')!).render(<StrictMode>{location.search ? meadow : ownCanvas}</StrictMode>)
