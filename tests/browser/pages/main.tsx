// Scenes for the browser tests. `show(name, props)` renders one; what happens is gathered in `seen`.
import { advance, Canvas } from '@react-three/fiber'
import {
  BandGig,
  ContactShadow,
  createRenderer,
  Crowd,
  parseCube,
  Shelter,
  useBeat,
  useWorld,
  useWorldStatus,
  Weather,
  WorldStats,
  createWorld,
  GrassField,
  Interior,
  readUrlOptions,
  ScreenGrade,
  Sky,
  Terrain,
  Town,
  Trampler,
  useTick,
  World,
  WorldCanvas,
} from 'backlot'
import { Component, createRef, StrictMode, useEffect } from 'react'
import { createRoot } from 'react-dom/client'
import { makeGroove } from '../../../stories/gig/groove.js'

const seen = { ready: 0, ticks: 0, errors: [], clicks: [], progress: [], worlds: [], beats: [], mounts: 0 }
const world = createWorld({ seed: 7 })
const field = createRef()
const crowd = createRef()
const gig = createRef()
const common = { world, onReady: () => seen.ready++ }

class Boundary extends Component {
  state = { failed: false }
  static getDerivedStateFromError = () => ({ failed: true })
  componentDidCatch = (error) => seen.errors.push(error.message)
  render = () => (this.state.failed ? null : this.props.children)
}

const swapRedAndBlue = parseCube(
  'LUT_3D_SIZE 2\n' + [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `${i >> 2} ${(i >> 1) & 1} ${i & 1}`).join('\n'),
)

function Progress() {
  const progress = useWorldStatus((status) => status.progress)
  useEffect(() => void seen.progress.push(progress), [progress])
  return <p>loading</p>
}

function Paused() {
  const { clock } = useWorld()
  useEffect(() => clock.pause(), [clock])
  return null
}

function Counter() {
  useEffect(() => void seen.mounts++, [])
  useTick('end', () => seen.ticks++)
  return null
}

function Beats() {
  useBeat((event) => seen.beats.push(event))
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
  own: ({ style, ...props }) => (
    <Canvas gl={createRenderer} dpr={3} style={style}>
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
  survivor: ({ height = '100%', width = '100%', ...props }) => (
    <div style={{ width, height }}>
      <WorldCanvas
        {...common}
        fallback={<Progress />}
        onError={(error) => seen.errors.push(error.message)}
        onCreated={(state) => (window.fiber = state.get)}
        {...props}
      >
        <Sky hour={10} dayLength={1000} />
        <GrassField showRadius={15} />
        <Counter />
        <WorldStats />
      </WorldCanvas>
    </div>
  ),
  pair: ({ second }) =>
    [1, second].map(
      (seed) =>
        seed && (
          <WorldCanvas
            key={seed}
            seed={seed}
            frameloop="demand"
            style={{ width: '50%', float: 'left' }}
            onReady={(ready) => (seen.worlds[seen.ready++] = ready)}
          >
            <Sky hour={seed === 1 ? 12 : 23} />
            <Weather state={seed === 1 ? 'clear' : 'snow'} />
            <GrassField showRadius={15} />
            <ScreenGrade />
            <Paused />
          </WorldCanvas>
        ),
    ),
  everything: (props) => (
    <WorldCanvas {...common} {...readUrlOptions()} frameloop="demand" shadows="sun" {...props}>
      <Sky hour={12} />
      <Weather state="rain" intensity={0.2} />
      <Terrain distance={200} />
      <GrassField showRadius={20} />
      <Shelter />
      <mesh position={[0, 1, 0]} rotation-z={0.4} castShadow>
        <boxGeometry />
        <meshStandardMaterial color="red" />
        <ContactShadow />
      </mesh>
      <ScreenGrade
        looks={['crt', 'focus']}
        grain={0.1}
        depthOfField={{ distance: 6, blur: 2 }}
        lut={swapRedAndBlue}
        grade={(color) => color.mul(1.1)}
        look="film"
      />
    </WorldCanvas>
  ),
  town: ({ plan, ...props }) => (
    <WorldCanvas {...common} {...readUrlOptions()} onCreated={(state) => (window.fiber = state.get)} {...props}>
      <Counter />
      <Sky hour={12} clouds={0} />
      <Town plan={plan}>
        <group name="people">
          <Crowd ref={crowd} count={150} steady onClick={({ person }) => seen.clicks.push(person.id)} />
        </group>
      </Town>
    </WorldCanvas>
  ),
  gig: ({ render, ...props }) => (
    <WorldCanvas {...common} {...readUrlOptions()} render={render} frameloop="demand" quality="minimal" shadows="none">
      <Counter />
      <Beats />
      <Sky hour={23} clouds={0} />
      <BandGig ref={gig} position={[0, -3]} onError={(error) => seen.errors.push(error.message)} {...props} />
    </WorldCanvas>
  ),
  interior: ({ plan, weather, ...props }) => (
    <WorldCanvas {...common} {...readUrlOptions()} onCreated={(state) => (window.fiber = state.get)} {...props}>
      <Counter />
      <Sky hour={12} clouds={0} />
      <Weather state={weather} intensity={1} transition={0} />
      <Town plan={plan}>
        <Interior place="shop" />
      </Town>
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
  crowd,
  gig,
  makeGroove,
  advance,
  show(name, props) {
    const Scene = scenes[name] ?? (() => null)
    root.render(
      <StrictMode>
        <Boundary>
          <Scene {...props} />
        </Boundary>
      </StrictMode>,
    )
  },
})
