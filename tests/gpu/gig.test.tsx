import { BandGig, Crowd, planTown, ScreenGrade, Sky, Town } from 'backlot'
import { setFlagsFromString } from 'node:v8'
import { createRef } from 'react'
import { Matrix4 } from 'three/webgpu'
import { expect, onTestFinished, test, vi } from 'vitest'
import { worldX, worldZ } from '../../src/systems/base/frame.js'
import { difference, share } from '../support/picture.js'
import { open } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

const inFrame = (frame, x, y, z) => [worldX(frame, x, z), frame.y + y, worldZ(frame, x, z)]
const isGreen = (r, g, b) => g > 50 && g > 1.4 * r && g > 1.4 * b
const isRed = (r, g, b) => r > 50 && r > 2.5 * g && r > 2.5 * b

test("a festival's draws do not grow with its audience, and its lights colour the haze and the band", async () => {
  const gig = createRef()
  const tree = (props) => (
    <>
      <Sky hour={0} clouds={0} />
      <BandGig ref={gig} bpm={120} {...props} />
    </>
  )
  const scene = await open(tree({ audience: 1000, colors: ['#00ff00'] }), { shadows: 'none' })
  await scene.step(2)
  const few = await scene.stats()
  await scene.rerender(tree({ audience: 8000, colors: ['#00ff00'] }))
  await scene.step(2)
  const many = await scene.stats()
  expect([many.draws, many.pipelines]).toEqual([few.draws, few.pipelines])
  expect(gig.current.people()).toHaveLength(8000)

  const { frame, headroom } = gig.current.platform
  const views = async () => {
    // Up past the roof, where there is only haze; and down on the players, with the beams hidden.
    await scene.look(inFrame(frame, 0, 2, -22), inFrame(frame, 0, headroom * 1.3, -8))
    const sky = await scene.picture()
    const beams = scene.scene.getObjectByName('Beams')
    beams.layers.set(1)
    await scene.step(1, { delta: 0 })
    const clear = await scene.picture()
    const haze = {
      ...sky,
      data: Uint8Array.from(sky.data, (level, i) => 3 * Math.min(Math.max(level - clear.data[i], 0), 85)),
    }
    await scene.look(inFrame(frame, 0, 5, 3), inFrame(frame, 0, 0, 0.5))
    const deck = await scene.picture()
    beams.layers.set(0)
    return [isGreen, isRed].map((is) => [share(haze, is, [0, 0.5]), share(deck, is)])
  }
  const [green] = await views()
  await scene.rerender(tree({ audience: 8000, colors: ['#ff0000'] }))
  await scene.step(30, { delta: 0.1 })
  const [gone, red] = await views()
  expect(Math.min(green[0], red[0])).toBeGreaterThan(0.02)
  expect(Math.min(green[1], red[1])).toBeGreaterThan(0.02)
  expect(Math.max(...gone)).toBeLessThan(0.005)
  expect((await scene.stats()).pipelines).toBe(few.pipelines)
})

// After one such list, every matrix on the page comes to box its numbers, and a band makes 400 kB of garbage a frame.
test('no list of boxed numbers is read into a matrix as a gig loads', async () => {
  setFlagsFromString('--allow-natives-syntax')
  const isBoxed = new Function('list', 'return %HasObjectElements(list)')
  const read = vi.spyOn(Matrix4.prototype, 'fromArray')
  onTestFinished(() => read.mockRestore())
  await open(<BandGig audience={1} lineUp={['singer']} />, { width: 16, height: 16 })
  expect(read).toHaveBeenCalled()
  expect(read.mock.calls.filter(([list]) => isBoxed(list)).length).toBe(0)
})

test('a pub with its gig takes at most 60 draws, and nights at three venues leave nothing behind', async () => {
  const plan = planTown({ seed: 3, size: 200 })
  const gigs = [createRef(), createRef(), createRef()]
  const tree = (hour) => (
    <>
      <Sky hour={hour} />
      <Town plan={plan}>
        <Crowd />
        {gigs.map((ref, i) => (
          <BandGig key={i} ref={ref} hours={[20, 23]} />
        ))}
      </Town>
      <ScreenGrade />
    </>
  )
  const scene = await open(tree(21), { quality: SOAK ? 'high' : 'minimal', antialias: 'none', width: 128, height: 72 })
  const { pipelines } = await scene.stats()
  const visit = async ({ current: { platform } }, seconds) => {
    await scene.look(inFrame(platform.room.frame, 0, 1.7, -4), inFrame(platform.room.frame, 0, 1.5, 0))
    await scene.step(seconds * 10, { delta: 0.1 })
    const outside = await scene.stats()
    await scene.look(inFrame(platform.frame, 0, 1.7, -3), inFrame(platform.frame, 0, 1, 0))
    expect(Math.max(outside.draws, (await scene.stats()).draws)).toBeLessThanOrEqual(60)
    return scene.picture()
  }
  const held = async () => {
    const { scope, stage } = scene.world
    const { bytes, pipelines, buffers, textures } = await scene.stats()
    return { bytes, pipelines, buffers, textures, features: stage.features.size, lights: scope.lights.size }
  }

  const mornings = []
  for (let night = 0; night < (SOAK ? 7 : 2); night++) {
    let playing
    await scene.rerender(tree(21))
    for (const gig of gigs) playing = await visit(gig, SOAK ? 60 : 4)
    for (const { current } of gigs) {
      expect(current.players()).toHaveLength(4)
      expect(new Set(current.roster.map(({ id }) => id)).size).toBe(current.roster.length)
      expect(current.roster.length).toBeGreaterThanOrEqual(SOAK ? 4 : 0)
    }
    await scene.rerender(tree(23.5))
    const shut = await visit(gigs[2], SOAK ? 90 : 30)
    expect(difference(playing, shut).mean).toBeGreaterThan(3)
    for (const { current } of gigs) expect([current.people(), current.roster, current.queue]).toEqual([[], [], []])
    mornings.push(await held())
  }
  expect(mornings.at(-1)).toEqual(mornings[0])
  expect(mornings[0].pipelines).toBe(pipelines)
})
