import { GrassField, ScreenGrade, Sky, Terrain } from 'backlot'
import { renderScene } from 'backlot/headless'
import { onTestFinished } from 'vitest'
import { useStage } from '../../src/hooks/useStage.js'

export function Meadow({ children = null, ...grass }) {
  return (
    <>
      <Sky />
      <Terrain />
      <GrassField {...grass} />
      <ScreenGrade />
      {children}
    </>
  )
}

/** A small headless scene that is unmounted with the test, with `picture`, `look` and `blades` added. */
export async function open(element, options = {}) {
  const stages = new Set()
  function Probe() {
    stages.add(useStage('test'))
    return null
  }
  const wrap = (content) => (
    <>
      {content}
      <Probe />
    </>
  )
  const scene = await renderScene(wrap(element), { width: 192, height: 108, seed: 7, quality: 'minimal', ...options })
  onTestFinished(() => scene.unmount())
  const { rerender } = scene
  const field = () => [...[...stages].at(-1).features].find((feature) => feature.path)

  return Object.assign(scene, {
    rerender: (next) => rerender(wrap(next)),
    picture: async () => ({ data: await scene.pixels(), width: scene.width, height: scene.height }),

    /** Moves the camera and draws, with no time passing. */
    async look(position, target) {
      scene.camera.position.set(...position)
      scene.camera.lookAt(...target)
      await scene.step(1, { delta: 0 })
    },

    /** The blades that the GPU last drew, in world space. */
    async blades(lists = [0, 1, 2]) {
      const poses = await field().path.readPoses()
      const { origin } = [...stages].at(-1).view
      return lists.flatMap((level) =>
        Array.from({ length: poses[level].length / 16 }, (_, i) => {
          const [x, y, z, length, bendX, bendZ, , width, r, g, b, press] = poses[level].subarray(i * 16)
          return { x: x + origin.x, y, z: z + origin.z, length, bendX, bendZ, width, color: [r, g, b], press, level }
        }),
      )
    },
  })
}

export const max = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity)
export const min = (values) => values.reduce((a, b) => Math.min(a, b), Infinity)
export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length
