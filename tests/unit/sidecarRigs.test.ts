import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { takeApart } from 'backlot/pipeline'
import { loadModel, readRig } from 'backlot/systems'
import { expect, test } from 'vitest'
import { openModel } from '../../src/pipeline/sources/model.js'
import { finishActor } from '../../src/pipeline/steps/finish.js'
import { corpusFile } from '../support/corpus.js'
import {
  FAR,
  gapBetween,
  glbOfDocument,
  mangleObj,
  memoryWorkshop,
  pathsOf,
  rebuild,
  stringOf,
} from '../support/sidecars.js'
import { SOAK } from '../support/soak.js'

const MILLIMETRE = 0.001
const QUICK = ['rigged-figure.glb', 'kenney-human.glb']
const RIGS = [
  ...QUICK,
  'cesium-man.glb',
  'kaykit-rogue.glb',
  'unreal-mannequin.glb',
  'rigify-clip-library.glb',
  'mixamo-basemesh.glb',
  'quaternius-woman-zup.fbx',
  'fox.glb',
  'cryptovoxels.vrm',
  'town-farmer.glb',
  'town-worker.glb',
  'town-woman.glb',
]

/** A rig in left-handed pieces, and its own posed vertices. */
async function takenApart(context, name) {
  const bytes = corpusFile(context, `rigs/${name}`)
  const document = await openModel(name, memoryWorkshop({ [name]: bytes }))
  const glb = name.endsWith('.glb') ? bytes : await glbOfDocument(document)
  const count = document.getRoot().listAnimations().length
  const clips = [...new Set([0, count >> 2, count >> 1, count - 1])].filter(() => count > 0)
  const rig = readRig(await loadModel(glb, { onWarning: () => {} }))
  const posed = (model) => pathsOf(model, clips, { unit: rig.unit })
  return { files: await takeApart(document, { handedness: 'left' }), original: await posed(glb), posed, rig }
}

/** Compares it as it is opened, and again as it is shipped. */
async function expectSame({ original, posed, rig }, { document, warnings }, label) {
  expect(warnings).toEqual([])
  const opened = await posed(await glbOfDocument(document))
  const { glb, facts } = await finishActor(document, { spec: { id: 'a', mesh: 'a' }, options: {} }, memoryWorkshop({}))
  const gaps = [gapBetween(original, opened), gapBetween(original, await posed(glb))]
  if (SOAK) console.log(`${label}: ${gaps.map((gap) => (gap * 1000).toFixed(4)).join(' mm, shipped ')} mm`)
  expect(gaps[0]).toBeLessThan(MILLIMETRE / 10)
  expect(gaps[1]).toBeLessThan(MILLIMETRE)
  expect(opened.volume / original.volume).toBeCloseTo(1, 2)
  expect(opened.names).toEqual(original.names)
  expect(facts.humanoid).toBe(rig.humanoid)
  expect(facts.height / rig.height).toBeCloseTo(1, 1)
}

test.for(SOAK ? RIGS : QUICK)(
  '%s comes back from a left-handed sidecar and a mangled mesh',
  { timeout: 120_000 },
  async (name, context) => {
    const apart = await takenApart(context, name)
    const obj = mangleObj(apart.files['actor.obj'], { basis: ([x, y, z]) => [x, z, -y] })
    await expectSame(apart, await rebuild({ ...apart.files, 'actor.obj': obj }), name)
  },
)

// The writer and the reader could share a mistake, and undo it. Here nothing is undone.
test('played as it stands, a left-handed sidecar is the mirror image of its rig', async (context) => {
  const { files, original, posed } = await takenApart(context, 'rigged-figure.glb')
  const json = stringOf(files['actor-rig.json']).replace('"left"', '"right"')
  const asItStands = await posed(await glbOfDocument((await rebuild({ ...files, 'actor-rig.json': json })).document))
  const mirrored = original.paths.map((path) => path.map((x, i) => (i % 3 === 2 ? -x : x)))
  expect(gapBetween({ paths: mirrored }, asItStands)).toBeLessThan(MILLIMETRE / 10)
  expect(asItStands.volume / original.volume).toBeCloseTo(1, 2)
})

test('negating only the z of each quaternion makes a valid rig that moves wrongly', async (context) => {
  const { files, original, posed } = await takenApart(context, 'rigged-figure.glb')
  // (−x, −y, −z, w) in the file comes out as (x, y, −z, w): what the wrong reflection makes of the true file.
  const binary = Buffer.from(files['actor-rig.bin'])
  const { clips } = JSON.parse(stringOf(files['actor-rig.json'])).motionLibraries[0]
  for (const { offset, length } of clips.flatMap(({ tracks }) => tracks.flatMap(({ rotation }) => rotation ?? [])))
    for (let at = offset; at < offset + length; at += 4)
      if ((at - offset) % 16 < 12) binary.writeFloatLE(-binary.readFloatLE(at), at)
  const { document } = await rebuild({ ...files, 'actor-rig.bin': binary })
  const { glb } = await finishActor(document, { spec: { id: 'a', mesh: 'a' }, options: {} }, memoryWorkshop({}))
  expect(gapBetween(original, await posed(glb))).toBeCloseTo(FAR, 6)
})

const TO_GLB = `
import bpy, sys
import numpy
numpy.__dict__.setdefault('bool', bool)  # Blender 3.4's exporter predates NumPy 1.24.
source, target, up = sys.argv[-3:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath=source, up_axis=up, forward_axis='Y' if up == 'Z' else 'NEGATIVE_Z')
bpy.ops.export_scene.gltf(filepath=target, export_format='GLB')
`

test.runIf(SOAK && spawnSync('blender', ['--version']).status === 0).for([
  ['cesium-man.glb', 'Y'],
  ['kaykit-rogue.glb', 'Z'],
  ['unreal-mannequin.glb', 'Z'],
  ['fox.glb', 'Y'],
])('%s comes back through Blender, imported with %s up', { timeout: 180_000 }, async ([name, up], context) => {
  const apart = await takenApart(context, name)
  const folder = mkdtempSync(join(tmpdir(), 'backlot-blender-'))
  context.onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [file, bytes] of Object.entries(apart.files)) writeFileSync(join(folder, file), bytes)
  const [obj, glb] = [join(folder, 'actor.obj'), join(folder, 'actor.glb')]
  execFileSync('blender', ['--background', '--python-exit-code', '1', '--python-expr', TO_GLB, '--', obj, glb, up])
  const rebuilt = await rebuild({ ...apart.files, 'actor.glb': readFileSync(glb) }, 'actor.glb')
  expect(rebuilt.document.getRoot().listTextures()).toHaveLength(1)
  await expectSame(apart, rebuilt, `${name} through Blender`)
})
