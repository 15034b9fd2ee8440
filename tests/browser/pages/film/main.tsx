// A film that is stepped by hand, with a label on something to click. What happens is gathered in `seen`.
import { Html } from '@react-three/drei'
import { advance } from '@react-three/fiber'
import {
  createWorld,
  Film,
  FlightDirector,
  FlightPath,
  GrassField,
  Location,
  Megacity,
  readUrlOptions,
  ScreenGrade,
  Sky,
  Terrain,
  WorldCanvas,
} from 'backlot'
import { createRef, StrictMode } from 'react'
import { createRoot } from 'react-dom/client'

const seen = { clicks: 0, arrivals: [], errors: [] }
const [world, film, director] = [createWorld({ seed: 7 }), createRef(), createRef()]
let time = 0

/** Draws the last of some frames, and waits until the GPU has. */
async function step(frames, delta) {
  for (let i = 1; i <= frames; i++) {
    world.stage.draw = i === frames
    advance((time += delta))
  }
  await new Promise(requestAnimationFrame)
  await world.stage.renderer.backend.device?.queue.onSubmittedWorkDone()
}
Object.assign(window, { seen, world, film, director, step })

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <WorldCanvas
      world={world}
      {...readUrlOptions()}
      frameloop="never"
      camera={{ far: 1000 }}
      onError={(error) => seen.errors.push(error.message)}
    >
      <Film ref={film} itinerary={false} onArrive={(name) => seen.arrivals.push(name)}>
        <Location name="meadow" camera={{ position: [0, 2, 8], target: [0, 2, 0] }}>
          <Sky hour={12} />
          <Terrain heightAt={() => 0} distance={400} />
          <GrassField showRadius={20} />
          <mesh position={[2, 3, 0]} onClick={() => seen.clicks++}>
            <sphereGeometry args={[0.5]} />
            <meshBasicMaterial color="red" fog={false} />
            <Html center style={{ pointerEvents: 'none' }} wrapperClass="label">
              <div id="label" style={{ width: 2, height: 2 }} />
            </Html>
          </mesh>
        </Location>
        <Location name="city">
          <Sky hour={0} />
          <Megacity />
          <FlightPath />
        </Location>
      </Film>
      <FlightDirector ref={director} />
      <ScreenGrade />
    </WorldCanvas>
  </StrictMode>,
)
