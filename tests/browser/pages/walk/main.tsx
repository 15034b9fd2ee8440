import {
  createWorld,
  GrassField,
  Player,
  readUrlOptions,
  ScreenGrade,
  Sky,
  Terrain,
  useInput,
  useWorldStatus,
  Weather,
  WorldCanvas,
  WorldProvider,
  WorldStats,
  type Look,
} from 'backlot'
import { StrictMode, useState, type ReactElement } from 'react'
import { createRoot } from 'react-dom/client'
import { LOOKS } from './choices.js'

import { Panel } from './Panel.js'
import { Rocks } from './Rocks.js'
import { RollingBall } from './RollingBall.js'
import { Trees } from './Trees.js'
import { UrlEvent } from './UrlEvent.js'

const { seed = 7, ...options } = readUrlOptions()
const world = createWorld({ seed })

const HINTS = {
  keyboard: 'WASD to move, Shift to sprint, Space to jump, click or drag to look',
  gamepad: 'left stick to move, right stick to look, A to jump',
  touch: 'left thumb to move, right thumb to look',
}

function Loading(): ReactElement {
  return <progress aria-label="Growing the meadow" value={useWorldStatus((status) => status.progress)} />
}

function Caption(): ReactElement {
  const { ready, backend, quality } = useWorldStatus()
  const device = useInput((input) => input.device)
  const running = `${backend === 'webgpu' ? 'WebGPU' : 'WebGL2'} · ${quality} · seed ${world.seed} · ${HINTS[device]}`
  return (
    <p role="status" data-ready={ready}>
      <b>Backlot</b> {ready && running}
    </p>
  )
}

function App(): ReactElement {
  const [hour, setHour] = useState(17)
  const [look, setLook] = useState<Look>('film')
  return (
    <WorldProvider world={world}>
      <WorldCanvas {...options} fallback={<Loading />}>
        <Sky hour={hour} />
        <Weather transition={4} />
        <Terrain />
        <GrassField flowers />
        <ScreenGrade look={look} looks={LOOKS} />
        <Trees />
        <Rocks />
        <RollingBall />
        <Player seed={12} position={[-0.8, 2.6]} />
      </WorldCanvas>
      <Panel hour={hour} look={look} onHour={setHour} onLook={setLook} />
      <Caption />
      <UrlEvent />
      {new URLSearchParams(location.search).has('stats') && <WorldStats />}
    </WorldProvider>
  )
}

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
)
