import { Logger } from '@gltf-transform/core'
import { Quaternion, Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { checkSkinning } from '../../bench/pipeline/skinning.js'
import { auditGlb } from '../../src/pipeline/audit/auditGlb.js'
import { openShipped } from '../../src/pipeline/audit/openShipped.js'
import { Figure } from '../../src/pipeline/audit/poses/figure.js'
import { createIO } from '../../src/pipeline/gltf/io.js'
import { createStream } from '../../src/systems/base/random.js'
import { CAST_CLIP_NAMES } from '../../src/systems/cast/clips.js'
import { readRig } from '../../src/systems/rig/rig.js'
import { corpusFile } from '../support/corpus.js'
import { animationOf, FAULTS, nodeOf, personDocument, setTrack } from '../support/faults.js'
import { figureDocument, glbOf } from '../support/modelFiles.js'
import { SOAK } from '../support/soak.js'

const audit = async (document) => auditGlb(await glbOf(document), 'actor.glb')
const blockersOf = ({ faults }) => faults.filter(({ blocks }) => blocks)
const kindsOf = (result) => blockersOf(result).map(({ kind }) => kind)
const walker = () => personDocument({ Walk: 'walk' })
const floats = (document, type, values) => document.createAccessor().setType(type).setArray(Float32Array.from(values))
const primitiveOf = (document) => document.getRoot().listMeshes()[0].listPrimitives()[0]

function plantInWalk(document, node, path, times, values) {
  setTrack(document, animationOf(document, 'Walk'), nodeOf(document, node), path, times, values)
  return document
}

/** A triangle that rides on the right hand. */
function addProp(document) {
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', floats(document, 'VEC3', [0, 0, 0, 0.1, 0, 0, 0, 0.5, 0]))
  nodeOf(document, 'rightHand').addChild(
    document.createNode('Spear').setMesh(document.createMesh().addPrimitive(primitive)),
  )
  return document
}

function addMorph(document, metres) {
  const offsets = primitiveOf(document)
    .getAttribute('POSITION')
    .getArray()
    .map((_, i) => (i < 30 ? metres : 0))
  primitiveOf(document).addTarget(
    document.createPrimitiveTarget().setAttribute('POSITION', floats(document, 'VEC3', offsets)),
  )
  return plantInWalk(document, 'Body', 'weights', [0, 1], [0, 1])
}

function moveVertices(document, move) {
  const [positions, joints] = ['POSITION', 'JOINTS_0'].map((name) => primitiveOf(document).getAttribute(name))
  const skeleton = document.getRoot().listSkins()[0].listJoints()
  for (let i = 0; i < positions.getCount(); i++)
    positions.setElement(i, move(positions.getElement(i, []), skeleton[joints.getElement(i, [])[0]].getName()))
  return document
}

describe('the skinner', () => {
  test('agrees with three on skins, morphs, props and cubic tracks', async () => {
    const document = plantInWalk(
      addMorph(addProp(walker()), 0.1),
      'Spear',
      'translation',
      [0, 1],
      [0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 2, 0, 1, 0, 0, 0, 0, 0],
    )
    animationOf(document, 'Walk').listSamplers().at(-1).setInterpolation('CUBICSPLINE')
    const result = checkSkinning(await openShipped(await glbOf(document), 'actor.glb'))
    expect(result).toMatchObject({ poses: 4, vertices: primitiveOf(document).getAttribute('POSITION').getCount() + 3 })
    expect(result.worstError).toBeLessThan(1e-5)
  })

  test('agrees with three on a quantised, compressed file', async () => {
    const [{ meshopt }, { MeshoptEncoder }] = await Promise.all([
      import('@gltf-transform/functions'),
      import('meshoptimizer'),
    ])
    const document = await addMorph(walker(), 0.1)
      .setLogger(new Logger(Logger.Verbosity.SILENT))
      .transform(meshopt({ encoder: MeshoptEncoder }))
    expect(primitiveOf(document).getAttribute('POSITION').getNormalized()).toBe(true)
    expect(checkSkinning(await openShipped(await glbOf(document), 'actor.glb')).worstError).toBeLessThan(1e-5)
  })
})

describe('a generated rig', () => {
  test('is sound in every built-in clip', async () => {
    const { faults, measured } = await audit(
      personDocument(Object.fromEntries(CAST_CLIP_NAMES.map((name) => [name, name]))),
    )
    expect(faults).toEqual([])
    expect(measured.poses).toBe(1 + 3 * CAST_CLIP_NAMES.length)
  })

  test('is sound as loose boxes', async () => {
    expect(kindsOf(await audit(figureDocument()))).toEqual([])
  })

  test.for(Object.keys(FAULTS))('is blocked by %s', async (name) => {
    const [kind, plant] = FAULTS[name]
    const document = walker()
    plant(document, { clip: 'Walk', root: nodeOf(document, 'hips'), hand: nodeOf(document, 'leftHand'), size: 1.75 })
    expect(kindsOf(await audit(document))).toContain(kind)
  })

  const raised = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 3).toArray()
  const MORE = {
    'a NaN vertex': [
      'non-finite',
      /position attribute/,
      (d) => moveVertices(d, (v, bone) => (bone === 'head' ? [NaN, 0, 0] : v)),
    ],
    'a morph in other units': ['exploded', /reaches/, (d) => addMorph(d, 10)],
    'a mesh in other units': ['exploded', /size of its skeleton/, (d) => moveVertices(d, (v) => v.map((x) => x * 100))],
    'a mesh on other axes': ['axis', /outside the skin/, (d) => moveVertices(d, ([x, y, z]) => [x, z, -y])],
    'a hat modelled elsewhere': [
      'detached',
      /modelled far/,
      (d) => {
        const hat = d.createPrimitive().setAttribute('POSITION', floats(d, 'VEC3', [2, 2, 0, 2.1, 2, 0, 2, 2.1, 0]))
        nodeOf(d, 'head').addChild(d.createNode('Hat').setMesh(d.createMesh().addPrimitive(hat)))
      },
    ],
    "a foot's vertex on the hand": [
      'detached',
      /drawn out/,
      (d) => {
        const [positions, joints] = ['POSITION', 'JOINTS_0'].map((name) => primitiveOf(d).getAttribute(name))
        const lowest = Array.from({ length: positions.getCount() }, (_, i) => i).find(
          (i) => positions.getElement(i, [])[1] < 0.02,
        )
        joints.setElement(lowest, Array(4).fill(d.getRoot().listSkins()[0].listJoints().indexOf(nodeOf(d, 'leftHand'))))
      },
    ],
    'a bind matrix of zeros': [
      'collapsed',
      /bind matrix/,
      (d) => d.getRoot().listSkins()[0].getInverseBindMatrices().getArray().fill(0, 16, 28),
    ],
    'a mirrored limb': ['axis', /inside out/, (d) => plantInWalk(d, 'leftUpperArm', 'scale', [0], [1, -1, 1])],
    'an arm that snaps round': [
      'jump',
      /keys of its limb/,
      (d) => plantInWalk(d, 'leftUpperArm', 'rotation', [0.3, 0.31], [0, 0, 0, 1, ...raised]),
    ],
  }
  test.for(Object.keys(MORE))('is blocked by %s', async (name) => {
    const [kind, words, plant] = MORE[name]
    const document = walker()
    plant(document)
    expect(blockersOf(await audit(document))).toContainEqual(
      expect.objectContaining({ kind, message: expect.stringMatching(words) }),
    )
  })

  test('has a fault told with its clip, its time and its bone', async () => {
    const document = personDocument()
    const rest = nodeOf(document, 'leftHand').getTranslation()
    plantInWalk(document, 'leftHand', 'translation', [0, 0.2, 0.4], [...rest, rest[0] - 0.7, 0, 0, ...rest])
    const [fault, ...others] = blockersOf(await audit(document))
    expect(fault).toMatchObject({ kind: 'detached', clip: 'Walk', time: expect.closeTo(0.2, 1) })
    expect(fault.message).toMatch(/^"leftHand" comes away from "leftLowerArm" by 4\d%/)
    expect(others).toEqual([])
  })

  test('may throw a prop, hide it, or vanish as it dies', async () => {
    const thrown = await audit(plantInWalk(addProp(walker()), 'Spear', 'translation', [0.5, 0.6], [0, 0, 0, 0, 0, -30]))
    expect(kindsOf(thrown)).toEqual([])
    expect(thrown.faults).toContainEqual(expect.objectContaining({ kind: 'detached', blocks: false }))
    expect(kindsOf(await audit(plantInWalk(addProp(walker()), 'Spear', 'scale', [0], [0, 0, 0])))).toEqual([])
    const dying = plantInWalk(walker(), 'hips', 'scale', [0, 1], [1, 1, 1, 0, 0, 0])
    expect(kindsOf(await audit(dying))).toEqual(['collapsed'])
    animationOf(dying, 'Walk').setName('Death')
    expect(kindsOf(await audit(dying))).toEqual([])
  })

  test('is audited to the end whatever bytes are damaged', async () => {
    const glb = await glbOf(figureDocument())
    const random = createStream(1, 'damage')
    const kinds = new Set()
    for (let i = 0; i < (SOAK ? 1000 : 25); i++) {
      const damaged = glb.slice()
      for (let k = 0; k < 4; k++) damaged[Math.floor(random.range(0, damaged.length))] = random.range(0, 256)
      for (const kind of kindsOf(await auditGlb(damaged, 'actor.glb'))) kinds.add(kind)
    }
    expect(kinds).toContain('unreadable')
  })
})

describe('shared rigs', () => {
  const SOUND = ['kaykit-rogue.glb', 'cmu-walk.bvh', 'fox.glb']
  const LONG =
    `unreal-mannequin.glb rigify-clip-library.glb mixamo-basemesh.glb quaternius-woman-zup.fbx cesium-man.glb rigged-figure.glb
    kenney-human.glb cryptovoxels.vrm town-farmer.glb town-woman.glb town-worker.glb`.split(/\s+/)
  test.for([...SOUND, ...(SOAK ? LONG : [])])('%s has no blocker', async (file, context) => {
    const result = await auditGlb(new Uint8Array(corpusFile(context, `rigs/${file}`)), file)
    expect(blockersOf(result)).toEqual([])
    expect(result.measured.poses).toBe(1 + 3 * result.clips.length)
    expect(result.measured.combat.reached).toBe(result.measured.combat.clips)
  })

  const GAITS = [
    ['fox.glb', 'Walk'],
    ['rigged-figure.glb', ''],
    ['cesium-man.glb', ''],
    ['mixamo-basemesh.glb', ''],
    ['kaykit-rogue.glb', 'Walking_A'],
    ['rigify-clip-library.glb', 'Walk_Loop'],
    ['unreal-mannequin.glb', 'Run Anime'],
  ]
  test.for(GAITS.slice(0, SOAK ? undefined : 2))(
    '%s is blocked by each fault',
    { timeout: 120_000 },
    async ([file, gait], context) => {
      const io = await createIO()
      const whole = await io.readBinary(new Uint8Array(corpusFile(context, `rigs/${file}`)))
      for (const animation of whole.getRoot().listAnimations()) {
        if (!gait || animation.getName() === gait) animation.setName('Walk')
        else animation.dispose()
      }
      const glb = await io.writeBinary(whole)
      const rig = readRig(await openShipped(glb, file))
      const hand = rig.bones.leftHand ?? rig.joints.find(({ name }) => /LeftHand/.test(name))
      const indices = [rig.joints.find(({ container }) => !container), hand].map(({ node }) =>
        rig.model.gltfNodes.get(node),
      )
      const { size } = new Figure(rig)
      for (const [name, [kind, plant]] of Object.entries(FAULTS)) {
        const document = await io.readBinary(glb.slice())
        const nodes = indices.map((index) => document.getRoot().listNodes()[index])
        plant(document, { clip: 'Walk', root: nodes[0], hand: nodes[1], size })
        expect(kindsOf(await audit(document)), name).toContain(kind)
      }
    },
  )
})
