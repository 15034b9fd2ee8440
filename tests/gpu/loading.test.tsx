import { ScreenGrade, Sky } from 'backlot'
import { expect, onTestFinished, test, vi } from 'vitest'
import { open } from '../support/scene.js'

test('a paced world that is still loading draws only now and then, and at once when it has loaded', async () => {
  const scene = await open(<Sky />, { width: 32, height: 18 })
  const { stage, status } = scene.world
  let now = performance.now()
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now)
  onTestFinished(() => clock.mockRestore())
  const streamer = { stage, settled: false, progress: 0, dispose() {} }
  stage.features.add(streamer)
  status.setState({ ready: false })
  const drawsAfter = async (milliseconds) => {
    now += milliseconds
    stage.paced = true
    await scene.step()
    return stage.drawing
  }

  const drawn = []
  for (const wait of [60_000, 100, 100, 60_000, 100]) drawn.push(await drawsAfter(wait))
  expect(drawn).toEqual([true, false, false, true, false])
  streamer.settled = true
  expect([await drawsAfter(0), stage.ready]).toEqual([true, true])
})

test('bloom takes six passes', async () => {
  const draws = async (element) => (await (await open(element, { width: 32, height: 18 })).stats()).draws
  expect((await draws(<ScreenGrade look="neutral" bloom={1} />)) - (await draws(null))).toBe(6)
})
