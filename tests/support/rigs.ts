// Makes skinned humanoids in the manner of many tools, and changes any model in ways that must not matter.
import {
  AnimationClip,
  Bone,
  BufferGeometry,
  Euler,
  Float32BufferAttribute,
  Group,
  Matrix4,
  MeshBasicMaterial,
  PropertyBinding,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
  VectorKeyframeTrack,
} from 'three/webgpu'
import { createStream } from '../../src/systems/base/random.js'

const sided = (pattern, left, right) => (part, side) =>
  pattern.replace('#', part).replace('%', side === 'left' ? left : right)

/** Trunk: hips, spine, neck, head. Limbs: clavicle, upper arm, forearm, hand, thigh, shin, foot, toes. */
export const CONVENTIONS = {
  mixamo: {
    trunk: 'mixamorig:Hips mixamorig:Spine mixamorig:Neck mixamorig:Head',
    limbs: 'Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase',
    name: sided('mixamorig7:%#_012', 'Left', 'Right'),
    ends: true,
  },
  unreal: {
    trunk: 'pelvis spine_0 neck_0 head',
    limbs: 'clavicle upperarm lowerarm hand thigh calf foot ball',
    name: sided('#_%', 'l', 'r'),
    spine: 5,
    neck: 2,
    twist: 'beside',
    controls: true,
    droop: 0.8,
    elbow: 0.6,
  },
  humanIK: {
    trunk: 'Character1_Hips Character1_Spine Character1_Neck Character1_Head',
    limbs: 'Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase',
    name: sided('Character1_%#', 'Left', 'Right'),
    twist: 'inline',
  },
  unity: {
    trunk: 'Hips Spine Neck Head',
    limbs: 'Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes',
    name: sided('%#', 'Left', 'Right'),
    spine: 2,
    extras: true,
  },
  rigify: {
    trunk: 'DEF-spine DEF-spine.00 DEF-spine.01 DEF-spine.006',
    limbs: 'shoulder upper_arm forearm hand thigh shin foot toe',
    name: sided('DEF-#.%', 'L', 'R'),
    neck: 2,
    twist: 'inline',
    flat: true,
    droop: 0.5,
  },
  biped: {
    trunk: 'Bip01~Pelvis Bip01~Spine Bip01~Neck Bip01~Head',
    limbs: 'Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0',
    name: sided('Bip01~%~#', 'L', 'R'),
    biped: true,
    ends: true,
    droop: 1.4,
    unit: 0.0254,
  },
  daz: {
    trunk: 'hip abdomen neck head',
    limbs: 'Collar ShldrBend ForearmBend Hand ThighBend Shin Foot Toe',
    name: sided('%#', 'l', 'r'),
    spine: 4,
    neck: 2,
    twist: 'inline',
    pelvis: true,
    unit: 0.01,
  },
  biovision: {
    trunk: 'Hips Chest Neck Head',
    limbs: 'Collar Shoulder Elbow Wrist Hip Knee Ankle Toe',
    name: sided('%#', 'Left', 'Right'),
    spine: 1,
    droop: 1.57,
    fingers: false,
    ends: true,
  },
  synty: {
    trunk: 'Hips Spine_0 Neck Head',
    limbs: 'Clavicle Shoulder Elbow Hand UpperLeg LowerLeg Ankle Ball',
    name: sided('#_%', 'L', 'R'),
    unit: 0.01,
  },
  syntyUnreal: {
    trunk: 'Pelvis spine_0 neck_0 head',
    limbs: 'clavicle UpperArm lowerarm Hand Thigh calf Foot ball',
    name: sided('#_%', 'L', 'R'),
    controls: true,
  },
  malbers: {
    trunk: 'R_Pelvis R_Spine R_Neck R_Head',
    limbs: 'Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0',
    name: sided('R_%_#', 'L', 'R'),
    centre: 'R_CG',
  },
  sparse: {
    trunk: 'Body Torso Neck Head',
    limbs: 'Shoulder UpperArm LowerArm Palm UpperLeg LowerLeg Foot Toe',
    name: sided('#.%', 'L', 'R'),
    spine: 1,
    neck: 0,
    clavicles: false,
    toes: false,
    fingers: false,
    looseFeet: true,
  },
  split: {
    trunk: 'Hips Abdomen Neck Head',
    limbs: 'Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toe',
    name: sided('#.%', 'L', 'R'),
    looseLegs: true,
    legs: 0.55,
    arms: 1.2,
  },
}

export const CORE = [
  'hips',
  'head',
  ...['left', 'right'].flatMap((side) =>
    ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'].map((part) => side + part),
  ),
]

const turnAbout = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z))

/** Lists a figure's joints, parents first. It faces +Z, in metres; `frame` is how a part has turned from a T-pose. */
function layOut(o) {
  const joints = []
  const add = (name, parent, at, more = {}) => {
    joints.push({
      name,
      parent,
      at: at.isVector3 ? at : new Vector3(...at),
      size: 0.04,
      frame: new Quaternion(),
      ...more,
    })
    return joints.at(-1)
  }
  const [hipsName, spineName, neckName, headName] = o.trunk.split(' ')
  const hip = 0.08 + 0.84 * o.legs
  const root = add('Root', null, [0, 0, 0], { size: 0 })
  const centre = o.centre ? add(o.centre, root, [0, hip + 0.04, 0], { size: 0 }) : root
  const hips = add(hipsName, centre, [0, hip + (o.biped ? 0 : 0.04), 0], { role: 'hips' })
  const pelvis = o.pelvis ? add('pelvis', hips, [0, hip + 0.06, 0]) : hips
  const spine = [hips]
  for (let i = 0; i < o.spine; i++)
    spine.push(add(spineName + (i + 1), spine.at(-1), [0, hip + 0.13 + (0.34 * i) / o.spine, -0.01]))
  const neck = [spine.at(-1)]
  for (let i = 0; i < o.neck; i++)
    neck.push(
      add(neckName + (i + 1), neck.at(-1), [0, hip + 0.55 + (0.09 * i) / o.neck, 0], { role: i ? undefined : 'neck' }),
    )
  const head = add(headName, neck.at(-1), [0, hip + 0.64, 0.01], { role: 'head', size: 0.1, offset: [0, 0.09, 0] })
  if (o.ends) add('HeadTop_End', head, [0, hip + 0.83, 0], { size: 0 })
  if (o.extras) [0, 1, 2].reduce((parent, i) => add(`Tail${i}`, parent, [0, hip - 0.2 * i, -0.12 - 0.2 * i]), hips)

  for (const side of ['left', 'right']) {
    const x = side === 'left' ? 1 : -1
    const names = o.limbs.split(' ').map((part) => o.name(part, side))
    const segment = (from, name, role, step, frame) => {
      const offset = new Vector3(...step).applyQuaternion(from.frame)
      const twist =
        o.twist &&
        add(`${from.name}_twist`, from, from.at.clone().addScaledVector(offset, 0.5), {
          frame: from.frame,
          twists: from.role,
        })
      return add(name, o.twist === 'inline' ? twist : from, from.at.clone().add(offset), { role: side + role, frame })
    }
    const carrier = o.flat ? root : o.biped ? neck[1] : spine.at(-1)
    const clavicle = o.clavicles
      ? add(names[0], carrier, [0.04 * x, hip + 0.5, 0.02], { role: `${side}Shoulder` })
      : carrier
    const hang = turnAbout(0, 0, -o.droop * x)
    const bent = hang.clone().multiply(turnAbout(0, -o.elbow * x, 0))
    const upper = add(names[1], clavicle, [0.18 * x, hip + 0.49, 0], { role: `${side}UpperArm`, frame: hang })
    const lower = segment(upper, names[2], 'LowerArm', [0.28 * o.arms * x, 0, 0], bent)
    const hand = segment(lower, names[3], 'Hand', [0.26 * o.arms * x, 0, 0], bent)
    const inHand = (...point) => new Vector3(...point).applyQuaternion(bent).add(hand.at)
    for (const [i, finger] of o.fingers ? ['Thumb', 'Index', 'Middle', 'Ring', 'Little'].entries() : []) {
      const parts = i ? ['Proximal', 'Intermediate', 'Distal'] : ['Metacarpal', 'Proximal', 'Distal']
      const label = (k) => (o.biped ? `Finger${i}${k || ''}` : finger + (k + 1))
      const at = (k) =>
        i ? inHand((0.09 + 0.03 * k) * x, 0, 0.05 - 0.02 * i) : inHand((0.025 + 0.025 * k) * x, -0.01, 0.03 + 0.02 * k)
      parts.reduce(
        (parent, part, k) =>
          add(o.name(label(k), side), parent, at(k), { role: side + finger + part, size: 0.008, frame: bent }),
        hand,
      )
    }

    const seat = o.flat || o.looseLegs ? root : o.biped ? spine[1] : pelvis
    const thigh = add(names[4], seat, [0.09 * x, hip, 0], { role: `${side}UpperLeg` })
    const shin = segment(thigh, names[5], 'LowerLeg', [0, -0.43 * o.legs, 0.01], new Quaternion())
    const foot = segment(shin, names[6], 'Foot', [0, -0.41 * o.legs, -0.01], new Quaternion())
    Object.assign(foot, { offset: [0, -0.04, 0.03], parent: o.looseFeet ? root : foot.parent })
    const toes = o.toes && add(names[7], foot, [0.09 * x, 0.02, 0.13], { role: `${side}Toes`, size: 0.02 })
    if (o.ends && toes) add(`${names[7]}Nub`, toes, [0.09 * x, 0.02, 0.2], { size: 0 })
    if (o.controls) for (const end of [hand, foot]) add(`ik_${end.name}`, root, end.at, { size: 0 })
    if (!o.extras) continue
    add(`Eye_${side}`, head, [0.03 * x, hip + 0.72, 0.08], { size: 0.01 })
    const chain = (name, top, from, step) =>
      [0, 1, 2, 3].reduce(
        (parent, i) =>
          add(`${name}${i}_${side}`, parent, new Vector3(...step).multiplyScalar(i).add(new Vector3(...from))),
        top,
      )
    chain('Hair', head, [0.1 * x, hip + 0.75, -0.05], [0.03 * x, -0.25, -0.02])
    chain('Skirt', hips, [0.16 * x, hip + 0.05, 0], [0.04 * x, -0.18, 0])
    chain('Wing', spine.at(-1), [0.07 * x, hip + 0.42, -0.12], [0.25 * x, 0.1, -0.08])
  }
  return joints
}

/** A box of eight vertices on each weighted joint. */
function createSkin(joints, toFile) {
  const [positions, indices] = [[], []]
  joints.forEach(({ at, size, frame, offset = [0, 0, 0] }, index) => {
    for (let corner = 0; size > 0 && corner < 8; corner++) {
      const point = new Vector3(...[1, 2, 4].map((bit) => (corner & bit ? size : -size))).add(new Vector3(...offset))
      positions.push(...point.applyQuaternion(frame).add(at).applyMatrix4(toFile).toArray())
      indices.push(index, 0, 0, 0)
    }
  })
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('skinIndex', new Uint16BufferAttribute(indices, 4))
    .setAttribute(
      'skinWeight',
      new Float32BufferAttribute(
        indices.map((_, i) => (i % 4 ? 0 : 1)),
        4,
      ),
    )
}

const randomTurn = (random, most) => turnAbout(...[0, 1, 2].map(() => random.range(-most, most)))

/** A model with the right answers beside it: `nodes` by humanoid name, and `twists` by the bone that they lie along. */
export function makeRig(convention = 'mixamo', changes = {}) {
  const o = {
    spine: 3,
    neck: 1,
    droop: 0,
    elbow: 0,
    legs: 1,
    arms: 1,
    unit: 1,
    clavicles: true,
    toes: true,
    fingers: true,
    skin: true,
    seed: 1,
    ...CONVENTIONS[convention],
    ...changes,
  }
  const random = createStream(o.seed, 'rolls')
  const joints = layOut(o)
  const toFile = new Matrix4().makeRotationX(o.zUp ? Math.PI / 2 : 0).scale(new Vector3().setScalar(1 / o.unit))
  const armature = Object.assign(new Group(), { name: 'Armature' })
  const scene = new Group().add(armature)
  for (const joint of joints) {
    joint.bone = Object.assign(new Bone(), { name: PropertyBinding.sanitizeNodeName(joint.name.replaceAll('~', ' ')) })
    const mirrored = o.mirrored && joint.role === 'leftUpperArm'
    joint.bone.position.copy(joint.at).applyMatrix4(toFile)
    if (o.seed) joint.bone.quaternion.copy(randomTurn(random, Math.PI))
    if (mirrored) joint.bone.scale.set(1, -1, 1)
    joint.bone.updateMatrixWorld()
    ;(joint.parent?.bone ?? armature).attach(joint.bone)
  }
  const mesh = Object.assign(new SkinnedMesh(createSkin(joints, toFile), new MeshBasicMaterial()), { name: 'Skin' })
  if (o.skin) armature.add(mesh)
  scene.updateMatrixWorld(true)
  mesh.bind(new Skeleton(joints.map((joint) => joint.bone)))
  const by = (key) => Object.fromEntries(joints.filter((joint) => joint[key]).map((joint) => [joint[key], joint.bone]))
  const facing = toFile.clone().invert()
  return {
    name: convention,
    format: 'object',
    scene,
    clips: [],
    mesh,
    armature,
    facing,
    nodes: by('role'),
    twists: by('twists'),
  }
}

/** A clip that swings every humanoid bone of a made rig at random, and carries the hips along. */
export function flail({ nodes }, seed = 1, keys = 5) {
  const random = createStream(seed, 'flail')
  const times = Array.from({ length: keys }, (_, i) => i / 4)
  const tracks = Object.values(nodes).map((node) => {
    const values = times.flatMap(() => node.quaternion.clone().multiply(randomTurn(random, 0.6)).toArray())
    return new QuaternionKeyframeTrack(`${node.name}.quaternion`, times, values)
  })
  const path = times.flatMap((time) =>
    nodes.hips.position
      .clone()
      .multiplyScalar(1 + time / 20)
      .toArray(),
  )
  return new AnimationClip('flail', -1, [
    ...tracks,
    new VectorKeyframeTrack(`${nodes.hips.name}.position`, times, path),
  ])
}

function wrapChildren(scene, matrix) {
  const container = new Group().add(...scene.children)
  container.applyMatrix4(matrix)
  scene.add(container)
  return matrix.clone().invert()
}

/** Each alters a model, and returns the matrix that takes its world back to what it was. */
export const DISGUISES = {
  posed(scene, random) {
    const weighted = new Set()
    scene.traverse(({ isSkinnedMesh, geometry, skeleton }) => {
      const { skinIndex, skinWeight } = isSkinnedMesh ? geometry.attributes : { skinIndex: { count: 0 } }
      for (let i = 0; i < skinIndex.count; i++)
        if (skinWeight.getX(i) > 0.1) weighted.add(skeleton.bones[skinIndex.getX(i)])
    })
    for (const bone of weighted) bone.quaternion.multiply(randomTurn(random, 0.5))
    // The body as a whole may sit, lie or be somewhere else.
    const top = scene.getObjectsByProperty('isBone', true).find((bone) => weighted.has(bone))
    top?.position.multiplyScalar(random.range(0.1, 1.5))
    top?.quaternion.multiply(randomTurn(random, 2))
    return new Matrix4()
  },
  turned: (scene, random) =>
    wrapChildren(
      scene,
      new Matrix4().makeRotationY(random.range(-3, 3)).setPosition(random.range(-5, 5), 0, random.range(-5, 5)),
    ),
  renamed(scene, random) {
    const bones = scene.getObjectsByProperty('isBone', true)
    const shuffled = random.next() < 0.5
    const names = bones.map((bone) => (shuffled ? bone.name : `joint${random.int(0, 1e9)}`))
    for (const bone of bones) [bone.name] = names.splice(random.int(0, names.length - 1), 1)
    return new Matrix4()
  },
  'in centimetres': (scene) => wrapChildren(scene, new Matrix4().makeScale(100, 100, 100)),
  'under a Z-up container': (scene) => wrapChildren(scene, new Matrix4().makeRotationX(Math.PI / 2)),
}
