import { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import {
  Group,
  LoadingManager,
  type AmbientLight,
  type Bone,
  type MeshPhongMaterial,
  type Object3D,
  type SkinnedMesh,
} from 'three/webgpu'
import type { ParseContext } from '../context.js'
import { materialsOf } from '../disposeModel.js'
import type { ModelFile } from '../file.js'
import type { Model } from '../model.js'
import { quietly } from '../quietly.js'
import { textOf } from '../sniff.js'
import { wholeBinaryFbx, wholeTextFbx } from './checkFbx.js'
import { fillTextures, TextureRequests } from './textures.js'

/** Bytes within which a file names the program that wrote it. */
const HEADER = 2048
/** What most surfaces reflect head on. */
const SPECULAR = 0.04

/** The loader measures the window for each camera. The stand-in is gone before any other code can run. */
function withWindow<T>(parse: () => T): T {
  if ('window' in globalThis) return parse()
  Object.assign(globalThis, { window: { innerWidth: 1, innerHeight: 1 } })
  try {
    return parse()
  } finally {
    Reflect.deleteProperty(globalThis, 'window')
  }
}

const idOf = (node: Object3D | null): unknown => (node as { ID?: number } | null)?.ID

/** The loader nests one more copy of a bone inside it for each further skin that uses it. */
function mergeTwinBones(root: Object3D): void {
  const isTwin = (node: Object3D): boolean => (node as Bone).isBone && idOf(node) === idOf(node.parent)
  const original = (bone: Bone): Bone => (bone && isTwin(bone) ? original(bone.parent as Bone) : bone)
  for (const { skeleton } of root.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[])
    if (skeleton) skeleton.bones = skeleton.bones.map(original)
  for (const twin of root.getObjectsByProperty('isBone', true).filter(isTwin)) twin.removeFromParent()
}

/** Blender writes linear colours, which the loader darkens as if they were sRGB, and a highlight that needs its factor. */
function restoreBlenderColours(root: Object3D): void {
  for (const material of materialsOf(root) as Set<Partial<MeshPhongMaterial>>) {
    material.color?.convertLinearToSRGB()
    material.emissive?.convertLinearToSRGB()
    material.specular?.setScalar(SPECULAR)
  }
}

export async function parseFbx(file: ModelFile, binary: boolean, context: ParseContext): Promise<Model> {
  const whole = binary ? wholeBinaryFbx(file.bytes) : wholeTextFbx(file.bytes)
  const requests = new TextureRequests()
  try {
    const loader = new FBXLoader(new LoadingManager().addHandler(/^/, requests))
    const root = withWindow(() => quietly(() => loader.parse(whole, '')))
    mergeTwinBones(root)
    // The exporter's ambient setting is no part of a character, and would light the whole world.
    root.remove(...root.children.filter((child) => (child as AmbientLight).isAmbientLight))
    if (textOf(file.bytes.subarray(0, HEADER)).includes('Blender (stable FBX IO)')) restoreBlenderColours(root)
    await fillTextures(root, requests, file, context)
    // The loader may turn its root upright, or return one of the file's own nodes as the root.
    const scene = idOf(root) === undefined && root.quaternion.w === 1 ? root : new Group().add(root)
    scene.userData.unitScaleFactor = root.userData.unitScaleFactor
    scene.updateMatrixWorld(true)
    return { name: file.name, format: 'fbx', scene, clips: root.animations }
  } finally {
    requests.dispose()
  }
}
