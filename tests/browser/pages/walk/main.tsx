import {
  createWorld,
  GrassField,
  Player,
  Sky,
  Terrain,
  useInput,
  useWorldStatus,
  WorldCanvas,
  WorldProvider,
} from 'backlot'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'

const world = createWorld({ seed: 7 })

function Status() {
  return (
    <p role="status" data-ready={useWorldStatus((status) => status.ready)}>
      {useInput((input) => input.device)}
    </p>
  )
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <WorldProvider world={world}>
      <WorldCanvas>
        <Sky />
        <Terrain />
        <GrassField />
        <Player seed={12} position={[-0.8, 2.6]} />
      </WorldCanvas>
      <Status />
    </WorldProvider>
  </StrictMode>,
)
