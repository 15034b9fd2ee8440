import { describeClip, loadModel, readRig, retarget } from 'backlot/systems'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import {
  AnimationClip,
  Bone,
  Group,
  InterpolateDiscrete,
  Matrix4,
  NumberKeyframeTrack,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { readName } from '../../src/systems/retarget/meaning.js'
import { furthestApart, limbErrors } from '../support/joints.js'
import { figureDocument, glbOf } from '../support/modelFiles.js'
import { both, made, travellingWalk } from '../support/retargeting.js'
import { flail, makeRig } from '../support/rigs.js'

describe('tracks', () => {
  const [source, target] = [made(), made('unreal')]
  const arm = source.nodes.leftUpperArm
  const keys = [0, 0.9, -0.4].map((angle) =>
    arm.quaternion
      .clone()
      .multiply(new Quaternion().setFromAxisAngle(new Vector3(0.6, 0, 0.8), angle))
      .toArray(),
  )
  const armClip = (times, values, ...rest) =>
    new AnimationClip('arm', 1, [new QuaternionKeyframeTrack(`${arm.name}.quaternion`, times, values.flat(), ...rest)])
  const error = (clip, times) => {
    const { from, onto } = both(clip, source, target, {}, times)
    return limbErrors(from, onto)[0]
  }

  test('that step do so at their own times', () => {
    expect(error(armClip([0, 0.31, 0.77], keys, InterpolateDiscrete), [0.305, 0.311, 0.765, 0.771, 1])).toBeLessThan(
      0.1,
    )
  })

  test('that are cubic follow their tangents', async () => {
    const document = figureDocument()
    const [sampler] = document
      .getRoot()
      .listAnimations()[0]
      .listChannels()
      .filter((channel) => channel.getTargetPath() === 'rotation')
      .map((channel) => channel.getSampler())
    const tangent = [0, 2, 0, 0]
    const values = sampler.getOutput().getArray()
    const cubic = Array.from({ length: values.length / 4 }, (_, i) => [
      tangent,
      [...values.subarray(i * 4, i * 4 + 4)],
      tangent,
    ])
    sampler
      .setInterpolation('CUBICSPLINE')
      .getOutput()
      .setArray(Float32Array.from(cubic.flat(2)))
    const model = await loadModel(await glbOf(document))
    const rig = readRig(model)
    const nodes = Object.fromEntries(Object.entries(rig.bones).map(([bone, joint]) => [bone, joint.node]))
    const { from, onto } = both(model.clips[0], { ...model, rig, nodes }, target)
    expect(Math.max(...from.map((frame) => Math.abs(frame.leftHand.z - frame.leftUpperArm.z)))).toBeGreaterThan(0.05)
    expect(limbErrors(from, onto)[0]).toBeLessThan(0.1)
  })

  test('of a single key hold it', () => expect(error(armClip([0.5], [keys[1]]), [0, 1])).toBeLessThan(0.1))

  test('whose keys change sign or length come out unit and on one hemisphere', () => {
    const { clip } = retarget(
      armClip(
        [0, 0.5, 1],
        keys.map((key, i) => key.map((value) => value * [1, -1, 1.01][i])),
      ),
      source.rig,
      target.rig,
    )
    for (const { values } of clip.tracks.filter((track) => track.name.endsWith('.quaternion'))) {
      const turns = Array.from({ length: values.length / 4 }, (_, i) => new Quaternion().fromArray(values, i * 4))
      expect(turns.every((turn, i) => Math.abs(turn.length() - 1) < 1e-6 && turn.dot(turns[i - 1] ?? turn) > 0)).toBe(
        true,
      )
    }
  })

  test('that are not finite, or name nothing in the source, are refused', () => {
    expect(() => retarget(armClip([0], [[NaN, 0, 0, 1]]), source.rig, target.rig)).toThrow(/not finite/)
    expect(() => retarget(armClip([0], [keys[0]]), target.rig, source.rig)).toThrow(/moves nothing in unreal/)
  })

  test('that do not carry over are listed, with the bones that are not mapped', () => {
    const model = makeRig('unity')
    model.nodes.hips.add(Object.assign(new Bone(), { name: 'Root_prop' }))
    const winged = { ...model, rig: readRig(model) }
    const moving = (name, size = 3) =>
      new VectorKeyframeTrack(name, [0, 1], [...Array(size).fill(1), ...Array(size).fill(1.1)])
    const tracks = [
      ...flail(winged).tracks,
      moving('LeftHand.position'),
      moving('Head.scale'),
      moving('Tail1.position'),
      moving('Root_prop.position'),
      moving('Camera.position'),
      new NumberKeyframeTrack('Skin.morphTargetInfluences[0]', [0], [1]),
    ]
    const { report, clip } = retarget(new AnimationClip('all', 1, tracks), winged.rig, target.rig)
    expect(Object.fromEntries(report.dropped.map(({ track, reason }) => [reason, track]))).toEqual({
      position: 'LeftHand.position',
      scale: 'Head.scale',
      bone: 'Tail1.position',
      prop: 'Root_prop.position',
      unbound: 'Camera.position',
      morph: 'Skin.morphTargetInfluences[0]',
    })
    expect(report.unmappedSource).toContain('Wing2_left')
    expect(report.unmappedTarget).toEqual(['Root', 'ik_hand_l', 'ik_foot_l', 'ik_hand_r', 'ik_foot_r'])
    expect(clip.tracks.filter((track) => !track.name.endsWith('.quaternion')).map((track) => track.name)).toEqual([
      'pelvis.position',
    ])
  })

  test('that lead with a T-pose report it and hold the next frame', () => {
    const clip = travellingWalk(source)
    for (const { name, values } of clip.tracks.filter(
      (track) => track.times.length > 1 && track.name.endsWith('.quaternion'),
    ))
      source.scene.getObjectByName(name.split('.')[0]).quaternion.toArray(values, 0)
    const { report, start, onto } = both(clip, source, target, {}, [0])
    expect([report.leadingTPose, start]).toEqual([true, clip.tracks[0].times[1]])
    expect(onto[0].leftHand.y).toBeLessThan(1)
    expect(retarget(travellingWalk(source), source.rig, target.rig).report.leadingTPose).toBe(false)
  })
})

describe('a creature', () => {
  function snake(prefix, length, roll) {
    const scene = new Group()
    const bones = [0, 1, 2].map((i) => Object.assign(new Bone(), { name: prefix + i }))
    bones.forEach((bone, i) => {
      bone.position.set(0, length, i * length)
      bone.rotation.set(roll * i, roll, 0)
      bone.updateMatrixWorld()
      ;(bones[i - 1] ?? scene).attach(bone)
    })
    return { scene, bones, nodes: { ...bones }, rig: readRig({ name: prefix, format: 'object', scene, clips: [] }) }
  }
  const source = snake('rib', 1, 0.4)
  const clip = flail({ nodes: { hips: source.bones[0], next: source.bones[1] } })

  test.each([
    ['equal names', 'rib', undefined],
    ['a map', 'coil', { coil0: 'rib0', coil1: 'rib1', coil2: 'rib2' }],
  ])('follows by %s, though the binds differ', (_, prefix, names) => {
    const target = { ...snake(prefix, 2, -1), facing: new Matrix4().makeScale(0.5, 0.5, 0.5) }
    const { from, onto } = both(clip, source, target, { names })
    expect(furthestApart(from, onto)).toBeLessThan(1e-3)
  })

  test('with no name in common is refused with the fix', () => {
    expect(() => retarget(clip, source.rig, made().rig)).toThrow(/rib is not a humanoid.*map of names/)
  })
})

describe('the cache', () => {
  test('an identical rig gives the same clip, and equal names alone do not', () => {
    const source = made()
    const clip = flail(source)
    expect(retarget(clip, source.rig, made().rig).clip).toBe(clip)
    expect(retarget(clip, source.rig, made('mixamo', { seed: 2 }).rig).clip).not.toBe(clip)
  })

  test('goes by the binds, and nothing that went in is altered', () => {
    const [source, target] = [made(), made('daz')]
    const clip = flail(source)
    const snapshot = () => JSON.stringify([AnimationClip.toJSON(clip), source.scene.toJSON(), target.scene.toJSON()])
    const before = snapshot()
    const result = retarget(clip, source.rig, readRig(target), { rootMotion: 'remove' })
    expect(snapshot()).toBe(before)
    expect(retarget(clip, made().rig, made('daz').rig, { rootMotion: 'remove' })).toBe(result)
    expect(retarget(clip, made().rig, made('daz', { legs: 0.9 }).rig, { rootMotion: 'remove' })).not.toBe(result)
  })

  test('lets go of clips and rigs that nobody holds', async () => {
    setFlagsFromString('--expose-gc')
    const [source, kept] = [made(), made('daz')]
    const lasting = flail(source)
    const references = (() => {
      const [clip, target] = [flail(source), made('unreal')]
      retarget(lasting, source.rig, target.rig)
      return [clip, retarget(clip, source.rig, kept.rig), target.rig, target.scene].map((value) => new WeakRef(value))
    })()
    // The optimising compiler may hold a closure for a moment.
    const held = () => (runInNewContext('gc')(), references.map((reference) => reference.deref() !== undefined))
    await expect.poll(held, { timeout: 5000 }).toEqual([false, false, false, false])
    expect(lasting.name + kept.name).toBe('flaildaz')
  })
})

describe('meanings', () => {
  const NAMES = {
    stand: [
      'Idle',
      'Idle_Loop',
      'Breathing Idle',
      'stand',
      'A_Idle_Standing_Masc',
      'MM_Idle',
      'idle01',
      'Spell_Simple_Idle_Loop',
    ],
    walk: ['Walking_A', 'Walk_Loop', 'WALK', 'walkForward', 'walkforward', 'Female_Walk', 'Injured Walking'],
    run: ['Running_A', 'Jog_Fwd_Loop', 'Sprint_Loop', 'Fast Run', 'Gallop'],
    jump: ['Jump', 'Female_RunningJump', 'Jump_Full_Long'],
    sit: ['Sitting_Idle_Loop', 'Sit_Chair_Idle', 'Sitting'],
    dance: ['Dance_Loop', 'Hip Hop Dancing', 'dance2', 'Swing Dancing'],
    attack: [
      '1H_Melee_Attack_Chop',
      'Punch_Jab',
      'SwordSlash',
      'atk01',
      'Standing Melee Attack Downward',
      'Kick_Left',
      'Pistol_Shoot',
    ],
    cast: ['Spellcast_Shoot', 'Spell_Simple_Shoot', 'Standing 2H Magic Attack 01', 'cast_1'],
    wound: ['Hit_A', 'HitRecieve', 'GetHit', 'Standing React Small From Front', 'wound2', 'Take Damage'],
    death: ['Death01', 'Dying', 'die', 'Standing React Death Backward', 'Dead'],
    dead: ['Death_A_Pose', 'Dead_Loop'],
    null: [
      'Sitting_Enter',
      'Sit_Chair_StandUp',

      'T-Pose',
      'Swim_Idle_Loop',
      'Standing Dodge Left',
      'Broadcast',
      'Whittle',
      'Prune',
      'Soldier',
      'Jumping Jacks',
      'standUp',
      'sitDown',
    ],
  }
  test.each(Object.entries(NAMES))('%s', (meaning, names) => {
    expect(names.filter((name) => String(readName(name, false).meaning) !== meaning)).toEqual([])
  })

  const source = made()
  const meaningOf = (clip, name, file = 'pack.fbx') =>
    describeClip(Object.assign(clip, { name }), readRig({ ...source, name: file })).meaning

  test('one frame of lying dead is a pose, never the death', () => {
    expect([meaningOf(flail(source, 1, 1), 'Death'), meaningOf(flail(source), 'Death')]).toEqual(['dead', 'death'])
  })

  test("the armature's name says nothing, and a clip with none goes by its file, then by its steps", () => {
    expect(meaningOf(flail(source), 'DanceRig|Wave')).toBe(null)
    expect(meaningOf(flail(source), 'Armature|mixamo.com|Layer0', 'Knight@Samba Dancing.fbx')).toBe('dance')
    expect(meaningOf(travellingWalk(source), 'Take 001', '02_01.bvh')).toBe('walk')
  })
})
