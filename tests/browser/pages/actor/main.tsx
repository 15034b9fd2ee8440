// Actors with no scenery, on a paused clock. `show(name)` mounts a built-in person, or the drop-in story with its panel.
import { Actor, createWorld, readUrlOptions, WorldCanvas } from 'backlot'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Bench } from '../../../../stories/retargeting/Bench.js'
import { StoryFrame } from '../../../../stories/support/StoryFrame.js'

const world = createWorld({ seed: 7 })
world.clock.pause()
Object.assign(window, { world })

const root = createRoot(document.getElementById('root'))
const show = (name) =>
  root.render(
    <StrictMode>
      <StoryFrame>
        <WorldCanvas
          world={world}
          {...readUrlOptions()}
          quality="minimal"
          frameloop="demand"
          camera={{ position: [0, 0.9, 4], rotation: [0, 0, 0], fov: 35 }}
          onCreated={(state) => (window.fiber = state.get)}
        >
          <ambientLight intensity={3} />
          {name === 'person' && <Actor seed={3} play="walk" rotation-y={Math.PI / 2} />}
          {name === 'bench' && <Bench />}
        </WorldCanvas>
      </StoryFrame>
    </StrictMode>,
  )
Object.assign(window, { show })
