import { castClip, describeClip, readRig, retarget } from 'backlot/systems'
import fc from 'fast-check'
import { AnimationClip, Bone, Quaternion, QuaternionKeyframeTrack, Vector3, VectorKeyframeTrack } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { createStream } from '../../src/systems/base/random.js'
import { footErrors, furthestApart, limbErrors, plantedRuns, play, timesOf } from '../support/joints.js'
import { both, cast, conventions, made, travellingWalk, worldTurn } from '../support/retargeting.js'
import { DISGUISES, flail, makeRig } from '../support/rigs.js'
import { SOAK } from '../support/soak.js'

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
