import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { loadModel } from 'backlot/systems'
import { validateBytes } from 'gltf-validator'
import { AnimationMixer, LoopOnce, Vector3 } from 'three/webgpu'
import { expect, onTestFinished } from 'vitest'
import { DiskWorkshop } from '../../src/pipeline/build/diskWorkshop.js'
import { addClips } from '../../src/pipeline/sources/clips.js'
import { openModel } from '../../src/pipeline/sources/model.js'
import { finishActor } from '../../src/pipeline/steps/finish.js'
import { jsonOf } from './modelFiles.js'

export const SHARED_RIGS = `cesium-man.glb cmu-walk.bvh cryptovoxels.vrm fox.glb kaykit-rogue.glb kenney-human.glb
  mixamo-basemesh.glb quaternius-woman-zup.fbx rigged-figure.glb rigify-clip-library.glb town-farmer.glb town-woman.glb
  town-worker.glb unreal-mannequin.glb`.split(/\s+/)

export async function faultsOf(glb) {
  const { issues } = await validateBytes(new Uint8Array(glb), { maxIssues: 0 })
  return issues.messages.filter(({ severity }) => severity < 2).map(({ code }) => code)
}

/** Builds the first of some files, by their paths. */
export async function build(files, given = {}) {
  const { options, keepRaw, ...fields } = { options: {}, keepRaw: false, ...given }
  const folder = mkdtempSync(join(tmpdir(), 'backlot-steps-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [path, bytes] of Object.entries<Uint8Array>(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), bytes)
  }
  const workshop = new DiskWorkshop(folder)
  const spec = { id: 'actor', model: Object.keys(files)[0], ...fields }
  const document = await openModel(spec.model, workshop)
  await addClips(document, spec, workshop)
  const finished = await finishActor(document, { spec, options, keepRaw }, workshop)
  expect(await faultsOf(finished.glb)).toEqual([])
  const { warnings, repairs, sources } = workshop
  return { ...finished, json: jsonOf(finished.glb), warnings, repairs, sources }
}

/** Some `most` vertices of each mesh, as three's mixer and skinning pose them at a share of a clip. */
export function verticesAt({ scene, clips }, index, share, most = 200) {
  const mixer = new AnimationMixer(scene)
  if (clips[index]) {
    Object.assign(mixer.clipAction(clips[index]), { loop: LoopOnce, clampWhenFinished: true }).play()
    mixer.update(clips[index].duration * share)
  }
  scene.updateMatrixWorld(true)
  const countOf = (mesh) => mesh.geometry.attributes.position.count
  const meshes = scene.getObjectsByProperty('isMesh', true)
  const vertices = meshes
    .toSorted((a, b) => countOf(a) - countOf(b) || a.name.localeCompare(b.name))
    .flatMap((mesh) => {
      const step = Math.ceil(countOf(mesh) / most)
      const at = (_, i) => mesh.localToWorld(mesh.getVertexPosition(i * step, new Vector3()))
      return Array.from({ length: Math.floor(countOf(mesh) / step) }, at)
    })
  mixer.stopAllAction()
  return vertices
}

/** The furthest that a posed vertex of one GLB is from its like in another, whose lengths are `scale` times as long. */
export async function strayOf(source, built, { scale = 1, moments = 7, most = 200 } = {}) {
  const [a, b] = await Promise.all([source, built].map((glb) => loadModel(glb, { onWarning() {} })))
  let worst = 0
  for (let clip = 0; clip < Math.max(a.clips.length, 1); clip++)
    for (let moment = 0; moment < moments; moment++) {
      const [from, to] = [a, b].map((model) => verticesAt(model, clip, moment / (moments - 1), most))
      expect(to.length).toBe(from.length)
      from.forEach((vertex, i) => (worst = Math.max(worst, vertex.multiplyScalar(scale).distanceTo(to[i]))))
    }
  return worst
}

export const accessorOf = (document, type, values, Values: { from(values): unknown } = Float32Array) =>
  document.createAccessor().setType(type).setArray(Values.from(values))
export const nodeOf = (document, name) =>
  document
    .getRoot()
    .listNodes()
    .find((node) => node.getName() === name)
export const primitiveOf = (document) => document.getRoot().listMeshes()[0].listPrimitives()[0]

/** Adds a clip, from `[node, path, times, keys, interpolation?]` for each channel. */
export function animate(document, name, channels) {
  const animation = document.createAnimation(name)
  for (const [node, path, times, keys, interpolation = 'LINEAR'] of channels) {
    const sampler = document
      .createAnimationSampler()
      .setInput(accessorOf(document, 'SCALAR', times))
      .setOutput(accessorOf(document, path === 'weights' ? 'SCALAR' : `VEC${keys[0].length}`, keys.flat()))
      .setInterpolation(interpolation)
    const channel = document.createAnimationChannel().setTargetNode(nodeOf(document, node)).setTargetPath(path)
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler))
  }
  return animation
}
