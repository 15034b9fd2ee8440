import { castClip, castRig, describeClip, loadModel, readRig, retarget } from 'backlot/systems'
import fc from 'fast-check'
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
import { createStream } from '../../src/systems/base/random.js'
import { readName } from '../../src/systems/retarget/meaning.js'
import { footErrors, furthestApart, jointPaths, limbErrors, plantedRuns, play, timesOf } from '../support/joints.js'
import { figureDocument, glbOf } from '../support/modelFiles.js'
import { CONVENTIONS, DISGUISES, flail, makeRig } from '../support/rigs.js'
import { SOAK } from '../support/soak.js'

const conventions = Object.keys(CONVENTIONS)
const made = (...recipe) => {
  const model = makeRig(...recipe)
  return { ...model, rig: readRig(model) }
}
const cast = {
  rig: castRig(),
  scene: castRig().model.scene,
  nodes: Object.fromEntries(Object.entries(castRig().bones).map(([bone, joint]) => [bone, joint.node])),
  facing: new Matrix4().makeRotationY(Math.PI),
}
/** Retargets a clip, and gives the joints of both figures through it. */
function both(clip, source, target, options, times = timesOf(clip)) {
  const result = retarget(clip, source.rig, target.rig, options)
  return { ...result, times, from: jointPaths(source, clip, times), onto: jointPaths(target, result.clip, times) }
}
/** The built-in walk on a made rig, carried forward at its own speed. */
function travellingWalk(figure) {
  const { clip, velocity } = retarget(castClip('walk'), cast.rig, figure.rig)
  const copy = clip.clone()
  const { times, values } = copy.tracks.find((track) => track.name === `${figure.nodes.hips.name}.position`)
  const toParent = figure.nodes.hips.parent.matrixWorld.clone().invert().setPosition(0, 0, 0)
  times.forEach((time, i) =>
    new Vector3()
      .fromArray(values, i * 3)
      .add(velocity.clone().multiplyScalar(time).applyMatrix4(toParent))
      .toArray(values, i * 3),
  )
  return copy
}
const worldTurn = (node) => node.getWorldQuaternion(new Quaternion())

describe('limbs', () => {
  test.each(conventions)("of every rig point as a %s rig's do", (convention) => {
    const source = made(convention)
    const clip = flail(source)
    for (const other of conventions) {
      const { from, onto } = both(clip, source, made(other, { seed: 2 }), { footLock: false })
      expect(Math.max(...limbErrors(from, onto)), other).toBeLessThan(0.3)
    }
  })

  test("roll alike from T, A and arms-down rests, whatever the bones' own axes", () => {
    const source = made()
    const clip = flail(source)
    const vertices = (changes) => {
      const { rig, scene, mesh } = made('mixamo', changes)
      const all = () =>
        Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
          mesh.getVertexPosition(i, new Vector3()),
        )
      return play(scene, retarget(clip, source.rig, rig).clip, [0.3, 0.8], all)
    }
    const expected = vertices({ seed: 0 })
    for (const changes of [
      { droop: 0.8, elbow: 0.6, seed: 5 },
      { droop: 1.57, seed: 6 },
      { mirrored: true, seed: 7 },
    ])
      expect(furthestApart(vertices(changes), expected), JSON.stringify(changes)).toBeLessThan(1e-3)
  })

  test('carry over from a mirrored bone too', () => {
    const source = made('mixamo', { mirrored: true })
    const { from, onto } = both(flail(source), source, made('daz'), { footLock: false })
    expect(Math.max(...limbErrors(from, onto))).toBeLessThan(0.3)
  })

  test.each(['split', 'sparse', 'rigify', 'biped'])('of a %s rig stay joined to the body', (convention) => {
    const [source, target] = [made(), made(convention)]
    const { onto } = both(flail(source), source, target)
    for (const [a, b] of [
      ['hips', 'leftUpperLeg'],
      ['leftUpperLeg', 'rightUpperLeg'],
      ['leftLowerLeg', 'leftFoot'],
      ['neck', 'leftShoulder'],
    ]) {
      const lengths = onto[0][a] ? onto.map((frame) => frame[a].distanceTo(frame[b])) : [0]
      expect(Math.max(...lengths) - Math.min(...lengths), `${a} to ${b}`).toBeLessThan(2e-3)
    }
  })

  test.each(['unreal', 'daz'])("spread a wrist's roll over a %s rig's twist bone", (convention) => {
    const [source, target] = [made('mixamo', { seed: 0 }), made(convention, { seed: 0, droop: 0, elbow: 0 })]
    const roll = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), 1.2)
    const clip = new AnimationClip('roll', 1, [
      new QuaternionKeyframeTrack(`${source.nodes.leftHand.name}.quaternion`, [0], roll.toArray()),
    ])
    const nodes = [target.nodes.leftLowerArm, target.twists.leftLowerArm, target.nodes.leftHand]
    const [angles] = play(target.scene, retarget(clip, source.rig, target.rig).clip, [0], () =>
      nodes.map((node) => worldTurn(node).angleTo(new Quaternion())),
    )
    expect(angles).toEqual([0, 0.6, 1.2].map((angle) => expect.closeTo(angle, 2)))
  })
})

test('skinned bones that hang from a control rig, or from the root, go with the body', () => {
  const [source, model] = [made(), makeRig('rigify')]
  const { nodes, armature, scene } = model
  const double = Object.assign(new Bone(), { name: 'ORG-handL' })
  nodes.leftHand.add(double)
  scene.updateMatrixWorld(true)
  armature.children[0].attach(double)
  for (const finger of nodes.leftHand.children.slice()) double.attach(finger)
  const stray = (nodes.stray = model.twists.rightLowerArm.children[0].children.at(-1).children[0].children[0])
  armature.children[0].attach(stray)
  const rig = readRig(model)
  expect(rig.bones.leftIndexProximal.node).toBe(nodes.leftIndexProximal)
  const { onto } = both(flail(source), source, { ...model, rig })
  for (const frame of onto) {
    expect(frame.leftHand.distanceTo(frame.leftMiddleProximal)).toBeCloseTo(0.09, 2)
    expect(frame.rightLittleIntermediate.distanceTo(frame.stray)).toBeLessThan(0.07)
  }
})

test('a body that lies down rests on the floor, however large its head', () => {
  const [source, model] = [made('mixamo', { seed: 0 }), makeRig()]
  const { position, skinIndex } = model.mesh.geometry.attributes
  const head = model.mesh.skeleton.bones.indexOf(model.nodes.head)
  for (let i = 0; i < position.count; i++) if (skinIndex.getX(i) === head) position.setZ(i, position.getZ(i) * 4)
  const onItsBack = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), -Math.PI / 2).toArray()
  const { name } = source.nodes.hips
  const clip = new AnimationClip('lie', 1, [
    new QuaternionKeyframeTrack(`${name}.quaternion`, [0], onItsBack),
    new VectorKeyframeTrack(`${name}.position`, [0], [0, 0.1, 0]),
  ])
  const [lowest] = play(model.scene, retarget(clip, source.rig, readRig(model)).clip, [0], () =>
    Math.min(...Array.from({ length: position.count }, (_, i) => model.mesh.getVertexPosition(i, new Vector3()).y)),
  )
  expect(Math.abs(lowest)).toBeLessThan(0.06)
})

test('motion capture whose rest is Y-up and whose motion is Z-up plays upright', () => {
  const source = made('mixamo', { skin: false })
  const clip = travellingWalk(source)
  const zUp = source.armature.children[0].quaternion
    .clone()
    .premultiply(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2))
  const turned = new AnimationClip('walk', -1, [
    ...clip.tracks,
    new QuaternionKeyframeTrack('Root.quaternion', [0], zUp.toArray()),
    new VectorKeyframeTrack('Root.position', [0], [0, -2, 0]),
  ])
  const target = made('daz')
  const rig = readRig({ ...source, clips: [turned] })
  expect(
    Math.max(...limbErrors(both(turned, { ...source, rig }, target).onto, both(clip, source, target).onto)),
  ).toBeLessThan(0.3)
})

test.each([
  [1, 5],
  [5, 1],
  [2, 3],
])('a spine of %i bones bends one of %i to the same chest and head', (from, onto) => {
  const [source, target] = [made('mixamo', { spine: from, seed: 0 }), made('mixamo', { spine: onto, neck: 0, seed: 0 })]
  const bend = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), 0.9 / from).toArray()
  const clip = new AnimationClip(
    'bow',
    1,
    source.rig.spine.map(({ name }) => new QuaternionKeyframeTrack(`${name}.quaternion`, [0], bend)),
  )
  const joints = [...target.rig.spine, target.rig.bones.head]
  const [angles] = play(target.scene, retarget(clip, source.rig, target.rig).clip, [0], () =>
    joints.map(({ node }) => worldTurn(node).angleTo(new Quaternion())),
  )
  expect(angles.slice(-2)).toEqual([expect.closeTo(0.9, 3), expect.closeTo(0.9, 3)])
  angles.slice(0, -1).forEach((angle, i) => expect(angle).toBeGreaterThan((angles[i - 1] ?? 0) + 0.05))
})

test('the result is the same however the target is posed, turned, renamed, scaled or contained', () => {
  const disguises = fc.subarray(Object.keys(DISGUISES), { minLength: 1 })
  const property = fc.property(fc.constantFrom(...conventions), disguises, fc.nat(), (convention, names, seed) => {
    const expected = both(castClip('walk'), cast, made(convention)).onto
    const model = makeRig(convention)
    for (const name of names) model.facing.multiply(DISGUISES[name](model.scene, createStream(seed, name)))
    expect(furthestApart(both(castClip('walk'), cast, { ...model, rig: readRig(model) }).onto, expected)).toBeLessThan(
      1e-3,
    )
  })
  fc.assert(property, { seed: 4, numRuns: SOAK ? 1500 : 50 })
})

describe('feet', () => {
  function errorsOf(clip, target, options) {
    const { from, onto, times, velocity } = both(clip, cast, target, options, timesOf(clip, 0, 120))
    const own = retarget(clip, cast.rig, cast.rig).velocity.clone().applyMatrix4(cast.facing)
    const runs = plantedRuns(from, times, 'leftFoot', own, 1, 0.085)
    expect(runs.length).toBeGreaterThan(0)
    return footErrors(onto, times, 'leftFoot', velocity.clone().applyMatrix4(target.facing), runs, 0.08)
  }

  test.each(conventions)('of a %s rig stay where they are planted', (convention) => {
    for (const name of ['walk', 'dance1', 'sitDown']) {
      const { slide, height } = errorsOf(castClip(name), made(convention))
      expect(Math.max(slide, height), name).toBeLessThan(0.02)
    }
  })

  test('that creep in the source are held only by the lock', () => {
    const clip = castClip('idle').clone()
    const { times, values } = clip.tracks.find((track) => track.name === 'hips.position')
    times.forEach((time, i) => (values[i * 3] += 0.04 * Math.sin((time / clip.duration) * Math.PI * 2)))
    expect(errorsOf(clip, made(), { footLock: false }).slide).toBeGreaterThan(0.03)
    expect(errorsOf(clip, made(), { footLock: true }).slide).toBeLessThan(0.005)
  })

  test('leave the ground in a jump, by a height that goes with the legs', () => {
    const peak = (figure) =>
      Math.max(...both(castClip('jump'), cast, figure).onto.map((frame) => frame.leftFoot.y)) - 0.08
    expect(peak(made())).toBeGreaterThan(0.25)
    expect(peak(made('mixamo', { legs: 0.5 })) / peak(made())).toBeLessThan(0.6)
  })
})

describe('root motion', () => {
  const source = made()
  const clip = travellingWalk(source)
  const gone = (paths) => paths.at(-1).hips.clone().sub(paths[0].hips)

  test("is kept, turned into the target's frame and scaled by the legs", () => {
    const { from, onto, speed } = both(clip, source, made('daz', { legs: 0.5, zUp: true }))
    expect(gone(from).z).toBeGreaterThan(1.3)
    expect(gone(onto).distanceTo(gone(from).multiplyScalar(0.5))).toBeLessThan(0.005)
    expect(speed).toBeCloseTo(gone(onto).z / clip.duration, 2)
  })

  test("is scaled rightly for hips at their parent's origin", () => {
    const target = made('malbers')
    expect(target.nodes.hips.position.length()).toBeLessThan(1e-9)
    const { from, onto } = both(clip, source, target)
    expect(gone(onto).z).toBeCloseTo(gone(from).z, 2)
  })

  test.each([
    ['another rig', () => made('split')],
    ['its own', () => source],
  ])('is removed or extracted on %s', (_, target) => {
    const kept = both(clip, source, target())
    for (const rootMotion of ['remove', 'extract']) {
      const { onto, travel, speed } = both(clip, source, target(), { rootMotion })
      expect(gone(onto).length()).toBeLessThan(1e-3)
      expect(speed).toBeCloseTo(kept.speed, 5)
      expect(travel?.values.at(-1)).toEqual(rootMotion === 'extract' ? expect.closeTo(gone(kept.onto).z, 2) : undefined)
    }
  })

  test('is not seen in sitting down', () => {
    const { onto, speed } = both(castClip('sitDown'), cast, source, { rootMotion: 'remove' })
    expect([speed, gone(onto).z]).toEqual([0, expect.closeTo(-0.38, 1)])
  })

  test('of a gait in place is read from its feet', () => {
    const speeds = ['walk', 'run', 'idle', 'dance1'].map((name) => describeClip(castClip(name), cast.rig).speed)
    expect(speeds).toEqual([1.35, 3.8, 0, 0].map((speed) => expect.closeTo(speed, 1)))
  })
})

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
