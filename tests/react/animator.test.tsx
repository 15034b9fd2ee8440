import { Actor, Terrain, type ActorHandle } from 'backlot'
import { createRef } from 'react'
import {
  AnimationClip,
  BufferAttribute,
  InterpolateDiscrete,
  InterpolateLinear,
  QuaternionKeyframeTrack,
  NumberKeyframeTrack,
  Quaternion,
  Vector3,
  type Mesh,
} from 'three/webgpu'
import { describe, expect, test, vi } from 'vitest'
import {
  apart,
  at,
  bareModel,
  droop,
  framesWanted,
  greatestStep,
  mount,
  packOf,
  poseOf,
  record,
} from '../support/actors.js'
import { corpusFile } from '../support/corpus.js'
import { play as playOnMixer } from '../support/joints.js'

const PACK = {
  Idle_Loop: ['idle'],
  Punch_Jab: ['wave', 0.5, 1],
  Sword_Attack: ['clap', 0.5, 2],
  Attack02: ['talk', 0.5, 2],
  Spellcast: ['dance1', 0.5],
  Hit_Chest: ['dance2', 0.5],
  Hit_Head: ['dance3', 0.5],
  Death_A_Pose: ['sit', 0],
  Death_A: ['sitDown', 1],
}

async function actorWith(props = {}, beside = null) {
  const ref = createRef<ActorHandle>()
  const tree = (more) => (
    <>
      {beside}
      <Actor ref={ref} height={1.75} {...props} {...more} />
    </>
  )
  const scene = await mount(tree({}))
  const { animator, object } = ref.current
  const poses = (frames, options?) => record(scene, frames, () => poseOf(animator), options)
  return { scene, animator, object, poses, set: (more) => scene.rerender(tree(more)) }
}

const fighter = async (props = {}) => actorWith({ clips: [await packOf(PACK)], ...props })
const facing = (animator, bone) =>
  new Vector3(0, 0, -1).applyQuaternion(animator.bone(bone).getWorldQuaternion(new Quaternion()))

describe('choosing', () => {
  test('by name or meaning, with given clips before the built-in ones', async () => {
    const { animator } = await fighter()
    expect(animator.current).toBe('Idle_Loop')
    const asked = ['idle', 'stand', 'walk', 'dance', 'Sword_Attack', 'hit_head', 'death', 'dead']
    expect(asked.map((name) => animator.play(name))).toEqual([
      'Idle_Loop',
      'Idle_Loop',
      'walk',
      'dance1',
      'Sword_Attack',
      'Hit_Head',
      'Death_A',
      'Death_A_Pose',
    ])
  })

  test('attacks, casts and wounds take turns, play once, and go back', async () => {
    const onFinish = vi.fn()
    const { animator, scene } = await fighter({ play: 'walk', onFinish })
    const played = []
    for (const name of ['attack', 'wound', 'attack', 'cast', 'wound', 'attack', 'attack']) {
      played.push(animator.play(name))
      await scene.step(40)
      expect(animator.current).toBe('walk')
    }
    expect(new Set(played).size).toBe(6)
    expect(played.at(-1)).toBe(played[0])
    expect(onFinish.mock.calls.map(([{ clip }]) => clip)).toEqual(played)
  })

  test('the first motion id that has a match picks the clips that take turns', async () => {
    const { animator } = await fighter()
    const turns = (motionIds) => [0, 1, 2].map(() => animator.play('attack', { motionIds }))
    expect(new Set(turns([9, 2, 1]))).toEqual(new Set(['Sword_Attack', 'Attack02']))
    expect(new Set(turns([1, 2]))).toEqual(new Set(['Punch_Jab']))
    expect(new Set(turns([9])).size).toBe(3)
  })

  test('an attack goes on through a change of body, and loses nobody a turn', async () => {
    const [onCue, onFinish] = [vi.fn(), vi.fn()]
    const { animator, scene, set } = await fighter({ cues: { attack: { hit: 0.1 } }, onCue, onFinish })
    const first = animator.play('attack')
    await scene.step(20)
    await set({ seed: 4 })
    expect(animator.current).toBe(first)
    await scene.step(12)
    expect([onCue.mock.calls.length, onFinish.mock.calls.length]).toEqual([1, 1])
    expect(new Set([first, animator.play('attack'), animator.play('attack')]).size).toBe(3)
  })

  test('death plays once and holds, whatever is laid over it', async () => {
    const [onFinish, target] = [vi.fn(), new Vector3(2, 1, -1)]
    const { animator, scene, set, poses } = await fighter({
      play: 'death',
      upper: 'wave',
      speed: 2,
      lookAt: target,
      onFinish,
    })
    const falling = await poses(70)
    expect(apart(falling[0], falling.at(-1))).toBeGreaterThan(0.1)
    target.x = -2
    expect(apart((await poses(100)).at(-1), falling.at(-1))).toBeLessThan(1e-6)
    await set({ seed: 4 })
    await scene.step(2)
    expect(apart(poseOf(animator), falling.at(-1))).toBeLessThan(1e-6)
    expect(onFinish.mock.calls).toEqual([[{ clip: 'Death_A' }]])
  })

  test('a dead pose is never the death', async () => {
    const onError = vi.fn()
    const { animator } = await actorWith({ clips: [await packOf({ Death: ['sit', 0] })], onError })
    expect([animator.play('death'), animator.play('dead')]).toEqual([null, 'Death'])
    expect(onError).toHaveBeenCalledOnce()
  })

  test('a clip for another rig is reported once, and the body stands and walks without it', async () => {
    const onError = vi.fn()
    const stray = (name) => new AnimationClip(name, 1, [new NumberKeyframeTrack('Nobody.position[x]', [0, 1], [0, 1])])
    const { animator, scene } = await actorWith({ clips: [stray('Idle'), stray('')], onError })
    expect(droop(animator)).toBeGreaterThan(0.5)
    animator.speed = 1.3
    await scene.step(30)
    expect(animator.current).toBe('walk')
    expect(onError.mock.calls.map(([error]) => error.message)).toEqual([expect.stringMatching(/"Idle" moves nothing/)])
  })

  test.each(['sit', 'sitDown'])('standing up from %s stays up', async (play) => {
    const { animator, scene, set } = await actorWith({ play })
    await scene.step(40, { delta: 0.1 })
    expect(at(animator, 'hips').y).toBeLessThan(0.7)
    await set({ play: 'standUp' })
    await scene.step(40, { delta: 0.1 })
    expect(animator.current).toBe('idle')
  })
})

describe('blending', () => {
  test('a crossfade takes 0.3 s', async () => {
    const { animator, poses, set } = await actorWith({ rate: 0 })
    const [start] = await poses(1)
    await set({ play: 'sit' })
    const frames = await poses(30)
    const drop = (pose) => (start[0].y - pose[0].y) / (start[0].y - at(animator, 'head').y)
    expect(drop(frames[8])).toBeCloseTo(0.5, 0.5)
    expect(drop(frames[15])).toBeLessThan(0.99)
    expect(drop(frames[18])).toBeCloseTo(1, 6)
  })

  test('interruptions in every frame never snap', async () => {
    const { animator, poses } = await actorWith({ play: 'dance2', rate: 0 })
    await poses(1)
    const before = (frame) => animator.play(['sit', 'idle', 'sit'][frame % 3], { fade: 3 })
    const frames = await poses(120, { before })
    const steps = frames.slice(1).map((pose, i) => pose.map((point, k) => point.clone().sub(frames[i][k])))
    expect(greatestStep(steps)).toBeLessThan(0.01)
  })

  test('asking again for the loop that plays changes nothing', async () => {
    const [a, b] = [await actorWith(), await actorWith()]
    await Promise.all([a.poses(1), b.poses(1)])
    a.animator.play('wave')
    const [once, always] = [await a.poses(12), await b.poses(12, { before: () => b.animator.play('wave') })]
    expect(apart(once.at(-1), always.at(-1))).toBeLessThan(1e-9)
  })

  test('the upper layer leaves the legs to the body', async () => {
    const [plain, waving] = [await actorWith({ play: 'walk' }), await actorWith({ play: 'walk', upper: 'wave' })]
    const last = async (frames) => [(await plain.poses(frames)).at(-1), (await waving.poses(frames)).at(-1)]
    const [a, b] = await last(60)
    expect(apart(a.slice(3), b.slice(3))).toBeLessThan(1e-9)
    expect(apart(a, b)).toBeGreaterThan(0.5)
    await waving.set({ upper: undefined })
    expect(apart(...((await last(20)) as [never, never]))).toBeLessThan(1e-9)
  })

  test.each([InterpolateLinear, InterpolateDiscrete])('sparse keys play as in three’s mixer (%d)', async (mode) => {
    const model = await bareModel()
    const keys = [
      [0, 0, 0, 1],
      [0, 0.6, 0, -0.8],
      [0.8, 0, 0, 0.6],
    ].flat()
    const clip = new AnimationClip('Flail', 1, [
      new QuaternionKeyframeTrack('LeftArm.quaternion', [0.1, 0.4, 0.9], keys, mode),
    ])
    model.animations = [clip]
    const { animator, scene } = await actorWith({ model })
    animator.play('Flail', { hold: true })
    const played = await record(scene, 16, () => animator.bone('leftUpperArm').quaternion.clone(), { delta: 0.07 })
    const times = played.map((_, i) => Math.min(0.07 * (i + 1), 1))
    const due = playOnMixer(model, clip, times, () => model.getObjectByName('LeftArm').quaternion.clone().normalize())
    expect(Math.max(...played.map((rotation, i) => rotation.angleTo(due[i])))).toBeLessThan(1e-3)
  })

  test('rate scales time', async () => {
    const [slow, fast] = [await actorWith({ play: 'dance1' }), await actorWith({ play: 'dance1', rate: 2 })]
    expect(apart((await slow.poses(40)).at(-1), (await fast.poses(20)).at(-1))).toBeLessThan(1e-6)
  })

  test('a model’s morph tracks play over any body clip, and stop with their request', async () => {
    const model = await bareModel()
    const mesh = model.getObjectByProperty('isMesh', true) as Mesh
    mesh.geometry.morphAttributes.position = [new BufferAttribute(mesh.geometry.attributes.position.array.slice(), 3)]
    mesh.updateMorphTargets()
    const track = new NumberKeyframeTrack(`${mesh.name}.morphTargetInfluences`, [0, 1], [0, 1])
    model.animations = [new AnimationClip('Idle_Blink', 1, [track])]
    const { animator, object, scene, set } = await actorWith({ model, play: 'Idle_Blink' })
    const influences = object.getObjectByProperty('isMesh', true).morphTargetInfluences
    await scene.step(30)
    expect(influences[0]).toBeCloseTo(0.5, 2)
    expect(droop(animator)).toBeGreaterThan(0.5)
    expect(mesh.morphTargetInfluences).toEqual([0])
    await set({ play: 'walk' })
    await scene.step(20)
    expect(influences[0]).toBe(0)
  })
})

describe('gait', () => {
  /** The furthest that the stiller of a foot's ankle and ball strays while the ball is down, and how deep that sinks. */
  async function footingAt(speed, props) {
    const { animator, object, scene } = await actorWith(props)
    const floor = animator.rig.bones.leftToes.position.y * (1.75 / animator.rig.height)
    const options = { delta: 1 / 120, before: () => (object.position.z -= speed / 120) }
    const frames = (
      await record(scene, 500, () => [at(animator, 'leftFoot'), at(animator, 'leftToes')], options)
    ).slice(100)
    const heights = frames.map(([, ball]) => ball.y - floor)
    let [slid, slide, down] = [0, 0, 0]
    for (let i = 1; i < frames.length; i++) {
      const steps = frames[i].map((point, k) => point.z - frames[i - 1][k].z).sort((a, b) => Math.abs(a) - Math.abs(b))
      const planted = Math.max(heights[i], heights[i - 1]) < 0.004
      slid = planted ? slid + steps[0] : 0
      slide = Math.max(slide, Math.abs(slid))
      down += Number(planted) / frames.length
    }
    return { slide, down, sink: -Math.min(...heights) }
  }

  test.each([0.3, 0.8, 1.35, 2.3, 6])('at %d m/s a planted foot holds', async (speed) => {
    for (const props of [{ speed }, { speed: 'auto' }]) {
      const { slide, down, sink } = await footingAt(speed, props)
      expect(slide).toBeLessThan(0.025)
      expect(down).toBeGreaterThan(0.2)
      expect(sink).toBeLessThan(0.004)
    }
  })

  test('a wide stand blended with a walk keeps the feet out of the floor', async (context) => {
    const clips = [corpusFile(context, 'rigs/rigify-clip-library.glb')]
    expect((await footingAt(0.3, { speed: 0.3, clips })).sink).toBeLessThan(0.004)
  })

  test('from a stand to a sprint and back, feet alternate', async () => {
    const onFootstep = vi.fn()
    const { animator, scene } = await actorWith({ speed: 0, onFootstep })
    const before = (frame) => (animator.speed = 6 * Math.sin((Math.PI * frame) / 900) ** 2)
    const names = await record(scene, 900, () => animator.current, { before })
    expect(names.filter((name, i) => name !== names[i - 1])).toEqual(['idle', 'walk', 'run', 'walk', 'idle'])
    expect(onFootstep.mock.calls.map(([{ foot }]) => foot[0]).join('')).toMatch(/^r?(lr){15,}l?$/)
  })

  test('a jump in speed does not snap, and a teleport is no sprint', async () => {
    const { animator, object, poses, set, scene } = await actorWith({ speed: 3.8 })
    const steady = greatestStep(await poses(60))
    expect(
      greatestStep(await poses(200, { before: (frame) => (animator.speed = frame % 74 < 37 ? 0 : 3.8) })),
    ).toBeLessThan(steady * 1.3)
    await set({ speed: 'auto' })
    await scene.step(30)
    object.position.x = 50
    await scene.step(2)
    expect(animator.speed).toBe(0)
  })

  test('a walk that plays once under a speed still ends', async () => {
    const [{ animator, scene }, onFinish] = [await actorWith({ speed: 0 }), vi.fn()]
    animator.play('walk', { onFinish })
    await scene.step(120)
    expect(onFinish).toHaveBeenCalledOnce()
  })

  test.each([30, 144])('extracted travel moves the object at the clip’s speed, at %d Hz', async (rate) => {
    const { animator, object, scene } = await actorWith({
      play: 'walk',
      rootMotion: 'extract',
      'rotation-y': Math.PI / 2,
    })
    await scene.step(3 * rate, { delta: 1 / rate })
    expect(object.position.distanceTo({ x: -3 * animator.describe('walk').speed, y: 0, z: 0 })).toBeLessThan(0.01)
    expect(object.position.x).toBeLessThan(-3)
  })
})

test('each event comes once, at 30, 60 and 144 Hz alike', async () => {
  const runs = []
  for (const rate of [30, 60, 144]) {
    const log = []
    const { animator, scene } = await fighter({
      play: 'walk',
      cues: { walk: { start: 0 }, cast: { start: 0, loose: 0.25, end: 0.5 } },
      onFootstep: ({ foot, clip }) => clip === 'walk' && log.push(foot),
      onCue: ({ clip, name }) => log.push(`${clip} ${name}`),
      onFinish: ({ clip }) => log.push(`${clip} finished`),
    })
    await scene.step(2.5 * rate, { delta: 1 / rate })
    animator.play('cast', { layer: 'upper' })
    await scene.step(rate, { delta: 1 / rate })
    runs.push(log.sort())
  }
  expect(runs[0].filter((event) => event.startsWith('Spell'))).toEqual(
    ['end', 'finished', 'loose', 'start'].map((name) => `Spellcast ${name}`),
  )
  expect(runs[0].filter((event) => event === 'left').length).toBeGreaterThan(2)
  expect(runs.slice(1)).toEqual([runs[0], runs[0]])
})

test('frames are asked for only while something moves', async () => {
  const { animator, scene, set } = await fighter({ lookAt: [1, 1, -1] })
  expect(await framesWanted(scene, 20)).toBe(20)
  await set({ rate: 0 })
  expect(await framesWanted(scene)).toBeLessThan(60)
  await set({ rate: 0, play: 'sit' })
  expect(await framesWanted(scene)).toBeGreaterThan(17)
  await set({ play: 'death' })
  expect(await framesWanted(scene)).toBeLessThan(70)
  expect(animator.current).toBe('Death_A')
})

describe('after the clips', () => {
  test('the head looks at a point as far as it can, and lets go', async () => {
    const { animator, scene, set } = await actorWith({ rate: 0, 'rotation-y': 0.3 })
    const rest = facing(animator, 'head')
    await set({ lookAt: [1, 2, -2] })
    await scene.step(60)
    expect(facing(animator, 'head').angleTo(new Vector3(1, 2, -2).sub(at(animator, 'head')))).toBeLessThan(0.04)
    await set({ lookAt: [0.5, 1.6, 3] })
    await scene.step(60)
    expect(facing(animator, 'head').angleTo(rest)).toBeLessThan(1.4)
    await set({ lookAt: null })
    await scene.step(20)
    expect(facing(animator, 'head').angleTo(rest)).toBeLessThan(1e-6)
  })

  test('offsets never accumulate', async () => {
    const { animator, scene } = await actorWith({ rate: 0 })
    const rest = facing(animator, 'head')
    animator.offset('head', [0, 0.5, 0])
    for (const frames of [1, 300]) {
      await scene.step(frames)
      expect(facing(animator, 'head').angleTo(rest)).toBeCloseTo(0.5, 5)
    }
    expect(facing(animator, 'head').x).toBeLessThan(rest.x)
    animator.offset('head', null)
    await scene.step()
    expect(facing(animator, 'head').angleTo(rest)).toBeLessThan(1e-6)
  })

  const BODIES = ['built-in', 'centimetres', 'loose feet', 'quaternius-woman-zup.fbx', 'town-woman.glb']
  async function bodyOf(name, context) {
    if (name.includes('.')) return corpusFile(context, `rigs/${name}`)
    if (name === 'built-in') return undefined
    const model = await bareModel({ size: 100 })
    if (name === 'loose feet') for (const foot of ['LeftFoot', 'RightFoot']) model.attach(model.getObjectByName(foot))
    return model
  }
  const shin = (animator) => at(animator, 'leftFoot').distanceTo(at(animator, 'leftLowerLeg'))

  test.for(BODIES)('hands and feet reach, and feet meet a slope: %s', async (name, context) => {
    const slope = (x, z) => 0.3 * x + 0.2 * z + 1
    const props = {
      model: await bodyOf(name, context),
      play: 'lookAround',
      rate: 0,
      footIK: false,
      position: [2, 0, 1],
    }
    const { animator, scene, set } = await actorWith(props, <Terrain heightAt={slope} />)
    const feet = ['leftFoot', 'rightFoot']
    const [level, length] = [feet.map((foot) => at(animator, foot).y - slope(2, 1)), shin(animator)]
    await set({ footIK: true })
    await scene.step(100)
    for (const [i, foot] of feet.entries()) {
      const { x, y, z } = at(animator, foot)
      expect(y - slope(x, z)).toBeCloseTo(level[i], 2)
    }
    expect(shin(animator)).toBeCloseTo(length, 3)

    const goals = {
      rightHand: at(animator, 'rightUpperArm').add({ x: 0.05, y: 0, z: -0.3 }),
      leftFoot: at(animator, 'leftFoot').add({ x: 0, y: 0.3, z: -0.2 }),
    }
    for (const [end, goal] of Object.entries(goals)) animator.reach(end, goal)
    await scene.step(30)
    for (const [end, goal] of Object.entries(goals)) expect(at(animator, end).distanceTo(goal)).toBeLessThan(0.002)
    expect(shin(animator)).toBeCloseTo(length, 3)
    expect(at(animator, 'leftLowerLeg').z).toBeLessThan(at(animator, 'leftUpperLeg').z - 0.1)
  })
})

test('new clips and a new name together raise no error about the old name', async () => {
  const onError = vi.fn()
  const { set, animator } = await actorWith({ clips: [await packOf({ Bow: ['wave'] })], play: 'Bow', onError })
  await set({ clips: [await packOf({ Nod: ['talk'] })], play: 'Nod' })
  expect([animator.current, onError.mock.calls]).toEqual(['Nod', []])
})

test.each([0, 4])('carried through the air at %i m/s, it leaps without rising, and lands', async (speed) => {
  const { scene, animator, poses } = await actorWith({ speed })
  const before = await poses(20)
  animator.airborne = true
  const flying = await poses(90)
  expect(animator.current).toBe('jump')
  expect(Math.max(...flying.map(([head]) => head.y))).toBeLessThan(1.65)
  expect(Math.max(...flying.map((pose) => Math.min(pose[3].y, pose[4].y)))).toBeGreaterThan(0.17)
  animator.airborne = false
  const landing = await poses(20)
  expect(animator.current).toBe(speed ? 'run' : 'jump')
  expect(greatestStep([...before, ...flying, ...landing])).toBeLessThan(0.25)
  await scene.step(70)
  expect(animator.current).toBe(speed ? 'run' : 'idle')
})
