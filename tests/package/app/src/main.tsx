import { Canvas } from '@react-three/fiber'
import { createRenderer, GrassField, World, type GrassFieldHandle } from 'backlot'
import { createRef, StrictMode } from 'react'
import { createRoot } from 'react-dom/client'

const field = createRef<GrassFieldHandle>()

async function announce(): Promise<void> {
  document.title = `grass by ${(await field.current!.stats()).path}`
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Canvas gl={createRenderer} camera={{ position: [0, 2, 3] }}>
      <World seed={7} onReady={announce}>
        <GrassField ref={field} />
      </World>
    </Canvas>
  </StrictMode>,
)
