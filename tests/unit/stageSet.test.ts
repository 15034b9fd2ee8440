import fc from 'fast-check'
import { Box3, Color, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { createStream } from '../../src/systems/base/random.js'
import { buildBackline, planBackline } from '../../src/systems/gig/set/backline.js'
import { LightDesk } from '../../src/systems/gig/set/desk.js'
import { buildOutdoorStage, trussOf, wingOf } from '../../src/systems/gig/set/outdoorStage.js'
import { planRig } from '../../src/systems/gig/set/rig.js'
import { ROLES, spaceFor, stagePlot } from '../../src/systems/gig/stagePlot.js'
import { PropBuilder } from '../../src/systems/props/propBuilder.js'
import { outdoors } from '../support/gigParts.js'

function boxOf(gear) {
  const builder = new PropBuilder()
  buildBackline(builder, [gear], createStream(1, 'test'))
  return new Box3().setFromBufferAttribute(builder.build().attributes.position)
}

test('the backline is upstage, on the deck, 0.75 m from every player and clear of itself', () => {
  const spare = fc.double({ min: 0, max: 6, noNaN: true })
  const lineUps = fc.array(fc.constantFrom(...ROLES), { minLength: 1, maxLength: 7 })
  fc.assert(
    fc.property(lineUps, spare, spare, fc.boolean(), (roles, wider, deeper, indoors) => {
      const [width, depth] = [spaceFor(roles).width + wider, spaceFor(roles).depth + deeper]
      const boxes = planBackline(roles, { width, depth, headroom: 2.6, room: indoors ? {} : null }).map(boxOf)
      const deck = new Box3(new Vector3(-width / 2, -0.001, 1.2), new Vector3(width / 2, 2.6, depth))
      boxes.forEach((box, i) => {
        expect(deck.containsBox(box)).toBe(true)
        expect(boxes.slice(0, i).filter((other) => other.intersectsBox(box))).toEqual([])
        for (const { x, z } of stagePlot(roles, width, depth))
          expect(box.distanceToPoint(new Vector3(x, 0.2, z))).toBeGreaterThanOrEqual(0.75)
      })
    }),
    { numRuns: 30, seed: 1 },
  )
})

test('the smallest pub stage has an amp for the guitar and one for the bass', () => {
  const gear = planBackline(ROLES, { ...spaceFor(ROLES), headroom: 2.4, room: {} })
  expect(gear.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['guitar', 'bass']))
})

test.each([0, 450, 2000])('on a slope, the subwoofers of a stage for %i meet the ground at both ends', (audience) => {
  const platform = outdoors(audience)
  const groundAt = (x) => 0.25 * x - platform.rise
  const builder = new PropBuilder()
  buildOutdoorStage(builder, platform, groundAt, createStream(1, 'test'))
  const stage = new Mesh(builder.build(), new MeshBasicMaterial({ side: DoubleSide }))
  const wing = wingOf(platform)
  for (const side of [-1, 1])
    for (const end of [-0.25, 0.25]) {
      const x = side * (platform.width / 2 + trussOf(platform) + wing / 2) + end * wing
      const [hit] = new Raycaster(new Vector3(x, groundAt(x) + 0.01, -1), new Vector3(0, 0, 1)).intersectObject(stage)
      expect(hit.point.z).toBeLessThan(-0.6)
    }
})

describe('the lights', () => {
  /** For each lamp, its brightness and its aim in each frame of 20 s. */
  function run({ bpm = 120, calm = false, beatsAt = (time) => (time * bpm) / 60, colors = null }) {
    const desk = new LightDesk(planRig(outdoors(2000)), 3)
    desk.setColors(colors)
    const frames = Array.from({ length: 1200 }, (_, frame) => {
      const beat = { bpm, beats: beatsAt(frame / 60), playing: true, song: 0, energy: 1, engaged: 1 }
      desk.update(beat, true, calm, 1 / 60)
      return desk.channels.map(({ color, level, aim }) => ({
        light: level * (0.21 * color.r + 0.72 * color.g + 0.07 * color.b),
        aim: aim.clone(),
        color: color.getHexString(),
      }))
    })
    return desk.channels.map((_, i) => frames.map((frame) => frame[i]))
  }

  /** The frames in which a light has risen by 12% of its most within a twentieth of a second, each rise counted once. */
  function flashes(lamp) {
    const most = Math.max(...lamp.map(({ light }) => light))
    const rising = lamp.map(({ light }, i) => i > 3 && light - lamp[i - 3].light > 0.12 * most)
    return rising.flatMap((rises, i) => (rises && !rising[i - 1] ? [i] : []))
  }

  test('flash on the beat, and move', () => {
    for (const lamp of run({ colors: [new Color('white')] })) {
      expect(flashes(lamp).map((frame) => frame / 30)).toEqual(Array.from({ length: 39 }, (_, i) => i + 1))
      expect(Math.max(...lamp.map(({ aim }) => aim.angleTo(lamp[0].aim)))).toBeGreaterThan(0.3)
      expect(Math.max(...lamp.slice(1).map(({ aim }, i) => aim.angleTo(lamp[i].aim)))).toBeLessThan(0.08)
    }
  })

  test.each([
    ...[159, 175, 240, 480].map((bpm) => [`${bpm} bpm`, { bpm }]),
    ['a clock at six times its speed', { beatsAt: (time) => time * 12 }],
    ['scrubbing', { beatsAt: (time) => 40 + 30 * Math.sin(time * 3) }],
  ])('never flash more than three times a second: %s', (_, options) => {
    for (const lamp of run(options)) {
      const frames = flashes(lamp)
      expect(frames.length).toBeGreaterThan(0)
      expect(frames.filter((frame, i) => frames[i + 3] - frame <= 60)).toEqual([])
    }
  })

  test('do not flash at all for someone who wants calm', () => {
    expect(run({ calm: true }).flatMap(flashes)).toEqual([])
  })

  test('take the colours that they are given', () => {
    const colors = ['#ff0000', '#00ff00', '#0000ff']
    const [lamp] = run({ colors: colors.map((color) => new Color(color)) })
    expect([230, 470, 710].map((frame) => `#${lamp[frame].color}`)).toEqual(colors)
  })
})
