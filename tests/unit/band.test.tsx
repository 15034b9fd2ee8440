import { Vector3 } from 'three/webgpu'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { appearanceOf } from '../../src/systems/cast/appearance.js'
import { audition } from '../../src/systems/gig/band/audition.js'
import { rolesOf } from '../../src/systems/gig/band/band.js'
import { ROLES } from '../../src/systems/gig/stagePlot.js'
import { serve } from '../support/actors.js'
import {
  boundsOf,
  closeStage,
  crossings,
  gapBetween,
  isGear,
  measure,
  meshesOf,
  named,
  openBand,
  PLATFORM,
  SONG,
  wiresOf,
  without,
} from '../support/band.js'
import { ownInstrument } from '../support/bandInstruments.js'
import { corpusFile } from '../support/corpus.js'
import { figureDocument, glbOf } from '../support/modelFiles.js'
import { SOAK } from '../support/soak.js'

afterAll(closeStage)

/** Metres. */
const TOUCH = 0.03
const between = (from, to, step) => Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => from + i * step)
/** Beats of a song, at every part of a bar and of a stroke. */
const MOMENTS = SOAK ? between(0, SONG.rest, 0.77) : [3.75, 13.25, 22.5, 28.25, 35.75]

const expectWithin = (value, least, most, what) => {
  expect(value, what).toBeGreaterThanOrEqual(least)
  expect(value, what).toBeLessThanOrEqual(most)
}

/** The generated instrument alone: no strap, stool or singing mouth, which are meant to touch the player. */
function instrumentOf(role, gear) {
  if (role === 'drums') return without(gear, named(gear, 'stool', 'seat'))
  return without(gear, named(gear, 'strapHigh', 'strapLow', 'mouth'))
}

/** All that must hold for one player at one moment of a song. */
function expectPlaying(show, role, { bones = {}, own = false, clear = true } = {}) {
  const { beats, section } = show.gig.beat
  const what = (claim) => `${role} at beat ${beats}: ${claim}`
  const { body, gear, below, joint } = measure(show.player(role), bones)
  const [left, right, head] = ['leftHand', 'rightHand', 'head'].map(below)
  const instrument = instrumentOf(role, gear)
  const strings = own
    ? [named(gear, 'neck'), named(gear, 'lower', 'upper')]
    : [wiresOf(instrument), wiresOf(instrument)]
  const [forLeft, forRight] = {
    guitar: strings,
    bass: strings,
    singer: [section === 'chorus' ? null : instrument, own ? named(gear, 'handle') : instrument],
    drums: [named(gear, 'leftStick'), named(gear, 'rightStick')],
  }[role]
  if (forLeft) expect(gapBetween(left, forLeft), what('left hand')).toBeLessThan(TOUCH)
  expect(gapBetween(right, forRight), what('right hand')).toBeLessThan(TOUCH)
  if (role === 'singer') expectWithin(gapBetween(instrument, head), 0.005, 0.06, what('microphone to face'))
  if (clear) expect(crossings(without(body, left, right), instrument), what('what intersects')).toEqual([])

  const { min, max } = boundsOf(body)
  const crown = boundsOf(head).max.y
  const hips = joint('leftUpperLeg').lerp(joint('rightUpperLeg'), 0.5)
  const across = joint('rightUpperArm').sub(joint('leftUpperArm')).normalize()
  expect(across.x, what('facing')).toBeGreaterThan(0.9)
  expect(max.y, what('under the ceiling')).toBeLessThan(PLATFORM.headroom)
  if (role !== 'drums') {
    expectWithin(min.y, -0.02, 0.005, what('on the floor'))
    return expectWithin(crown, 1.4, 2, what('height'))
  }
  const trunk = joint('head').sub(hips)
  expectWithin(crown, 0.9, 1.5, what('height'))
  expectWithin(Math.atan2(-trunk.z, trunk.y), 0.27, 0.41, what('lean'))
  for (const foot of ['leftFoot', 'rightFoot']) expectWithin(boundsOf(below(foot)).min.y, 0, 0.11, what(foot))
  const seat = boundsOf(named(gear, own ? 'seat' : 'stool'))
  expect(seat.containsPoint(hips.clone().setY(seat.max.y)), what('over the stool')).toBe(true)
  expectWithin(hips.y - seat.max.y, 0.03, 0.16, what('on the stool'))
}

async function expectSong(show, moments, options?) {
  for (const beats of moments) {
    await show.at(beats)
    for (const { role } of show.band.players) expectPlaying(show, role, options)
  }
}

const jointOf = (show, role, name) => {
  const player = show.player(role)
  return player.worldToLocal(player.getObjectByName(name).getWorldPosition(new Vector3()))
}

/** Where some joints of each player are at each of some beats. */
async function trace(show, moments, names) {
  const paths = Object.fromEntries(ROLES.map((role) => [role, Object.fromEntries(names.map((name) => [name, []]))]))
  for (const beats of moments) {
    await show.at(beats)
    for (const role of ROLES) for (const name of names) paths[role][name].push(jointOf(show, role, name))
  }
  return paths
}

const stepsOf = (path) => path.slice(1).map((point, i) => point.distanceTo(path[i]))
const lengthOf = (path) => stepsOf(path).reduce((sum, step) => sum + step)

describe('the built-in band', () => {
  test.for(SOAK ? [...'abcdefghijkl'] : ['a'])('plays a song with nothing intersecting, with seed %s', async (seed) => {
    const show = await openBand({}, { seed })
    await expectSong(show, MOMENTS)
    for (const beats of SOAK ? between(SONG.rest, SONG.next, 0.7) : [SONG.rest + 3]) {
      await show.at(beats)
      for (const role of ROLES) {
        const { body, gear, below } = measure(show.player(role))
        const rest = without(body, below('leftHand'), below('rightHand'))
        expect(crossings(rest, instrumentOf(role, gear)), `${role} at beat ${beats}`).toEqual([])
      }
    }
  })

  test('stands on the deck, facing the audience, and goes home without its kit and stand', async () => {
    const show = await openBand()
    const { frame, width, depth } = PLATFORM
    expect(show.band.players.map(({ role }) => role)).toEqual(ROLES)
    for (const { role, position, heading } of show.band.players) {
      const hips = show.player(role).getObjectByName('hips').getWorldPosition(new Vector3())
      expect(Math.hypot(hips.x - position[0], hips.z - position[2])).toBeLessThan(0.1)
      expect([position[1], heading]).toEqual([frame.y, frame.heading])
      const local = hips.sub(frame).applyAxisAngle(new Vector3(0, 1, 0), -frame.heading)
      expectWithin(local.x, 0.5 - width / 2, width / 2 - 0.5, role)
      expectWithin(local.z, 0.5, depth - 0.3, role)
    }
    const drawn = async (change) => {
      Object.assign(show.gig, change)
      await show.scene.step(2)
      return meshesOf(show.band.object).map(({ name }) => name)
    }
    expect(await drawn({ on: false })).toEqual(['Microphone', 'Drum kit'])
    expect(show.band.players).toEqual([])
    expect(await drawn({ on: true, shown: false })).toEqual([])
    expect(await drawn({ shown: true })).toHaveLength(8)
  })

  test('strikes the drums on the beat, and not between', async () => {
    const show = await openBand({ lineUp: ['drums'] })
    const gap = async (beats, striker, struck) => {
      await show.at(SONG.chorus + beats)
      const { gear } = measure(show.player('drums'))
      return gapBetween(named(gear, striker), named(gear, struck))
    }
    for (const [beats, striker, struck] of [
      [0, 'leftStick', 'crash'],
      [1, 'rightStick', 'snare'],
      [2.5, 'leftStick', 'hat'],
      [15.5, 'rightStick', 'floorTom'],
    ] as const) {
      expect(await gap(beats, striker, struck), struck).toBeLessThan(0.01)
      expect(await gap(beats - 0.2, striker, struck), struck).toBeGreaterThan(0.03)
    }
    const kick = async (beats) => {
      await show.at(SONG.chorus + beats)
      const { gear, below } = measure(show.player('drums'))
      expect(gapBetween(below('rightFoot'), named(gear, 'rightPedal'))).toBeLessThan(0.015)
      const ball = named(gear, 'beater').filter(({ box }, _, all) => box.min.y > boundsOf(all).max.y - 0.05)
      return { gap: gapBetween(ball, named(gear, 'kick')), foot: boundsOf(below('rightFoot')).min.y }
    }
    const [raised, stamped] = [await kick(1.7), await kick(2)]
    expect(stamped.gap).toBeLessThan(0.01)
    expect(raised.gap).toBeGreaterThan(0.05)
    expect(raised.foot - stamped.foot).toBeGreaterThan(0.01)
  })

  test('strums down on each beat, changes chord with each bar, and moves most in a chorus', async () => {
    const show = await openBand()
    const names = ['head', 'leftHand', 'rightHand']
    const bar = (from) => trace(show, between(from, from + 4, 0.125), names)
    const [verse, chorus, rest] = [await bar(SONG.verse + 4), await bar(SONG.chorus + 4), await bar(SONG.rest + 16)]
    for (const role of ROLES) {
      expect(lengthOf(chorus[role].head), role).toBeGreaterThan(1.4 * lengthOf(verse[role].head))
      for (const name of names) expect(lengthOf(rest[role][name]), `${role}'s ${name}`).toBeLessThan(0.02)
    }
    const span = ({ leftHand, rightHand }, i) => leftHand[i].distanceTo(rightHand[i])
    const changes = await trace(show, [13, 14, 17], names)
    for (const role of ['guitar', 'bass']) {
      expect(Math.abs(span(changes[role], 1) - span(changes[role], 0))).toBeLessThan(0.005)
      expect(Math.abs(span(changes[role], 2) - span(changes[role], 1))).toBeGreaterThan(0.02)
    }
    const { head, rightHand } = chorus.guitar
    const drop = (i) => rightHand[i - 1].y - head[i - 1].y - (rightHand[i + 1].y - head[i + 1].y)
    for (const i of [8, 16, 24]) expect([drop(i) > 0.02, drop(i + 4) < -0.02]).toEqual([true, true])
  })

  test('never jumps, from one section to the next or into a rest', async () => {
    const show = await openBand()
    const names = ['head', 'leftHand', 'rightHand', 'leftLowerArm', 'rightLowerArm']
    const stretches = SOAK
      ? [[0, SONG.next + 4]]
      : [
          [7.5, 9],
          [23.5, 26],
          [39, 42.5],
        ]
    for (const [from, to] of stretches) {
      const paths = await trace(show, between(from, to, 1 / 30), names)
      for (const role of ROLES)
        for (const name of names) expect(Math.max(...stepsOf(paths[role][name])), `${role}'s ${name}`).toBeLessThan(0.1)
    }
  })

  test('keeps its heads and raised hands under a low ceiling', async () => {
    const platform = { ...PLATFORM, headroom: 2 }
    const show = await openBand({ lineUp: [{ role: 'singer', height: 2.1 }] }, { platform })
    for (const beats of [SONG.chorus + 2, SONG.chorus + 10, SONG.rest + 3]) {
      await show.at(beats)
      expect(boundsOf(measure(show.player('singer')).body).max.y).toBeLessThan(2)
    }
  })

  test('is four distinct people, who are the same for a seed and differ between seeds', () => {
    const members = ROLES.map((role) => ({ role }))
    const bands = between(0, 20, 1).map((seed) => audition(`gig ${seed}`, members).map(appearanceOf))
    expect(audition('gig 3', members).map(appearanceOf)).toEqual(bands[3])
    expect(new Set(bands.flat().map((look) => JSON.stringify(look))).size).toBe(80)
    for (const band of bands) {
      expect(new Set(band.map(({ hair }) => hair)).size).toBe(4)
      expect(new Set(band.map(({ palette }) => palette.top)).size).toBe(4)
    }
  })
})

// prettier-ignore
const RIGS = SOAK
  ? ['mixamo-basemesh.glb', 'unreal-mannequin.glb', 'rigify-clip-library.glb', 'kaykit-rogue.glb', 'kenney-human.glb',
     'cryptovoxels.vrm', 'quaternius-woman-zup.fbx', 'cesium-man.glb', 'town-farmer.glb', 'town-worker.glb', 'town-woman.glb']
  : ['kenney-human.glb', 'cesium-man.glb']

describe("the user's own", () => {
  test.for(RIGS)('%s plays every part', async (file, context) => {
    const { bones } = JSON.parse(String(corpusFile(context, 'rigs/truth.json')))[file]
    const model = new Uint8Array(corpusFile(context, `rigs/${file}`))
    const show = await openBand({ lineUp: ROLES.map((role) => ({ role, model })) })
    // The rogue's forearms are as thick as they are long, and pass through what it plays.
    await expectSong(show, SOAK ? between(0, SONG.rest, 2.77) : [13.25, 35.75], {
      bones,
      clear: !file.includes('rogue'),
    })
  })

  test('instruments are found whatever their size and angle, and are left as they were', async () => {
    const lineUp = ROLES.map((role) => ({ role, instrument: ownInstrument(role) }))
    const before = lineUp.map(({ instrument }) => JSON.stringify(instrument.toJSON().object))
    const freed = vi.fn()
    for (const { instrument } of lineUp)
      for (const { geometry } of meshesOf(instrument)) geometry.addEventListener('dispose', freed)
    const show = await openBand({ lineUp })
    await expectSong(show, SOAK ? MOMENTS : [13.25], { own: true, clear: false })
    await show.at(SONG.verse + 1)
    for (const role of ['guitar', 'bass']) {
      const { gear, body, below } = measure(show.player(role))
      const [hole, back] = [boundsOf(named(gear, 'hole')), boundsOf(named(gear, 'upper'))]
      expect(hole.getCenter(new Vector3()).z).toBeLessThan(back.getCenter(new Vector3()).z)
      const trunk = without(body, below('leftUpperArm'), below('rightUpperArm'))
      expect(crossings(trunk, named(gear, `own ${role}`))).toEqual([])
    }
    const [singer, { gear }] = ['singer', 'drums'].map((role) => measure(show.player(role)))
    expect(gapBetween(named(singer.gear, 'ball'), singer.below('head'))).toBeLessThan(0.06)
    expect(gapBetween(named(gear, 'rightStick'), named(gear, 'snare'))).toBeLessThan(0.01)
    await show.scene.rerender(null)
    expect(lineUp.map(({ instrument }) => JSON.stringify(instrument.toJSON().object))).toEqual(before)
    expect(freed).not.toHaveBeenCalled()
  })

  test('model is stood in for until it loads, and for good if it fails, and changes nobody else', async () => {
    const { release } = serve({ 'hero.glb': await glbOf(figureDocument()) }, ['hero.glb'])
    const onError = vi.fn()
    const show = await openBand({ lineUp: ['guitar', 'bass', 'singer'] })
    const bodyOf = (role) => meshesOf(show.player(role)).find((mesh) => !isGear(mesh))
    const [standIn, singer] = [bodyOf('guitar').geometry, bodyOf('singer')]
    const lineUp = () =>
      [
        { role: 'guitar', model: 'https://example.test/hero.glb' },
        { role: 'bass', model: 'https://example.test/gone.glb', instrument: 'https://example.test/lost.glb' },
        'singer',
      ] as const
    show.band.set({ lineUp: lineUp(), onError })
    await vi.waitFor(async () => {
      await show.at(SONG.verse)
      expect(onError).toHaveBeenCalledTimes(2)
      expect(bodyOf('bass')).toBeDefined()
      expect(bodyOf('guitar').geometry.attributes.position.count).toBe(standIn.attributes.position.count)
    })
    expect(onError.mock.calls.map(([{ message }]) => message).join()).toMatch(/<BandGig>.*(gone|lost)\.glb/)
    await expectSong(show, [SONG.verse])

    const waiting = bodyOf('guitar')
    show.band.set({ lineUp: lineUp(), onError })
    expect(bodyOf('guitar')).toBe(waiting)
    release()
    await show.scene.rerender(show.element)
    expect(bodyOf('guitar').geometry).not.toBe(waiting.geometry)
    expect(bodyOf('singer')).toBe(singer)
  })

  test('model that is no humanoid is reported, and the built-in player plays on', async (context) => {
    const onError = vi.fn()
    const model = new Uint8Array(corpusFile(context, 'rigs/fox.glb'))
    const show = await openBand({ lineUp: [{ role: 'bass', model }], onError })
    expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([expect.stringMatching(/no humanoid/)])
    expectPlaying(show, 'bass')
  })
})

test.for<[unknown, RegExp]>([
  [[], /lineUp is \[\]\. Give 1 to 8 players/],
  ['guitar', /lineUp is "guitar"/],
  [['singer', 'banjo'], /lineUp\[1\] is "banjo"\. Use one of "singer"/],
  [[null], /lineUp\[0\] is null/],
  [[{ model: 'a.glb' }], /lineUp\[0\]\.role is undefined/],
  [[{ role: 'bass', height: 175 }], /lineUp\[0\]\.height is 175\. Give a finite number from 1 to 2\.2/],
  [[{ role: 'bass', modle: 'a.glb' }], /a key of lineUp\[0\] is "modle"/],
  [[{ role: 'bass', seed: NaN }], /lineUp\[0\]\.seed is NaN/],
])('refuses the line-up %j', ([lineUp, message]) => {
  expect(() => rolesOf(lineUp as never)).toThrow(message)
})
