import { useBeat } from 'backlot'
import { mountScene } from 'backlot/testing'
import { useEffect } from 'react'
import { PerspectiveCamera, Vector3 } from 'three/webgpu'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { useStage } from '../../src/hooks/useStage.js'
import { Hearing } from '../../src/systems/gig/music/hearing.js'
import { Music } from '../../src/systems/gig/music/music.js'
import { outdoors } from '../support/gigParts.js'

async function play(options = {}) {
  const host = { seed: 'test', id: 'main', on: true, platform: outdoors() }
  const seen = { host, events: [], renders: 0 }
  function Part() {
    const stage = useStage('test')
    seen.renders++
    seen.hook = useBeat((event) => seen.events.push(event))
    useEffect(() => {
      const music = (seen.music = new Music(stage, host, options))
      return () => music.dispose()
    }, [stage])
    return null
  }
  const scene = await mountScene(<Part />, { seed: 7 })
  onTestFinished(() => scene.unmount())
  return Object.assign(seen, { scene })
}

/** An element that tells its time four times a second, as some browsers do. */
function fakeAudio() {
  const element = Object.assign(new EventTarget(), {
    currentTime: 0,
    duration: 200,
    playbackRate: 1,
    readyState: 4,
    currentSrc: 'song',
    error: null,
    paused: false,
    ended: false,
    seeking: false,
    loop: false,
    played: [],
    time: 0,
    play: vi.fn(),
    pause: vi.fn(),
  })
  const run = async (scene, seconds, each = () => {}) => {
    for (let frame = 1; frame <= seconds * 60; frame++) {
      if (!element.paused && element.readyState > 2) element.time += element.playbackRate / 60
      if (frame % 15 === 0) element.currentTime = element.time
      await scene.step()
      each()
    }
  }
  return { element, run }
}

describe('with no audio', () => {
  test.each([30, 60, 144])('at %i Hz each beat is announced once, with no render', async (rate) => {
    const seen = await play({ bpm: 120 })
    await seen.scene.step(rate / 6, { delta: 1 / rate })
    const [renders, first] = [seen.renders, seen.events.length]
    await seen.scene.step(rate * 8, { delta: 1 / rate })
    const counts = seen.events.slice(first).map(({ bar, beat }) => bar * 4 + beat)
    expect(counts).toEqual(Array.from({ length: 16 }, (_, i) => counts[0] + i))
    expect(Math.floor(seen.hook.beats)).toBe(counts.at(-1))
    expect(seen.events.at(-1)).toMatchObject({ gig: 'main', bpm: 120, section: 'chorus' })
    expect(seen.renders).toBe(renders)
  })

  test('songs have verses and choruses, and end in a rest with a cheer and no beats', async () => {
    const { scene, music, events } = await play()
    const moments = []
    for (let second = 0; second < 300; second++) {
      await scene.step(10, { delta: 0.1 })
      moments.push({ ...music })
    }
    const of = (section, key) => moments.filter((moment) => moment.section === section).map((moment) => moment[key])
    expect(moments.at(-1).song).toBeGreaterThanOrEqual(2)
    expect(Math.max(...of('chorus', 'energy'))).toBe(1)
    expect(of('verse', 'energy').toSorted()[20]).toBeCloseTo(0.5)
    expect(Math.max(...of('rest', 'cheer'))).toBe(1)
    expect(Math.max(...of('verse', 'cheer'))).toBe(0)
    expect(events.filter(({ section }) => section === 'rest')).toEqual([])
  })

  test('a new tempo takes over with no leap', async () => {
    const { scene, music } = await play({ bpm: 60 })
    await scene.step(100)
    const { beats } = music
    music.set({ bpm: 180 })
    await scene.step(60)
    expect(music.beats - beats).toBeCloseTo(3, 3)
  })

  test('it stops at closing, and starts a new song at opening', async () => {
    const { scene, music, host, events } = await play({ bpm: 120 })
    await scene.step(10)
    host.on = false
    await scene.step(200, { delta: 0.1 })
    expect(music).toMatchObject({ playing: false, engaged: 0, energy: 0, cheer: 0 })
    host.on = true
    await scene.step(60, { delta: 0.1 })
    expect(music).toMatchObject({ playing: true, song: 1 })
    expect(events.find(({ song }) => song === 1)).toMatchObject({ section: 'intro', beat: 0 })
  })
})

describe('with an element', () => {
  test('the beat follows its time smoothly, through a pause, a seek, a stall and a change of rate', async () => {
    const { element, run } = fakeAudio()
    const { scene, music, events } = await play({ audio: element, bpm: 120, phase: 0 })
    const error = () => Math.abs(music.beats / 2 - element.time)
    await run(scene, 2)
    let last = music.beats
    await run(scene, 2, () => {
      expect(error()).toBeLessThan(0.03)
      expect((music.beats - last) * 30).toBeCloseTo(1, 0)
      last = music.beats
    })

    element.paused = true
    const announced = events.length
    await run(scene, 1)
    expect(music.playing).toBe(false)
    expect(music.engaged).toBeLessThan(0.01)
    expect(error()).toBeLessThan(0.001)

    Object.assign(element, { time: 100.2, currentTime: 100.2, paused: false })
    await run(scene, 0.5)
    expect(error()).toBeLessThan(0.03)
    expect(events.slice(announced).map(({ bar, beat }) => [bar, beat])).toEqual([[50, 1]])

    element.readyState = 2
    await run(scene, 2)
    expect(music.playing).toBe(false)
    expect(error()).toBeLessThan(0.03)

    Object.assign(element, { readyState: 4, playbackRate: 1.5 })
    await run(scene, 2)
    expect(music).toMatchObject({ playing: true, bpm: 180 })
    expect(error()).toBeLessThan(0.04)
    expect(element.play).not.toHaveBeenCalled()
    expect(element.pause).not.toHaveBeenCalled()
  })

  test('until it first plays, the band plays in silence', async () => {
    const { element, run } = fakeAudio()
    element.paused = true
    const { scene, music, events } = await play({ audio: element, bpm: 120 })
    await run(scene, 2)
    expect(music.playing).toBe(true)
    expect(events.length).toBeGreaterThanOrEqual(4)
  })

  test('a fault is told once, and the show goes on', async () => {
    const { element, run } = fakeAudio()
    const onError = vi.fn()
    const { scene, music } = await play({ audio: element, bpm: 120, onError })
    await run(scene, 1)
    element.error = { code: 3 }
    await run(scene, 5)
    expect(onError.mock.calls.map(([error]) => error.message)).toEqual([
      expect.stringMatching(/<BandGig>.*"song".*damaged/),
    ])
    expect(music.playing).toBe(true)
  })
})

test('sound falls with distance, comes from the stage, and is muffled outside its room', () => {
  const room = { frame: { x: 0, y: 0, z: 6, heading: Math.PI }, minX: -4, maxX: 4, minZ: 0.3, maxZ: 10, height: 3 }
  const heard = (platform, x, z) => {
    const hearing = new Hearing()
    hearing.update(platform, new PerspectiveCamera(), new Vector3(x, 1.6, z))
    return hearing
  }
  expect(heard(outdoors(), 0, 5).gain).toBe(1)
  expect(heard(outdoors(), 0, 28).gain).toBeCloseTo(0.25, 2)
  expect(heard(outdoors(), 0, 500).gain).toBe(0)
  expect(heard(outdoors(), 9, 5).direction.x).toBeLessThan(-0.3)
  expect(heard(outdoors(), -9, 5).direction.x).toBeGreaterThan(0.3)
  const [inside, outside] = [4, 8].map((z) => heard({ ...outdoors(), room }, 0, z))
  expect(inside.cutoff).toBe(20_000)
  expect(outside.cutoff).toBeLessThan(500)
  expect(outside.gain).toBeLessThan(inside.gain / 2)
})
