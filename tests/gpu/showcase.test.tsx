import { renderScene } from 'backlot/headless'
import { expect, onTestFinished, test } from 'vitest'
import { ITINERARY } from '../../demo/itinerary.js'
import Showcase from '../../demo/Showcase.js'
import { FilmLink } from '../../src/systems/director/film/filmState.js'
import { SOAK } from '../support/soak.js'

/** Seconds of each beat that the short form plays before it skips on. */
const GLIMPSE = 3

test.each(SOAK ? ['high', 'minimal'] : ['minimal'])(
  'at %s, a whole film and a visitor in it make no pipeline after ready',
  async (quality) => {
    const scene = await renderScene(<Showcase />, {
      width: 96,
      height: 54,
      seed: 7,
      quality,
      antialias: 'none',
      timeout: 300_000,
    })
    onTestFinished(() => scene.unmount())
    const link = FilmLink.of(scene.world)
    const { pipelines } = await scene.stats()
    const second = () => scene.step(10, { delta: 0.1 })
    const visited = new Set()

    for (let index = 0; index < ITINERARY.beats.length + (SOAK ? 12 : 0); index = link.state.index) {
      const { act, location } = link.state.beat
      const whole = SOAK || location !== undefined || act === 'pursuit' || link.state.beat.shot?.subject === 'stage'
      for (let seconds = 0; link.state.index === index && (whole || seconds < GLIMPSE); seconds++) await second()
      if (link.state.index === index) link.state.skip()
      if (!link.state.destination && (SOAK || !visited.has(link.state.location))) {
        visited.add(link.state.location)
        await scene.rerender(<Showcase playing />)
        await second()
        await scene.rerender(<Showcase />)
      }
      expect([index, (await scene.stats()).pipelines]).toEqual([index, pipelines])
    }
    expect([...visited]).toEqual(['town', 'city'])
  },
)
