import { useDirector, useFilm, useTick } from 'backlot'
import { mountScene } from 'backlot/testing'
import { useThree } from '@react-three/fiber'
import { Quaternion, Vector3 } from 'three/webgpu'
import { onTestFinished, vi } from 'vitest'

/** A scene whose `frames` holds the camera as each frame was drawn, and whose `events` holds what was emitted. */
export async function watched(element, options = {}) {
  const seen = { frames: [], events: [] }
  function Probe() {
    const get = (seen.get = useThree((state) => state.get))
    seen.director = useDirector()
    seen.film = useFilm()
    useTick('render', (delta) => {
      const { camera } = get()
      const [position, quaternion] = [
        camera.getWorldPosition(new Vector3()),
        camera.getWorldQuaternion(new Quaternion()),
      ]
      if (delta > 0) seen.frames.push({ position, quaternion, fov: camera.fov, delta, owned: seen.director.ownsCamera })
    })
    return null
  }
  const wrap = (content) => (
    <>
      {content}
      <Probe />
    </>
  )
  const scene = await mountScene(wrap(element), { seed: 7, strict: true, ...options })
  onTestFinished(() => scene.unmount())
  scene.world.events.subscribe('*', (event) => seen.events.push({ ...event, tick: scene.world.clock.tick }))
  return Object.assign(seen, {
    scene,
    world: scene.world,
    rerender: (next) => scene.rerender(wrap(next)),
    /** Returns the frames that it drew. */
    async run(seconds, rate = 60) {
      const from = seen.frames.length
      await scene.step(Math.round(seconds * rate), { delta: 1 / rate })
      return seen.frames.slice(from)
    },
  })
}

export const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity)
export const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity)

const turnBetween = (a, b) => {
  const { x, y, z, w } = a.clone().invert().premultiply(b)
  return new Vector3(x, y, z).multiplyScalar(2 * Math.sign(w))
}

/** Metres and radians a second between each two frames. */
export const velocities = (frames) =>
  frames.slice(1).map(({ position, quaternion, delta }, i) => ({
    linear: position.clone().sub(frames[i].position).divideScalar(delta),
    angular: turnBetween(frames[i].quaternion, quaternion).divideScalar(delta),
  }))

/** The greatest change of velocity from one frame to the next. A jump stays as the frames get shorter, and a smooth change shrinks. */
export function jolt(frames) {
  const all = velocities(frames)
  const of = (key) => most(all.slice(1).map((now, i) => now[key].distanceTo(all[i][key])))
  return { linear: of('linear'), angular: of('angular') }
}

/** What mounting an element is refused with. */
export async function refusal(element) {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => vi.restoreAllMocks())
  return watched(element).then(
    () => 'nothing',
    ({ message }) => message,
  )
}
