import fc from 'fast-check'
import { AnimationClip, Bone, BoxGeometry, Group, Matrix4, Mesh, QuaternionKeyframeTrack, Vector3 } from 'three/webgpu'
import { readRig } from 'backlot/systems'
import { describe, expect, test } from 'vitest'
import { createStream } from '../../src/systems/base/random.js'
import { CONVENTIONS, CORE, DISGUISES, makeRig } from '../support/rigs.js'
import { SOAK } from '../support/soak.js'

const conventions = Object.keys(CONVENTIONS)
const wrongBones = (rig, nodes) =>
  [...new Set([...Object.keys(nodes), ...Object.keys(rig.bones)])].filter(
    (bone) => !/spine|chest/i.test(bone) && rig.bones[bone]?.node !== nodes[bone],
  )
const near = (vector, expected) => expect(vector.distanceTo(new Vector3(...expected))).toBeLessThan(1e-4)

describe.each(conventions)('a %s rig', (convention) => {
  test('gives every bone down to the fingers', () => {
    const model = makeRig(convention)
    expect(wrongBones(readRig(model), model.nodes)).toEqual([])
  })

  test('gives them with no names, and with its names shuffled', () => {
    for (const seed of [1, 2, 3, 4]) {
      const model = makeRig(convention)
      DISGUISES.renamed(model.scene, createStream(seed, ''))
      expect(wrongBones(readRig(model), model.nodes)).toEqual([])
    }
  })

  test('gives its limbs with no skin', () => {
    const model = makeRig(convention, { skin: false })
    expect(wrongBones(readRig(model), model.nodes).filter((bone) => CORE.includes(bone))).toEqual([])
  })
})

test('any mix of proportions and habits is read', () => {
  const shape = fc.record({
    legs: fc.double({ min: 0.45, max: 1.3, noNaN: true }),
    arms: fc.double({ min: 0.7, max: 1.3, noNaN: true }),
    droop: fc.double({ min: -0.2, max: 1.5, noNaN: true }),
    elbow: fc.double({ min: 0, max: 0.7, noNaN: true }),
    spine: fc.integer({ min: 1, max: 6 }),
    zUp: fc.boolean(),
    fingers: fc.boolean(),
    clavicles: fc.boolean(),
  })
  const property = fc.property(
    fc.constantFrom(...conventions),
    shape,
    fc.boolean(),
    (convention, changes, nameless) => {
      const model = makeRig(convention, { ...changes, extras: false })
      if (nameless) model.scene.traverse((node) => (node.name = ''))
      expect(wrongBones(readRig(model), model.nodes).filter((bone) => CORE.includes(bone))).toEqual([])
    },
  )
  fc.assert(property, { seed: 4, numRuns: SOAK ? 3000 : 100 })
})

test('feet decide the sides where the names have them backward', () => {
  const model = makeRig('unity', { extras: false })
  model.scene.traverse(
    (node) => (node.name = node.name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left'))),
  )
  expect(wrongBones(readRig(model), model.nodes)).toEqual([])
})

describe('the frame', () => {
  test.each([
    [{ droop: 0 }, 'T'],
    [{ droop: 0.75 }, 'A'],
    [{ droop: 1.45 }, 'down'],
  ])('arms at %o are %s', (changes, pose) => expect(readRig(makeRig('mixamo', changes)).restPose).toBe(pose))

  test('up, front, units and height are found in a Z-up file in centimetres', () => {
    const rig = readRig(makeRig('mixamo', { zUp: true, unit: 0.01 }))
    near(rig.up, [0, 0, 1])
    near(rig.front, [0, -1, 0])
    expect([rig.unit, Math.round(rig.height)]).toEqual([0.01, 175])
    near(rig.bones.leftFoot.position.clone().applyMatrix4(rig.upright), [-9, 8, 0])
  })

  test('an origin at the hips, or a raised sword, does not change the height', () => {
    const model = makeRig()
    model.armature.position.y = -0.96
    model.nodes.rightHand.add(new Mesh(new BoxGeometry(4, 4, 4)))
    const rig = readRig(model)
    expect(rig.height).toBeCloseTo(1.75, 4)
    expect(rig.bones.leftFoot.position.clone().applyMatrix4(rig.upright).y).toBeCloseTo(0.08, 4)
  })

  test('where the root stands and faces is left out, even if it was bound there', () => {
    const model = makeRig()
    const before = readRig(model).bones.leftHand.position
    model.scene.position.set(40, 2, -7)
    model.scene.rotation.set(0.2, 1, 0)
    model.scene.updateMatrixWorld(true)
    near(readRig(model).bones.leftHand.position, before.toArray())
    model.mesh.bind(model.mesh.skeleton)
    near(readRig(model).bones.leftHand.position, before.toArray())
  })
})

describe('the rest pose', () => {
  const restOf = (model) => Object.values(readRig(model).bones).map((joint) => joint.position)
  const expectSameRest = (model, rest) => restOf(model).forEach((position, i) => near(position, rest[i].toArray()))

  test('comes from the skin of a posed model, whose end bones have identity matrices', () => {
    const model = makeRig()
    const rest = restOf(model)
    model.mesh.skeleton.bones.forEach(
      (bone, i) => /End|Nub/.test(bone.name) && model.mesh.skeleton.boneInverses[i].identity(),
    )
    DISGUISES.posed(model.scene, createStream(1, ''))
    expectSameRest(model, rest)
    near(readRig(model).joints.find((joint) => /End/.test(joint.name)).position, [0, 1.75, 0])
  })

  test('survives quantising, with a scale for each skin', () => {
    const model = makeRig()
    const rest = restOf(model)
    const second = model.mesh.clone()
    model.armature.add(second)
    for (const [i, mesh] of [model.mesh, second].entries()) {
      const unpack = new Matrix4().makeScale(0.9 + i, 0.9 + i, 0.9 + i).setPosition(0, 0.87, 0.1 * i)
      mesh.geometry = mesh.geometry.clone().applyMatrix4(unpack.clone().invert())
      mesh.skeleton = mesh.skeleton.clone()
      mesh.skeleton.boneInverses = mesh.skeleton.boneInverses.map((inverse) => inverse.clone().multiply(unpack))
    }
    expectSameRest(model, rest)
    expect(readRig(model).height).toBeCloseTo(1.75, 4)
  })

  test('stands a quantised model on its floor though it crouches', () => {
    const model = makeRig()
    const rest = restOf(model)
    const unpack = new Matrix4().makeScale(0.9, 0.9, 0.9).setPosition(0, 0.87, 0)
    model.mesh.geometry.applyMatrix4(unpack.clone().invert())
    for (const inverse of model.mesh.skeleton.boneInverses) inverse.multiply(unpack)
    model.nodes.hips.position.multiplyScalar(0.7)
    expectSameRest(model, rest)
    model.mesh.skeleton.boneInverses[0].identity()
    expectSameRest(model, rest)
  })

  test("is right where the matrices are relative to the armature's parent, not the mesh", () => {
    const model = makeRig('mixamo', { zUp: true, unit: 0.01 })
    const toWorld = new Matrix4().makeRotationX(-Math.PI / 2).scale(new Vector3().setScalar(0.01))
    model.armature.applyMatrix4(toWorld)
    model.mesh.geometry.applyMatrix4(toWorld)
    for (const inverse of model.mesh.skeleton.boneInverses) inverse.multiply(toWorld.clone().invert())
    DISGUISES.posed(model.scene, createStream(2, ''))
    expectSameRest(model, restOf(makeRig()))
  })

  test('of motion capture whose bones all lie along one axis is its first frame', () => {
    const model = makeRig('mixamo', { skin: false, fingers: false })
    const bones = model.scene.getObjectsByProperty('isBone', true)
    const tracks = bones.map(
      (bone) => new QuaternionKeyframeTrack(`${bone.name}.quaternion`, [0], bone.quaternion.toArray()),
    )
    for (const bone of bones) bone.quaternion.identity()
    expect(wrongBones(readRig({ ...model, clips: [new AnimationClip('take', 1, tracks)] }), model.nodes)).toEqual([])
  })
})

describe('the body', () => {
  test('is the skeleton with the most bones, not the first', () => {
    const [effect, model] = [makeRig('sparse'), makeRig('unreal')]
    model.scene.children.unshift(Object.assign(effect.armature, { parent: model.scene }))
    model.scene.add(new Bone())
    expect(wrongBones(readRig(model), model.nodes)).toEqual([])
  })

  test('may be plain nodes, as in clips exported with no skin', () => {
    const model = makeRig('mixamo', { skin: false })
    model.scene.traverse((node) => Object.assign(node, { isBone: false }))
    expect(readRig(model).bones.leftLowerArm.node).toBe(model.nodes.leftLowerArm)
  })

  test('goes by names where it has no hierarchy to go by', () => {
    const model = makeRig('unity', { extras: false })
    for (const bone of model.mesh.skeleton.bones) model.armature.attach(bone)
    expect(wrongBones(readRig(model), model.nodes).filter((bone) => CORE.includes(bone))).toEqual([])
  })

  test('on four legs is no humanoid, whatever its names', () => {
    const model = makeRig('mixamo', { droop: 1.57 })
    const turn = (node, angle) => {
      const { parent } = node
      model.armature.attach(node)
      node.rotateOnWorldAxis(new Vector3(1, 0, 0), angle).updateMatrixWorld()
      parent.attach(node)
    }
    turn(model.nodes.hips, Math.PI / 2)
    for (const bone of ['leftUpperArm', 'rightUpperArm', 'leftUpperLeg', 'rightUpperLeg'])
      turn(model.nodes[bone], -Math.PI / 2)
    model.scene.updateMatrixWorld(true)
    model.mesh.bind(model.mesh.skeleton)
    expect(readRig(model)).toMatchObject({ humanoid: false, bones: {}, restPose: null })
  })

  test('that is missing is refused with what the file holds', () => {
    const model = { name: 'crate.glb', format: 'gltf', clips: [], scene: new Group().add(new Mesh(new BoxGeometry())) }
    expect(() => readRig(model)).toThrow(/crate\.glb: it has no skeleton\. It holds 1 mesh/)
  })
})

describe("a user's map", () => {
  test('overrides any part, by the name in the file, and leaves the rest', () => {
    const model = makeRig('rigify')
    const { bones } = readRig(model, { bones: { leftHand: 'DEF-Index1.L', leftToes: null } })
    expect([bones.leftHand.name, bones.leftToes, bones.rightHand.name]).toEqual(['DEF-Index1L', undefined, 'DEF-handR'])
  })

  test('calls a joint that has no name by its number', () => {
    const model = makeRig()
    model.scene.traverse((node) => (node.name = ''))
    const index = readRig(model).joints.findIndex((joint) => joint.node === model.nodes.neck)
    expect(readRig(model, { bones: { head: `#${index}` } }).bones.head.node).toBe(model.nodes.neck)
  })

  test.each([
    [{ leftPaw: 'Root' }, /a key of bones is "leftPaw"/],
    [{ hips: 'waist' }, /bones\.hips is "waist"\. The skeleton has no such bone\. It has "Root"/],
    [{ head: 'mixamorigHips' }, /"mixamorigHips" is both hips and head/],
    [{ leftFoot: null }, /does not name leftFoot/],
    ['hips', /bones is "hips"/],
  ])('%o is refused by name', (bones, message) => expect(() => readRig(makeRig(), { bones })).toThrow(message))
})
