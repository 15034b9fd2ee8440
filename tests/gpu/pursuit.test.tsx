import { Pursuit, Sky } from 'backlot'
import { expect, test } from 'vitest'
import { difference, share } from '../support/picture.js'
import { open } from '../support/scene.js'

const viewAt = (x) => ({ camera: { position: [x, 30, 0], target: [x, 30, -10], fov: 60 }, shadows: 'sun' })
const isRed = (r, g, b) => r > 110 && r > g * 1.6 && r > b * 1.4
const isFire = (r, g, b) => r > 200 && r > b + 50 && g > 90
const isWhite = (r, g, b) => Math.min(r, g, b) > 190

const tree = (hour, active = true) => (
  <>
    <Sky hour={hour} />
    <Pursuit active={active} />
  </>
)

async function until(scene, kind, hostile) {
  let heard = false
  const leave = scene.world.events.subscribe(kind, (event) => (heard ||= event.hostile === hostile))
  // oxlint-disable-next-line no-unmodified-loop-condition -- the handler sets it
  for (let frames = 0; !heard && frames < 3000; frames++) await scene.step(1, { draw: 'none' })
  leave()
}

test('a wave shows by night and by day with no new pipeline, the same 100 km out, and frees what it made', async () => {
  const scene = await open(tree(0), viewAt(0))
  const { pipelines, draws } = await scene.stats()
  expect(share(await scene.picture(), isRed)).toBe(0)
  await scene.step(240)
  const near = await scene.picture()
  expect(share(near, isRed)).toBeGreaterThan(0.008)
  await scene.rerender(tree(12))
  expect(share(await scene.picture(), isRed)).toBeGreaterThan(0.004)
  await scene.rerender(tree(0))

  await until(scene, 'unitCrash', true)
  await scene.step(8)
  const flash = await scene.picture()
  expect(share(flash, isFire)).toBeGreaterThan(0.01)
  const stats = await scene.stats()
  expect(stats.pipelines).toBe(pipelines)
  // Four, and two for the craft's shadows.
  expect(stats.draws - draws).toBeLessThanOrEqual(6)
  scene.world.settings.getState().set({ calm: true })
  await scene.step(1, { delta: 0 })
  expect(share(await scene.picture(), isWhite)).toBeLessThan(share(flash, isWhite) / 2)

  await scene.rerender(tree(0, false))
  await scene.step(120, { delta: 0.1 })
  expect(await scene.stats()).toMatchObject({ draws, pipelines })
  await scene.rerender(<Sky hour={0} />)
  const { buffers } = await scene.stats()
  await scene.rerender(tree(0))
  await scene.step(200)
  await scene.rerender(<Sky hour={0} />)
  expect(await scene.stats()).toMatchObject({ buffers })

  const far = await open(tree(0), viewAt(102_400))
  await far.step(240)
  expect(difference(near, await far.picture()).mean).toBeLessThan(0.3)
})
