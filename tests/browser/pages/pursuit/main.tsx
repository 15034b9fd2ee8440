import { Captions, createWorld, Pursuit, readUrlOptions, Sky, WorldCanvas, WorldProvider } from 'backlot'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'

const world = createWorld({ seed: 7 })
world.clock.pause()
Object.assign(window, { world })

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <WorldProvider world={world}>
      <WorldCanvas
        {...readUrlOptions()}
        frameloop="demand"
        camera={{ position: [0, 30, 0], rotation: [0, 0, 0], fov: 60 }}
      >
        <Sky hour={15} />
        <Pursuit />
      </WorldCanvas>
      <Captions />
    </WorldProvider>
  </StrictMode>,
)
