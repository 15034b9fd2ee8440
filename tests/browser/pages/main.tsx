// Scenes for the browser tests. `show(name, props)` renders one; what happens is gathered in `seen`.
import { advance, Canvas } from '@react-three/fiber'
import {
  createRenderer,
  createWorld,
  GrassField,
  readUrlOptions,
  ScreenGrade,
  Sky,
  Terrain,
  Trampler,
  useTick,
  World,
  WorldCanvas,
} from 'backlot'
import { Component, createRef, StrictMode } from 'react'
import { createRoot } from 'react-dom/client'

const seen = { ready: 0, ticks: 0, errors: [], clicks: [] }
const world = createWorld({ seed: 7 })
const field = createRef()
const common = { world, onReady: () => seen.ready++ }

class Boundary extends Component {
  state = { failed: false }
  static getDerivedStateFromError = () => ({ failed: true })
  componentDidCatch = (error) => seen.errors.push(error.message)
  render = () => (this.state.failed ? null : this.props.children)
}

function Counter() {
  useTick('end', () => seen.ticks++)
  return null
}

const scenes = {
  meadow: (props) => (
    <WorldCanvas {...common} {...readUrlOptions()} {...props}>
      <Sky />
      <Terrain
        heightAt={(x, z) => Math.abs(x + z * 0.3) * 0.1}
        onClick={(event) => seen.clicks.push(event.point.toArray())}
      />
      <GrassField ref={field} flowers accept={(x, z) => Math.hypot(x - 1.5, z - 1) > 0.8} />
      <Trampler position={[-1, 0, 2]} />
      <ScreenGrade />
      <Counter />
    </WorldCanvas>
  ),
  own: (props) => (
    <Canvas gl={createRenderer} dpr={3}>
      <World {...common} {...props}>
        <Counter />
      </World>
    </Canvas>
  ),
  heightmap: (props) => (
    <WorldCanvas {...common}>
      <Terrain distance={60} onError={(error) => seen.errors.push(error.message)} {...props} />
    </WorldCanvas>
  ),
  classic: () => (
    <Canvas>
      <World />
    </Canvas>
  ),
}

const root = createRoot(document.getElementById('root'))
Object.assign(window, {
  seen,
  world,
  field,
  advance,
  show(name, props) {
    const Scene = scenes[name]
    root.render(
      <StrictMode>
        <Boundary>
          <Scene {...props} />
        </Boundary>
      </StrictMode>,
    )
  },
})
