import type { Document } from '@gltf-transform/core'
import type { Workshop } from '../../build/workshop.js'
import { beside } from '../common/names.js'
import { dropUnused } from '../common/skins.js'
import type { SourceRig } from './format.js'
import { openMesh } from './openMesh.js'
import { readRig, readSidecarJson } from './readRig.js'
import { reflectBone, reflectClip } from './reflect.js'
import { addClip, addSkeleton } from './skeleton.js'
import { skinMesh } from './skinMesh.js'

async function openRig(path: string, workshop: Workshop): Promise<SourceRig> {
  const json = readSidecarJson(await workshop.read(path), path)
  const binaryPath = json.binary ? beside(path, json.binary) : `${path.replace(/\.json$/i, '')}.bin`
  const rig = readRig(json, await workshop.read(binaryPath), path, binaryPath)
  if (rig.handedness === 'right') return rig
  return { ...rig, bones: rig.bones.map(reflectBone), clips: rig.clips.map(reflectClip) }
}

/** Skins a static mesh from its rig sidecar, and gives it the sidecar's skeleton and clips. */
export async function openSidecar(meshPath: string, rigPath: string, workshop: Workshop): Promise<Document> {
  const rig = await openRig(rigPath, workshop)
  const mesh = await openMesh(meshPath, workshop)
  const meshes = skinMesh(mesh, rig, { mesh: meshPath, rig: rigPath }, (problem) => workshop.warn(problem))

  const { document } = mesh
  const root = document.getRoot()
  const parts = [...meshes].map(([node, made]) => ({ name: node.getName(), extras: node.getExtras(), made }))
  for (const animation of root.listAnimations())
    for (const part of [...animation.listChannels(), ...animation.listSamplers(), animation]) part.dispose()
  for (const old of [...root.listSkins(), ...root.listNodes(), ...root.listScenes(), ...root.listCameras()])
    old.dispose()

  const { skin, top } = addSkeleton(document, rig.bones, rigPath)
  const scene = document.createScene().addChild(top)
  root.setDefaultScene(scene)
  for (const { name, extras, made } of parts)
    scene.addChild(document.createNode(name).setExtras(extras).setMesh(made).setSkin(skin))
  const joints = skin.listJoints()
  for (const clip of rig.clips) addClip(document, clip, joints)
  await dropUnused(document)
  return document
}
