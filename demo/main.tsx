import {
  createWorld,
  GrassField,
  readUrlOptions,
  ScreenGrade,
  Sky,
  Terrain,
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
import { Orbit } from './Orbit.js'
import { Panel } from './Panel.js'
import { Rocks } from './Rocks.js'
import { RollingBall } from './RollingBall.js'
import { Trees } from './Trees.js'
import { UrlEvent } from './UrlEvent.js'

const { seed = 7, ...options } = readUrlOptions()
const world = createWorld({ seed })

function Loading(): ReactElement {
  return <progress aria-label="Growing the meadow" value={useWorldStatus((status) => status.progress)} />
}

function Caption(): ReactElement {
  const { ready, backend, quality } = useWorldStatus()
  const running = `${backend === 'webgpu' ? 'WebGPU' : 'WebGL2'} · ${quality} · seed ${world.seed} · drag to look round`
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
      <WorldCanvas {...options} camera={{ position: [0, 1.9, 6.5] }} fallback={<Loading />}>
        <Sky hour={hour} />
        <Weather transition={4} />
        <Terrain />
        <GrassField flowers />
        <ScreenGrade look={look} looks={LOOKS} />
        <Trees />
        <Rocks />
        <RollingBall />
        <Orbit target={[0, 1.2, -1]} />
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
