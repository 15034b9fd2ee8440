import { createWorld, readUrlOptions, useWorldStatus, WorldCanvas, WorldProvider } from 'backlot'
import { StrictMode, type ReactElement } from 'react'
import { createRoot } from 'react-dom/client'
import { Meadow } from './Meadow.js'
import { Orbit } from './Orbit.js'

const { seed = 7, ...options } = readUrlOptions()
const world = createWorld({ seed })

function Caption(): ReactElement {
  const { ready, backend, quality } = useWorldStatus()
  const running = `${backend === 'webgpu' ? 'WebGPU' : 'WebGL2'} · ${quality} · seed ${world.seed} · drag to look round`
  return (
    <p role="status" data-ready={ready}>
      <b>Backlot</b> {ready ? running : 'growing the meadow…'}
    </p>
  )
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <WorldProvider world={world}>
      <WorldCanvas {...options} camera={{ position: [0, 1.9, 6.5] }}>
        <Meadow />
        <Orbit target={[0, 1, -1]} />
      </WorldCanvas>
      <Caption />
    </WorldProvider>
  </StrictMode>,
)
