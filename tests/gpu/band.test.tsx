import { Sky } from 'backlot'
import { expect, test } from 'vitest'
import { ROLES } from '../../src/systems/gig/stagePlot.js'
import { PLATFORM, rehearsal, SONG } from '../support/band.js'
import { ownInstrument } from '../support/bandInstruments.js'
import { figureGlb } from '../support/modelFiles.js'
import { isOpaque, share } from '../support/picture.js'
import { open } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

const platform = { ...PLATFORM, frame: { x: 0, y: 0, z: 0, heading: Math.PI } }
const VIEW = { width: 128, height: 72, shadows: 'sun', camera: { position: [0, 1.2, 4], target: [0, 0.9, -1] } }
const sky = <Sky hour={12} background={false} />
const withSky = (element) => (
  <>
    {sky}
    {element}
  </>
)

test('a band takes 16 draws with its shadows, comes on with no new pipeline, and frees all it made', async () => {
  const scene = await open(withSky(null), { ...VIEW, strict: true })
  const empty = await scene.stats()
  const show = rehearsal({}, { platform })
  show.gig.on = false
  await scene.rerender(withSky(show.element))
  await scene.step(2, { draw: 'all' })
  const [shut, gear] = [await scene.stats(), share(await scene.picture(), isOpaque)]
  expect(gear).toBeGreaterThan(0.005)

  show.gig.on = true
  for (const beats of [SONG.rest + 3, SONG.chorus + 1]) {
    show.seek(beats)
    await scene.step(1)
  }
  const playing = await scene.stats()
  expect(share(await scene.picture(), isOpaque)).toBeGreaterThan(gear + 0.03)
  expect(playing.pipelines).toBe(shut.pipelines)
  expect(playing.draws - empty.draws).toBeGreaterThan(8)
  // One more is the world's own, for everyone's contact shadows.
  expect(playing.draws - empty.draws).toBeLessThanOrEqual(16 + 1)

  const model = await figureGlb()
  const cycle = async (seed) => {
    const lineUp = ROLES.map((role) => (role === 'guitar' ? { role, model, instrument } : role))
    await scene.rerender(withSky(rehearsal({ lineUp }, { platform, seed }).element))
    await scene.rerender(withSky(null))
    const { buffers, textures } = await scene.stats()
    return { buffers, textures }
  }
  const instrument = ownInstrument('guitar')
  const level = await cycle('first')
  for (let i = 0; i < (SOAK ? 10 : 1); i++) expect(await cycle(`night ${i}`)).toEqual(level)
})
