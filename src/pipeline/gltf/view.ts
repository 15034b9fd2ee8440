import type { Animation, AnimationChannel, Document, Node, Primitive, Scene } from '@gltf-transform/core'
import {
  AnimationClip,
  Bone,
  BufferAttribute,
  BufferGeometry,
  Group,
  InterpolateDiscrete,
  InterpolateLinear,
  Matrix4,
  Mesh,
  NumberKeyframeTrack,
  PropertyBinding,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  VectorKeyframeTrack,
  type KeyframeTrack,
  type Object3D,
} from 'three/webgpu'
import type { Model } from '../../systems/model/model.js'
import type { BoneMap } from '../../systems/rig/boneMap.js'
import { readRig, type Rig } from '../../systems/rig/rig.js'
import { floatsOf } from './arrays.js'
import { Curve } from './curve.js'

/** A document as three's loader would give it, with no materials. It shares the document's arrays. */
export interface View {
  readonly model: Model
  readonly objects: ReadonlyMap<Node, Object3D>
}

const ATTRIBUTES = { POSITION: 'position', JOINTS_0: 'skinIndex', WEIGHTS_0: 'skinWeight' }
const TRACKS = {
  translation: ['position', VectorKeyframeTrack],
  rotation: ['quaternion', QuaternionKeyframeTrack],
  scale: ['scale', VectorKeyframeTrack],
  weights: ['morphTargetInfluences', NumberKeyframeTrack],
} as const
/** Lines drawn through each piece of a spline. */
const SPLINE_STEPS = 8

export const sceneOf = (document: Document): Scene =>
  document.getRoot().getDefaultScene() ?? document.getRoot().listScenes()[0]

function meshOf(primitive: Primitive, skinned: boolean): Mesh {
  const geometry = new BufferGeometry()
  for (const [semantic, name] of Object.entries(ATTRIBUTES)) {
    const accessor = primitive.getAttribute(semantic)
    if (accessor) geometry.setAttribute(name, new BufferAttribute(floatsOf(accessor), accessor.getElementSize()))
  }
  const mesh = skinned && geometry.attributes.skinWeight ? new SkinnedMesh(geometry) : new Mesh(geometry)
  const targets = primitive.listTargets()
  if (targets.length === 0) return mesh
  mesh.morphTargetInfluences = targets.map(() => 0)
  mesh.morphTargetDictionary = Object.fromEntries(targets.map((target, i) => [target.getName() || i, i]))
  return mesh
}

function objectOf(node: Node, isJoint: boolean): { object: Object3D; meshes: Mesh[] } {
  const primitives = node.getMesh()?.listPrimitives() ?? []
  const meshes = primitives.filter((it) => it.getAttribute('POSITION')).map((it) => meshOf(it, !!node.getSkin()))
  const object = isJoint ? new Bone() : meshes.length === 1 ? meshes[0] : new Group()
  for (const mesh of meshes) if (mesh !== object) object.add(mesh)
  object.position.fromArray(node.getTranslation())
  object.quaternion.fromArray(node.getRotation())
  object.scale.fromArray(node.getScale())
  object.userData = node.getExtras()
  return { object, meshes }
}

function trackOf(channel: AnimationChannel, object: Object3D): KeyframeTrack {
  const [property, Track] = TRACKS[channel.getTargetPath() as keyof typeof TRACKS]
  const name = `${object.name || object.uuid}.${property}`
  const curve = Curve.of(channel)
  if (curve.interpolation !== 'CUBICSPLINE')
    return new Track(
      name,
      curve.times,
      curve.values,
      curve.interpolation === 'STEP' ? InterpolateDiscrete : InterpolateLinear,
    )
  const times = Array.from({ length: (curve.times.length - 1) * SPLINE_STEPS + 1 }, (_, i) => {
    const [key, share] = [Math.floor(i / SPLINE_STEPS), (i % SPLINE_STEPS) / SPLINE_STEPS]
    return share === 0 ? curve.times[key] : curve.times[key] * (1 - share) + curve.times[key + 1] * share
  })
  return new Track(
    name,
    times,
    times.flatMap((time) => [...curve.at(time, new Float64Array(curve.size))]),
  )
}

function clipOf(
  animation: Animation,
  index: number,
  objects: View['objects'],
  meshes: Map<Node, Mesh[]>,
): AnimationClip {
  const tracks = animation.listChannels().flatMap((channel) => {
    const [node, path] = [channel.getTargetNode()!, channel.getTargetPath() ?? '']
    if (!objects.has(node) || !Object.hasOwn(TRACKS, path) || !channel.getSampler()?.getInput()?.getCount()) return []
    return (path === 'weights' ? meshes.get(node)! : [objects.get(node)!]).map((object) => trackOf(channel, object))
  })
  const clip = new AnimationClip(animation.getName() || `animation_${index}`, -1, tracks)
  return Object.assign(clip, { userData: { ...animation.getExtras() } })
}

/** `name` is the file's, which tells the meaning of a clip that has no name. Clips are made when first asked for. */
export function viewOf(document: Document, name: string): View {
  const root = document.getRoot()
  const joints = new Set(root.listSkins().flatMap((skin) => skin.listJoints()))
  const [objects, meshes, taken] = [new Map<Node, Object3D>(), new Map<Node, Mesh[]>(), new Map<string, number>()]
  const unique = (wanted: string): string => {
    const plain = PropertyBinding.sanitizeNodeName(wanted)
    const times = taken.get(plain) ?? 0
    taken.set(plain, times + 1)
    return plain && times > 0 ? unique(`${plain}_${times}`) : plain
  }
  const copy = (node: Node): Object3D => {
    const made = objectOf(node, joints.has(node))
    made.object.name = unique(node.getName())
    objects.set(node, made.object)
    meshes.set(node, made.meshes)
    for (const child of node.listChildren()) made.object.add(copy(child))
    return made.object
  }
  const scene = new Group()
  for (const node of sceneOf(document)?.listChildren() ?? []) scene.add(copy(node))
  for (const [node, own] of meshes) {
    for (const mesh of own) mesh.name ||= unique(node.getMesh()!.getName())
    const skin = node.getSkin()
    if (!skin) continue
    const matrices = skin.getInverseBindMatrices()?.getArray()
    const skeleton = new Skeleton(
      skin.listJoints().map((joint) => (objects.get(joint) ?? new Bone()) as Bone),
      skin.listJoints().map((_, i) => (matrices ? new Matrix4().fromArray(matrices, i * 16) : new Matrix4())),
    )
    for (const mesh of own) if (mesh instanceof SkinnedMesh) mesh.bind(skeleton, new Matrix4())
  }
  scene.updateMatrixWorld(true)
  let clips: AnimationClip[] | undefined
  const model: Model = {
    name,
    format: 'gltf',
    scene,
    get clips() {
      return (clips ??= root.listAnimations().map((animation, i) => clipOf(animation, i, objects, meshes)))
    },
  }
  return { model, objects }
}

export interface RigView extends View {
  readonly rig: Rig
}

/** The rig that the runtime would find in a document. */
export function rigViewOf(document: Document, name = 'the model', bones?: BoneMap): RigView {
  const view = viewOf(document, name)
  return { ...view, rig: readRig(view.model, { bones }) }
}
