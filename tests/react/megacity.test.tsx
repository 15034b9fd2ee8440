import { Megacity, Player } from 'backlot'
import { mountScene } from 'backlot/testing'
import { createRef } from 'react'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { measureGap } from '../../src/systems/ground/obstacle.js'

afterEach(() => vi.restoreAllMocks())

async function mount(element, options) {
  const scene = await mountScene(element, options)
  onTestFinished(() => scene.unmount())
  return scene
}

test('live props keep the city, others rebuild it, and unmounting leaves nothing', async () => {
  const { world, rerender } = await mount(<Megacity />, { strict: true })
  const { scope } = world
  const { airspace } = scope
  expect([...scope.landmarks].flatMap((of) => of()).map(({ name }) => name)).toEqual(['spire', 'shard', 'halo'])
  await rerender(<Megacity traffic={0} neonColors={['red', 'blue']} />)
  expect(scope.airspace).toBe(airspace)
  await rerender(<Megacity seed="other" />)
  expect(scope.airspace.topAt(900, 200, 100)).not.toBe(airspace.topAt(900, 200, 100))
  await rerender(null)
  expect([scope.airspace, scope.landmarks.size]).toEqual([null, 0])
})

test('buildings are obstacles near a player only', async () => {
  const player = createRef()
  const tree = (walking) => (
    <>
      <Megacity />
      {walking && <Player ref={player} />}
    </>
  )
  const { world, rerender, step } = await mount(tree(false))
  const { obstacles } = world.scope
  const blocked = (x, z) => {
    const found = []
    return found.slice(0, obstacles.near(x, z, 1, found)).some((solid) => measureGap(solid, x, z, {}).distance < 0)
  }
  await step(2)
  expect(obstacles.size).toBe(0)
  await rerender(tree(true))
  await step(2)
  expect([blocked(0, 0), blocked(45, 45)]).toEqual([false, true])
  player.current.teleport([5120, 0, 0])
  await step(2)
  expect(blocked(45, 45)).toBe(false)
  expect(obstacles.size).toBeGreaterThan(20)
  await rerender(null)
  expect(obstacles.size).toBe(0)
})

test.each([
  [{ height: 9 }, /<Megacity>.*height is 9.*0.25 to 2/],
  [{ seed: NaN }, /<Megacity>.*seed is NaN/],
  [{ neonColors: ['red'] }, /<Megacity>.*neonColors.*two colours/],
  [{ glowColor: 'dusk' }, /<Megacity>.*glowColor/],
])('%o is refused by name', async (props, message) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  await expect(mountScene(<Megacity {...props} />)).rejects.toThrow(message)
})
