import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { Document } from '@gltf-transform/core'
import { loadModel } from 'backlot/systems'
import { decode, encode } from 'fast-png'
import { Box3, BoxGeometry, Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { beforeAll, expect, test } from 'vitest'
import { openDoll } from '../../src/pipeline/sources/doll/openDoll.js'
import { finishActor } from '../../src/pipeline/steps/finish.js'
import { createStream } from '../../src/systems/base/random.js'
import { corpusFile } from '../support/corpus.js'
import { figureDocument, glbOf, posedVertices, restOf } from '../support/modelFiles.js'
import {
  expectRefusedOrFinite,
  fuzzJson,
  gapBetween,
  glbOfDocument,
  memoryWorkshop,
  pathsOf,
} from '../support/sidecars.js'
import { SOAK } from '../support/soak.js'

const V1 = JSON.parse(readFileSync(resolve(import.meta.dirname, '../fixtures/appearance-v1.json'), 'utf8'))
const nodeOf = (document, name) =>
  document
    .getRoot()
    .listNodes()
    .find((node) => node.getName() === name)
const wornBy = (document) =>
  document
    .getRoot()
    .listNodes()
    .filter((node) => node.getMesh())
    .map((node) => node.getName())
const materialOf = (node) => node.getMesh().listPrimitives()[0].getMaterial()
const rounded = (values) => Array.from(values, (x) => Math.round(x * 1e3) / 1e3 + 0)

/** 0.1 m along +X from its origin, and with no UVs. */
function addBox(document, name) {
  const { array } = new BoxGeometry(0.1, 0.02, 0.02).toNonIndexed().translate(0.05, 0, 0).attributes.position
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', document.createAccessor().setType('VEC3').setArray(array))
  return document.createNode(name).setMesh(document.createMesh().addPrimitive(primitive))
}

function coatDocument(options?) {
  const document = figureDocument(options)
  nodeOf(document, 'Body').setName('Coat')
  return document
}

const files = {}
beforeAll(async () => {
  const [doll, box] = [figureDocument(), new Document()]
  nodeOf(doll, 'Chest').addChild(addBox(doll, 'Vest'))
  box.createBuffer()
  box.createScene().addChild(addBox(box, 'Box'))
  // Red covers none of the first quarter, half of the second, and all of the rest. Alpha is 0 throughout.
  const data = Uint8Array.from({ length: 32 * 4 }, (_, i) => (i % 4 === 0 ? [0, 128, 255, 255][i >> 5] : 0))
  Object.assign(files, {
    'doll.glb': await glbOf(doll),
    'looks/parts/box.glb': await glbOf(box),
    'looks/parts/coat.glb': await glbOf(coatDocument()),
    'looks/masks/stripes.png': encode({ width: 32, height: 1, data }),
  })
})

async function dress(appearance, more = {}) {
  const workshop = memoryWorkshop({ ...files, ...more, 'looks/a.json': { version: 1, ...appearance } })
  return { document: await openDoll('doll.glb', 'looks\\a.json', workshop), workshop }
}

async function boundsOf(document, name) {
  const { scene } = await loadModel(await glbOfDocument(document))
  scene.updateMatrixWorld(true)
  const { min, max } = new Box3().setFromPoints(posedVertices(scene.getObjectByName(name)))
  return rounded([...min, ...max])
}

test('an appearance of version 1 is assembled on one skeleton, and ships', async () => {
  const { document, workshop } = await dress(V1)
  expect(wornBy(document)).toEqual(['Body', 'Box', 'Coat', 'Box'])
  expect(document.getRoot().listSkins()).toHaveLength(1)
  expect(nodeOf(document, 'Vest')).toBeUndefined()
  const boxes = document
    .getRoot()
    .listNodes()
    .filter((node) => node.getName() === 'Box')
  expect(boxes.map((node) => node.getParentNode().getName())).toEqual(['Head', 'LeftHand'])
  expect(materialOf(boxes[0]).getBaseColorFactor()).toEqual([1, 0, 0, 1])
  expect(materialOf(boxes[1])).toBeNull()
  boxes[1].setName('Held')
  expect(await boundsOf(document, 'Box')).toEqual([0, 1.89, -0.01, 0.1, 1.91, 0.01])
  expect(await boundsOf(document, 'Held')).toEqual([0.52, 1.43, -0.02, 0.72, 1.47, 0.02])

  const ship = async (doll) => finishActor(doll, { spec: { id: 'a', doll: 'doll.glb' }, options: {} }, workshop)
  const [first, second] = [await ship((await dress(V1)).document), await ship((await dress(V1)).document)]
  expect([first.facts.clips.map(({ name }) => name), workshop.warnings]).toEqual([['Walk', 'Idle'], []])
  expect(Buffer.from(first.glb).equals(second.glb)).toBe(true)
})

test('layers are baked through their masks in linear light, and leave other parts alone', async () => {
  const layers = [...V1.skin.layers, { color: '#808080', opacity: 0.5 }]
  const { document } = await dress({ ...V1, skin: { layers } })
  const { width, height, channels, data } = decode(
    materialOf(nodeOf(document, 'Body')).getBaseColorTexture().getImage(),
  )
  const at = (x, y) => Array.from(data.subarray((y * width + x) * channels, (y * width + x) * channels + 3))
  // The second layer leaves 0.608 of the light, which is 205 in sRGB. Half of that is 150.
  expect([width, height, at(2, 0), at(2, 15), at(12, 0), at(30, 15)]).toEqual([
    32,
    16,
    [205, 0, 0],
    [0, 0, 205],
    [150, 150, 0],
    [0, 205, 0],
  ])
  expect(materialOf(nodeOf(document, 'Coat')).getBaseColorTexture().getSize()).toEqual([16, 16])
})

test('a missing mask is a warning, and its layer is left out', async () => {
  const { document, workshop } = await dress({ skin: { layers: [{ color: '#000', mask: 'masks\\gone.png' }] } })
  expect(workshop.warnings).toEqual([expect.stringMatching(/skin.layers\[0\] is left out.*"looks\/masks\/gone.png"/)])
  expect(materialOf(nodeOf(document, 'Body')).getBaseColorFactor()).toEqual([1, 1, 1, 1])
})

test('equipment hides hair, and faces by their material', async () => {
  const { document } = await dress({ ...V1, equipment: { suit: { model: 'parts/coat.glb', hides: ['hair', 'Skin'] } } })
  expect(wornBy(document)).toEqual(['Vest', 'Coat'])
})

/** Turns every bone's own axes, as another exporter would, and leaves the mesh where it is. */
function withOtherAxes(document) {
  const [skin] = document.getRoot().listSkins()
  const turn = new Matrix4().makeRotationFromQuaternion(new Quaternion(0.5, 0.5, 0.5, 0.5))
  const binds = skin.getInverseBindMatrices()
  skin
    .listJoints()
    .forEach((_, j) => binds.setElement(j, new Matrix4().fromArray(binds.getElement(j, [])).premultiply(turn).elements))
  return document
}

test.for([
  [
    'in centimetres, with other axes and a namespace',
    () => withOtherAxes(coatDocument({ size: 100, rename: (name) => `mixamorig:${name}` })),
    1,
  ],
  ['compressed', () => coatDocument({ compression: 'meshopt' }), 1],
])('a skin moves as the doll does when it is %s', async ([, make, skins]) => {
  const { document } = await dress({ skin: { model: 'skin.glb' } }, { 'looks/skin.glb': await glbOf(make()) })
  expect([wornBy(document), document.getRoot().listSkins().length]).toEqual([['Coat'], skins])
  const [doll, dressed] = [await glbOf(figureDocument()), await glbOfDocument(document)]
  expect(gapBetween(await pathsOf(doll, [0]), await pathsOf(dressed, [0]))).toBeLessThan(1e-5)
})

test("a part that was bound to other proportions follows the doll's joints", async () => {
  const long = coatDocument()
  const binds = long.getRoot().listSkins()[0].getInverseBindMatrices()
  const position = nodeOf(long, 'Coat').getMesh().listPrimitives()[0].getAttribute('POSITION')
  // The head and its box are 0.2 m higher.
  binds.setElement(
    4,
    new Matrix4().makeTranslation(
      restOf('Head')
        .add(new Vector3(0, 0.2, 0))
        .negate(),
    ).elements,
  )
  position.setArray(position.getArray().map((x, i) => x + (i % 3 === 1 && Math.floor(i / 108) === 4 ? 0.2 : 0)))
  const { document } = await dress({ skin: { model: 'skin.glb' } }, { 'looks/skin.glb': await glbOf(long) })
  const [doll, dressed] = [await glbOf(figureDocument()), await glbOfDocument(document)]
  expect(gapBetween(await pathsOf(doll, [0]), await pathsOf(dressed, [0]))).toBeLessThan(1e-5)

  const other = { 'looks/skin.glb': await glbOf(withOtherAxes(long)) }
  await expect(dress({ skin: { model: 'skin.glb' } }, other)).rejects.toThrow(/on another skeleton.*90° away/)
})

test('weights on a bone that the doll lacks go to the one above, and a foreign rig is refused', async () => {
  const wear = async (rename) =>
    dress({ skin: { model: 'skin.glb' } }, { 'looks/skin.glb': await glbOf(coatDocument({ rename })) })
  const { document, workshop } = await wear((name) => (name === 'Head' ? 'Plume' : name))
  expect(workshop.repairs).toEqual([expect.stringMatching(/"looks\/skin.glb" has bones that the doll lacks.*"Plume"/)])
  expect(
    nodeOf(document, 'Coat')
      .getMesh()
      .listPrimitives()[0]
      .getAttribute('JOINTS_0')
      .getElement(4 * 36, []),
  ).toEqual([3, 0, 0, 0])
  await expect(wear((name) => (name === 'Hips' ? name : `b_${name}`))).rejects.toThrow(
    /on bones that the doll lacks: "b_Spine"/,
  )
})

test('a mesh that hangs from a bone in its own file stays there, or moves to the bone that is named', async () => {
  const wear = async (more) =>
    (await dress({ skin: { meshes: ['Body'] }, hair: { model: '../doll.glb', meshes: ['Vest'], ...more } })).document
  expect(await boundsOf(await wear({}), 'Vest')).toEqual([0, 1.24, -0.01, 0.1, 1.26, 0.01])
  expect(await boundsOf(await wear({ bone: 'head' }), 'Vest')).toEqual([0, 1.64, -0.01, 0.1, 1.66, 0.01])
})

test('a rigid part may be an OBJ', async () => {
  const blade = { 'looks/blade.obj': 'g Blade\nv 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3' }
  const { document } = await dress({ equipment: { hand: { model: 'blade.obj', bone: 'LeftHand' } } }, blade)
  expect(await boundsOf(document, 'Blade')).toEqual([0.72, 1.45, 0, 1.72, 1.45, 1])
})

const box = { model: 'parts/box.glb', bone: 'Head' }
test.for([
  [{ version: 2 }, /"looks\/a.json": version is 2/],
  [
    { equipment: Object.fromEntries([...'abcdefghijk'].map((slot) => [slot, box])) },
    /equipment .* The limit is 10 slots/,
  ],
  [{ equipment: [box] }, /Give an object of slots/],
  [
    { equipment: { 'off hand': { ...box, bone: 'Tail' } } },
    /equipment\["off hand"\].bone is "Tail". Use one of the doll's: "Hips"/,
  ],
  [{ hair: { model: 'parts/box.glb' } }, /hair.model .* on no bone/],
  [{ hair: { model: 'gone.glb' } }, /hair.model cannot be used: "looks\/gone.glb"/],
  [{ hair: { model: 'parts/coat.glb', bone: 'Head' } }, /hair.bone is for a rigid part/],
  [{ hair: { model: 'parts/coat.glb', scale: 2 } }, /hair.scale is for a part that is rigid/],
  [{ hair: { ...box, meshes: ['Wig'] } }, /hair.meshes\[0\] is "Wig". Use one of the model's: "Box"/],
  [{ hair: { ...box, hides: ['Ears'] } }, /hair.hides\[0\] is "Ears". Use one of "hair", "Vest", "Body", "Skin"/],
  [{ hair: { ...box, layers: [{ color: 'red' }] } }, /hair.layers\[0\].color is "red"/],
  [{ hair: { ...box, layers: [{ color: '#fff', mask: 'masks/stripes.png' }] } }, /mask .* has no UVs/],
  [{ skin: { layers: [{ color: '#fff', material: 'Fur' }] } }, /skin.layers\[0\].material is "Fur"/],
  [{ skin: { layers: [{ color: '#fff', mask: 'a.json' }] } }, /mask "looks\/a.json" cannot be used: it is not a PNG/],
])('an appearance is refused: $1', ([appearance, message]) => expect(dress(appearance)).rejects.toThrow(message))

test('a damaged appearance is refused in a sentence, or is assembled', { timeout: 120_000 }, async () => {
  const random = createStream(1, 'appearance')
  await expectRefusedOrFinite(SOAK ? 600 : 50, () => dress(fuzzJson(V1, random)))
})

test.runIf(SOAK)("a real rig's own parts, worn one by one, move as they did", { timeout: 120_000 }, async (context) => {
  const rogue = corpusFile(context, 'rigs/kaykit-rogue.glb')
  const limbs = ['ArmLeft', 'ArmRight', 'LegLeft', 'LegRight', 'Cape'].map((name) => [`Rogue_${name}`])
  const weapons = ['Knife', 'Knife_Offhand', '1H_Crossbow', '2H_Crossbow', 'Throwable']
  const equipment = Object.fromEntries(
    [...limbs, weapons].map((meshes) => [meshes[0], { model: '../doll.glb', meshes }]),
  )
  const { document } = await dress({ skin: { meshes: ['Rogue_Body', 'Rogue_Head'] }, equipment }, { 'doll.glb': rogue })
  expect(document.getRoot().listSkins()).toHaveLength(1)
  const [before, after] = [await pathsOf(rogue, [0, 40]), await pathsOf(await glbOfDocument(document), [0, 40])]
  expect(gapBetween(before, after)).toBeLessThan(1e-4)
})
