import { AnimationMixer, Group, LoopOnce, Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import {
  CAST_CLIP_NAMES,
  CAST_TEMPO,
  createCastClip,
  JUMP,
  RUN_SPEED,
  SEAT,
  WALK_SPEED,
} from '../../src/systems/cast/clips.js'
import { CAST_BONES, createCastBones, restPositions, SOLE } from '../../src/systems/cast/skeleton.js'

/** Twice the quickest clip's rate, so that what the mixer does between keys is measured too. */
const RATE = 120
const SIDES = ['left', 'right']
const SPEEDS = { walk: WALK_SPEED, run: RUN_SPEED }
const ONCE = ['jump', 'sitDown', 'standUp']
const DANCES = ['dance1', 'dance2', 'dance3', 'dance4']
/** Metres. */
const TOUCHING = 0.001
/** Metres by which a joint may miss where it was heading a sixtieth of a second before. Impacts are allowed more. */
const JOLTS = { jump: 0.05, run: 0.03, clap: 0.03, dance2: 0.022, dance3: 0.022, walk: 0.015, other: 0.01 }
const REST = restPositions()

/** Where every joint is in each frame, with each shoe's heel and tip and the middle of each hand. */
function play(clip) {
  const bones = createCastBones()
  const root = new Group().add(bones[0])
  const mixer = new AnimationMixer(root)
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play()
  action.paused = true
  const carried = (bone, point) => bones[CAST_BONES.indexOf(bone)].localToWorld(point.sub(REST[bone]))
  return Array.from({ length: Math.round(clip.duration * RATE) + 1 }, (_, frame) => {
    action.time = frame / RATE
    mixer.update(0)
    root.updateMatrixWorld()
    const at = Object.fromEntries(
      bones.map((bone) => [bone.name, new Vector3().setFromMatrixPosition(bone.matrixWorld)]),
    )
    for (const side of SIDES) {
      at[`${side}Heel`] = carried(`${side}Foot`, new Vector3(REST[`${side}Foot`].x, 0, SOLE.heel))
      at[`${side}Tip`] = carried(`${side}Toes`, new Vector3(REST[`${side}Toes`].x, 0, SOLE.tip))
      const knuckles = at[`${side}IndexProximal`].clone().lerp(at[`${side}MiddleProximal`], 0.8)
      at[`${side}Palm`] = knuckles.lerp(at[`${side}Hand`], 0.35)
    }
    at.nose = carried('head', REST.head.clone().add(new Vector3(0, 0.1, -0.1)))
    at.skull = carried('head', REST.head.clone().add(new Vector3(0, 0.11, 0)))
    return at
  })
}

const clips = Object.fromEntries(CAST_CLIP_NAMES.map((name) => [name, createCastClip(name)]))
const films = Object.fromEntries(CAST_CLIP_NAMES.map((name) => [name, play(clips[name])]))

const least = (frames, measure) => Math.min(...frames.map(measure))
const most = (frames, measure) => Math.max(...frames.map(measure))
const range = (frames, measure) => most(frames, measure) - least(frames, measure)
const gap = (a, b) => most(Object.keys(a), (joint) => a[joint].distanceTo(b[joint]))
const bend = (a, b, c) => (b.clone().sub(a).angleTo(c.clone().sub(b)) * 180) / Math.PI
const knee = (at, side) => bend(at[`${side}UpperLeg`], at[`${side}LowerLeg`], at[`${side}Foot`])
const elbow = (at, side) => bend(at[`${side}UpperArm`], at[`${side}LowerArm`], at[`${side}Hand`])
const lowest = (at) => Math.min(at.leftHeel.y, at.leftTip.y, at.rightHeel.y, at.rightTip.y)

/** The furthest that a point moves over the ground in one spell of touching it, with the root moving at a speed. */
function slide(frames, point, speed) {
  let landed
  return most(frames, (at, frame) => {
    const place = new Vector3(at[point].x, 0, at[point].z - (speed * frame) / RATE)
    landed = at[point].y < TOUCHING ? (landed ?? place) : undefined
    return landed?.distanceTo(place) ?? 0
  })
}

describe.each(CAST_CLIP_NAMES)('%s', (name) => {
  const [clip, frames] = [clips[name], films[name]]

  test('has even keys for every bone, unit and on one hemisphere', () => {
    expect(clip.name).toBe(name)
    expect(clip.tracks.map((track) => track.name).sort()).toEqual(
      ['hips.position', ...CAST_BONES.map((bone) => `${bone}.quaternion`)].sort(),
    )
    for (const { times, values } of clip.tracks.filter((track) => track.name.endsWith('quaternion'))) {
      const step = clip.duration / Math.max(1, times.length - 1)
      const dot = (a, b) => [0, 1, 2, 3].reduce((sum, k) => sum + values[4 * a + k] * values[4 * b + k], 0)
      expect(most([...times], (time, i) => Math.abs(time - i * step))).toBeLessThan(1e-5)
      expect(most([...times], (_, i) => Math.abs(dot(i, i) - 1))).toBeLessThan(1e-5)
      expect(least([...times], (_, i) => dot(i, Math.max(0, i - 1)))).toBeGreaterThan(0.95)
    }
  })

  test('stands on the floor, never in it, and does not slide', () => {
    expect(Math.abs(least(frames, lowest))).toBeLessThan(0.003)
    if (name !== 'run' && name !== 'jump') expect(most(frames, lowest)).toBeLessThan(TOUCHING)
    for (const point of ['leftHeel', 'leftTip', 'rightHeel', 'rightTip'])
      expect(slide(frames, point, SPEEDS[name] ?? 0), point).toBeLessThan(0.008)
  })

  test('never locks a knee or an elbow', () => {
    for (const side of SIDES) {
      expect(least(frames, (at) => knee(at, side))).toBeGreaterThan(4)
      expect(least(frames, (at) => elbow(at, side))).toBeGreaterThan(6)
    }
  })

  test('has no jolt between frames, nor where it loops', () => {
    const loops = !ONCE.includes(name)
    if (loops) expect(gap(frames[0], frames.at(-1))).toBeLessThan(1e-5)
    const keys = (loops ? [...frames, ...frames.slice(1, 3)] : frames).filter((_, frame) => frame % 2 === 0)
    const jolt = most(keys.slice(2), (at, i) =>
      most(
        CAST_BONES,
        (bone) =>
          2 *
          at[bone]
            .clone()
            .lerp(keys[i][bone], 0.5)
            .distanceTo(keys[i + 1][bone]),
      ),
    )

    expect(jolt).toBeLessThan(JOLTS[name] ?? JOLTS.other)
  })

  test('keeps the hands off the head and out of the heaviest belly', () => {
    for (const hand of ['leftPalm', 'rightPalm']) {
      expect(least(frames, (at) => at[hand].distanceTo(at.skull))).toBeGreaterThan(0.2)
      const fromBelly = (at) => {
        const { x, y, z } = at[hand].clone().sub(at.spine)
        return Math.hypot(x / 0.19, Math.max(0, Math.abs(y) - 0.1) / 0.1, z / 0.17)
      }
      expect(least(frames, fromBelly)).toBeGreaterThan(name === 'dance3' ? 0.85 : 1.1)
    }
  })
})

test('a clip is new and the same each time', () => {
  const again = createCastClip('jump')
  expect(again.tracks).toEqual(clips.jump.tracks)
  expect(again.tracks[0].values).not.toBe(clips.jump.tracks[0].values)
})

describe.each(['walk', 'run'])('the gait of %s', (name) => {
  const frames = films[name]
  const atPhase = (phase) => frames[Math.round(phase * (frames.length - 1))]

  test('strikes with the left heel, then with the right half a cycle on', () => {
    for (const [at, side] of [
      [frames[0], 'left'],
      [atPhase(0.5), 'right'],
    ]) {
      expect(at[`${side}Heel`].y).toBeLessThan(TOUCHING)
      expect(at[`${side}Tip`].y).toBeGreaterThan(0.03)
      expect(at[`${side}Foot`].z).toBeLessThan(-0.2)
    }
    expect(atPhase(0.96).leftHeel.y).toBeGreaterThan(0.004)
  })

  test('moves the ankle little as the foot settles, and leaves from bent toes', () => {
    const settling = frames.slice(0, Math.round(0.1 * frames.length))
    expect(range(settling, (at, frame) => at.leftFoot.z - (SPEEDS[name] * frame) / RATE)).toBeLessThan(0.015)
    expect(most(frames, (at) => (at.leftTip.y < TOUCHING ? at.leftHeel.y : 0))).toBeGreaterThan(0.12)
  })

  test('sways the hips over the standing leg and drops the other side', () => {
    expect(atPhase(0.2).hips.x).toBeLessThan(-0.008)
    expect(atPhase(0.7).hips.x).toBeGreaterThan(0.008)
    expect(atPhase(0.14).leftUpperLeg.y - atPhase(0.14).rightUpperLeg.y).toBeGreaterThan(0.008)
  })

  test('swings arms and chest against the legs, under a steady head', () => {
    const lead = (part) => atPhase(0.93)[`right${part}`].z - atPhase(0.93)[`left${part}`].z
    expect(lead('UpperLeg')).toBeGreaterThan(0.01)
    expect(lead('UpperArm')).toBeLessThan(-0.02)
    expect(lead('Hand')).toBeLessThan(-0.25)
    expect(range(frames, (at) => at.nose.x - at.head.x)).toBeLessThan(0.008)
  })
})

test('the walk is upright, with its highest point over the standing leg', () => {
  const { walk } = films
  const top = walk.reduce((a, b) => (b.hips.y > a.hips.y ? b : a))
  expect(top.hips.y).toBeGreaterThan(REST.hips.y - 0.015)
  expect(Math.min(knee(top, 'left'), knee(top, 'right'))).toBeLessThan(14)
})

test('the run flies, leans and bends its arms', () => {
  const { run } = films
  const flying = run.filter((at) => lowest(at) > 0.01)
  expect(flying.length / run.length).toBeGreaterThan(0.3)
  expect(most(flying, (at) => at.hips.y)).toBe(most(run, (at) => at.hips.y))
  expect(most(run, (at) => at.neck.z - at.hips.z)).toBeLessThan(-0.04)
  expect(least(run, (at) => elbow(at, 'left'))).toBeGreaterThan(70)
})

test('every clip but the gaits starts with its feet where idle has them', () => {
  for (const name of CAST_CLIP_NAMES.filter((each) => !(each in SPEEDS)))
    for (const toes of ['leftToes', 'rightToes'])
      expect(films[name][0][toes].distanceTo(films.idle[0][toes]), name).toBeLessThan(0.001)
})

test('clips that play once join the loops on either side', () => {
  for (const [before, name, after] of [
    ['idle', 'jump', 'idle'],
    ['idle', 'sitDown', 'sit'],
    ['sit', 'standUp', 'idle'],
  ]) {
    expect(gap(films[before][0], films[name][0]), name).toBeLessThan(0.001)
    expect(gap(films[name].at(-1), films[after][0]), name).toBeLessThan(0.001)
  }
})

test('idle shifts its weight from leg to leg', () => {
  const eased = (at) => knee(at, 'left') - knee(at, 'right')
  expect(range(films.idle, (at) => at.hips.x)).toBeGreaterThan(0.07)
  expect(Math.min(most(films.idle, eased), -least(films.idle, eased))).toBeGreaterThan(10)
})

test('the jump is in free fall between its stated times, and only then', () => {
  const { jump } = films
  const [takeOff, landing] = [Math.round(JUMP.takeOff * RATE), Math.round(JUMP.landing * RATE)]
  expect(most([...jump.slice(0, takeOff + 1), ...jump.slice(landing)], lowest)).toBeLessThan(TOUCHING)
  expect(least(jump.slice(takeOff + 2, landing - 1), lowest)).toBeGreaterThan(0.005)
  const sag = jump[(takeOff + landing) / 2].hips.y - (jump[takeOff].hips.y + jump[landing].hips.y) / 2
  expect((8 * sag) / (JUMP.landing - JUMP.takeOff) ** 2).toBeCloseTo(9.81, 1)
})

test('a sitter is on the seat, with the calves before it and the hands still on the thighs', () => {
  const [at] = films.sit
  expect(at.hips.z).toBeCloseTo(SEAT.offset, 3)
  expect(at.leftUpperLeg.y - SEAT.height).toBeCloseTo(0.08, 1)
  for (const side of SIDES) {
    const thigh = at[`${side}UpperLeg`].clone().lerp(at[`${side}LowerLeg`], 0.73)
    expect(at[`${side}Foot`].z).toBeLessThan(SEAT.edge - 0.08)
    expect(at[`${side}Palm`].distanceTo(thigh)).toBeLessThan(0.11)
    expect(most(films.sit, (later) => later[`${side}Palm`].distanceTo(at[`${side}Palm`]))).toBeLessThan(0.002)
  }
})

test('lookAround looks both ways, wave waves above the shoulder and talk uses both hands', () => {
  const gaze = (at) => at.nose.x - at.head.x
  expect(Math.min(most(films.lookAround, gaze), -least(films.lookAround, gaze))).toBeGreaterThan(0.07)
  expect(least(films.wave, (at) => at.rightPalm.y - at.rightUpperArm.y)).toBeGreaterThan(0.1)
  expect(range(films.wave, (at) => at.rightPalm.x)).toBeGreaterThan(0.15)
  for (const hand of ['leftPalm', 'rightPalm']) expect(range(films.talk, (at) => at[hand].y)).toBeGreaterThan(0.15)
})

test('cheer keeps both hands overhead, and sway nods with them down', () => {
  for (const hand of ['leftPalm', 'rightPalm']) {
    expect(least(films.cheer, (at) => at[hand].y - at.skull.y)).toBeGreaterThan(0.05)
    expect(most(films.sway, (at) => at[hand].y - at.spine.y)).toBeLessThan(0)
  }
  expect(range(films.sway, (at) => at.nose.y - at.head.y)).toBeGreaterThan(0.02)
})

describe('to music', () => {
  const beat = (RATE * 60) / CAST_TEMPO
  const onBeats = (frames, offset) => frames.filter((_, frame) => frame % beat === offset)

  test.each(['clap', 'sway', ...DANCES])('%s lasts whole bars and dips on the beat', (name) => {
    const frames = films[name]
    expect((frames.length - 1) % (4 * beat)).toBe(0)
    expect(most(onBeats(frames, 0), (at) => at.hips.y)).toBeLessThan(
      least(onBeats(frames, beat / 2), (at) => at.hips.y),
    )
  })

  test('palms meet on each beat and never cross', () => {
    const apart = (at) => at.leftPalm.distanceTo(at.rightPalm)
    expect(most(onBeats(films.clap, 0), apart)).toBeLessThan(0.04)
    expect(least(onBeats(films.clap, beat / 2), apart)).toBeGreaterThan(0.2)
    for (const part of ['Palm', 'IndexIntermediate', 'MiddleIntermediate'])
      expect(
        least(films.clap, (at) => at[`right${part}`].x - at[`left${part}`].x),
        part,
      ).toBeGreaterThan(0.015)
  })

  test('the dances differ', () => {
    DANCES.forEach((name, i) => {
      const [one, other] = [films[name], films[DANCES.at(i - 1)]]
      const gaps = Array.from({ length: 8 * beat }, (_, frame) =>
        gap(one[frame % one.length], other[frame % other.length]),
      )
      expect(gaps.reduce((a, b) => a + b) / gaps.length).toBeGreaterThan(0.4)
    })
  })
})
