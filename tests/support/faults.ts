import { Document } from '@gltf-transform/core'
import { Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { appearanceOf } from '../../src/systems/cast/appearance.js'
import { castClip, castRig } from '../../src/systems/cast/castRig.js'
import { createPersonGeometry } from '../../src/systems/cast/person.js'
import { createCastBones } from '../../src/systems/cast/skeleton.js'
import { resolveTrack } from '../../src/systems/rig/tracks.js'

const PATHS = { position: 'translation', quaternion: 'rotation', scale: 'scale' }

const accessorOf = (document, type, array) => document.createAccessor().setType(type).setArray(array)

/** Gives a node a track, in place of any that it has. */
export function setTrack(document, animation, node, path, times, values) {
  for (const channel of animation.listChannels())
    if (channel.getTargetNode() === node && channel.getTargetPath() === path) channel.dispose()
  const type = { rotation: 'VEC4', weights: 'SCALAR' }[path] ?? 'VEC3'
  const sampler = document
    .createAnimationSampler()
    .setInput(accessorOf(document, 'SCALAR', Float32Array.from(times)))
    .setOutput(accessorOf(document, type, Float32Array.from(values)))
  const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler)
  animation.addSampler(sampler).addChannel(channel)
}

/** One of the built-in people, with built-in clips under any names. No bone is turned in its bind pose. */
export function personDocument(clips = { Idle: 'idle', Walk: 'walk' }, seed = 3) {
  const document = new Document()
  document.createBuffer()
  const bones = createCastBones()
  bones[0].updateMatrixWorld(true)
  const nodes = bones.map(({ name, position }) => document.createNode(name).setTranslation(position.toArray()))
  bones.forEach(({ parent }, i) => nodes[bones.indexOf(parent)]?.addChild(nodes[i]))
  const inverses = Float32Array.from(bones.flatMap(({ matrixWorld }) => matrixWorld.clone().invert().elements))
  const skin = document.createSkin().setInverseBindMatrices(accessorOf(document, 'MAT4', inverses))
  nodes.forEach((node) => skin.addJoint(node))

  const { index, attributes } = createPersonGeometry(appearanceOf(seed))
  const primitive = document
    .createPrimitive()
    .setIndices(accessorOf(document, 'SCALAR', index.array))
    .setMaterial(document.createMaterial().setMetallicFactor(0))
  const semantics = {
    POSITION: 'position',
    NORMAL: 'normal',
    COLOR_0: 'color',
    JOINTS_0: 'skinIndex',
    WEIGHTS_0: 'skinWeight',
  }
  for (const [semantic, name] of Object.entries(semantics))
    primitive.setAttribute(semantic, accessorOf(document, `VEC${attributes[name].itemSize}`, attributes[name].array))
  const body = document.createNode('Body').setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin)
  document.getRoot().setDefaultScene(document.createScene().addChild(nodes[0]).addChild(body))

  for (const [name, builtIn] of Object.entries(clips)) {
    const animation = document.createAnimation(name)
    for (const track of castClip(builtIn).tracks) {
      const { node, property } = resolveTrack(castRig().model.scene, track.name)
      setTrack(document, animation, nodeOf(document, node.name), PATHS[property], track.times, track.values)
    }
  }
  return document
}

export const nodeOf = (document, name) =>
  document
    .getRoot()
    .listNodes()
    .find((node) => node.getName() === name)
export const animationOf = (document, name) =>
  document
    .getRoot()
    .listAnimations()
    .find((one) => one.getName() === name)

const worldOf = (node) => new Matrix4().fromArray(node.getWorldMatrix())

/** Alters a track at 30 Hz. `change` gets a value and the share of the clip, and is told the middle frame. */
function rekey(document, clip, node, path, change) {
  const animation = animationOf(document, clip)
  const duration = Math.max(...animation.listSamplers().map((sampler) => sampler.getInput().getMax([])[0]))
  const channel = animation.listChannels().find((one) => one.getTargetNode() === node && one.getTargetPath() === path)
  const rest = { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() }[path]
  const valueAt = (time) => {
    if (!channel) return rest
    const [keys, output] = [channel.getSampler().getInput().getArray(), channel.getSampler().getOutput()]
    return output.getElement(
      Math.max(
        0,
        keys.findLastIndex((key) => key <= time + 1e-4),
      ),
      [],
    )
  }
  const frames = Math.round(duration * 30)
  const times = Array.from({ length: frames + 1 }, (_, frame) => (frame / frames) * duration)
  const values = times.flatMap((time, frame) => change(valueAt(time), frame / frames, frame === Math.round(frames / 4)))
  setTrack(document, animation, node, path, times, values)
}

/** A move in the world, in the frame of a node's parent. */
function shift(node, value, offset) {
  const toParent = node.getParentNode() ? worldOf(node.getParentNode()).invert().setPosition(0, 0, 0) : new Matrix4()
  return new Vector3(...offset)
    .applyMatrix4(toParent)
    .add(new Vector3(...value))
    .toArray()
}

/** A quarter turn about the world's X, as between Y up and Z up. */
function tip(node, value) {
  const axis = new Vector3(...shift(node, [0, 0, 0], [1, 0, 0])).normalize()
  return new Quaternion()
    .setFromAxisAngle(axis, Math.PI / 2)
    .multiply(new Quaternion(...value))
    .toArray()
}

/**
 * What a left-handed export comes back as when only z is negated. The export holds (−x, −y, z, w), so each joint
 * ends with (−x, −y, −z, w).
 */
function misreflect(document, rebind) {
  const root = document.getRoot()
  const wrong = ([x, y, z, w]) => [-x, -y, -z, w]
  const joints = new Set(root.listSkins().flatMap((skin) => skin.listJoints()))
  const before = new Map([...joints].map((joint) => [joint, worldOf(joint)]))
  for (const joint of joints) joint.setRotation(wrong(joint.getRotation()))
  const channels = root.listAnimations().flatMap((animation) => animation.listChannels())
  const turns = channels.filter((one) => one.getTargetPath() === 'rotation' && joints.has(one.getTargetNode()))
  for (const output of new Set(turns.map((channel) => channel.getSampler().getOutput())))
    for (let i = 0; i < output.getCount(); i++) output.setElement(i, wrong(output.getElement(i, [])))
  for (const skin of rebind ? root.listSkins() : []) {
    const inverses = skin.getInverseBindMatrices().clone()
    skin
      .setInverseBindMatrices(inverses)
      .listJoints()
      .forEach((joint, i) => {
        const inverse = new Matrix4().fromArray(inverses.getElement(i, []))
        inverses.setElement(i, worldOf(joint).invert().multiply(before.get(joint)).multiply(inverse).elements)
      })
  }
}

/**
 * By name: the kind of blocker that is due, and how to plant it. `at` has a `clip`, the nodes `root`, which carries
 * the whole body, and `hand`, and the body's `size`. A fault of one frame is put where no pose is skinned.
 */
export const FAULTS = {
  'NaN in a key': [
    'non-finite',
    (d, at) => rekey(d, at.clip, at.hand, 'rotation', (v, _, one) => (one ? [NaN, 0, 0, 1] : v)),
  ],
  'an infinite bind': [
    'non-finite',
    (d) => d.getRoot().listSkins()[0].getInverseBindMatrices().getArray().fill(Infinity, 12, 13),
  ],
  'a shrunken body': ['collapsed', (d, at) => rekey(d, at.clip, at.root, 'scale', (v) => v.map((x) => x / 100))],
  'a flattened body': [
    'collapsed',
    (d, at) => rekey(d, at.clip, at.root, 'scale', ([x, y, z], t) => [x, y, z * (1 - t)]),
  ],
  'a swollen body': [
    'exploded',
    (d, at) => rekey(d, at.clip, at.root, 'scale', (v, t) => v.map((x) => x * (1 + 2 * t))),
  ],
  'a swollen hand': [
    'exploded',
    (d, at) => rekey(d, at.clip, at.hand, 'scale', (v, _, one) => v.map((x) => x * (one ? 20 : 1))),
  ],
  'a drifting hand': [
    'detached',
    (d, at) => rekey(d, at.clip, at.hand, 'translation', (v, t) => shift(at.hand, v, [0, 0.35 * t * at.size, 0])),
  ],
  'a clip on its side': ['axis', (d, at) => rekey(d, at.clip, at.root, 'rotation', (v) => tip(at.root, v))],
  'a change of axis midway': [
    'axis',
    (d, at) => rekey(d, at.clip, at.root, 'rotation', (v, t) => (t > 0.6 ? tip(at.root, v) : v)),
  ],
  'a teleport': [
    'jump',
    (d, at) =>
      rekey(d, at.clip, at.root, 'translation', (v, t) => shift(at.root, v, [t > 0.6 ? at.size / 2 : 0, 0, 0])),
  ],
  'one frame elsewhere': [
    'jump',
    (d, at) =>
      rekey(d, at.clip, at.root, 'translation', (v, _, one) => shift(at.root, v, [0, one ? at.size / 2 : 0, 0])),
  ],
  'the wrong reflection': ['axis', (d) => misreflect(d, true)],
  'the wrong reflection, with the right bind matrices': ['axis', (d) => misreflect(d, false)],
}
