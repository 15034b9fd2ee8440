// The city under a night sky, on a paused clock.
import { createWorld, Megacity, readUrlOptions, Sky, WorldCanvas } from 'backlot'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'

const world = createWorld({ seed: 7 })
world.clock.pause()
Object.assign(window, { world })

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <WorldCanvas
      world={world}
      {...readUrlOptions()}
      quality="minimal"
      frameloop="demand"
      camera={{ position: [0, 130, 420], rotation: [0, 0, 0], fov: 60, far: 3000 }}
    >
      <Sky hour={0} />
      <Megacity />
    </WorldCanvas>
  </StrictMode>,
)
