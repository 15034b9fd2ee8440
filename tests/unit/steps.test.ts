import { classifyClips, createIO, limitWeights, optimiseActor, repairActor, validateActor } from 'backlot/pipeline'
import { loadModel, readRig } from 'backlot/systems'
import sharp from 'sharp'
import { Quaternion, SphereGeometry, Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { IMAGES } from '../support/images.js'
import { editGlb, figureDocument, figureGlb, glbOf, jsonOf } from '../support/modelFiles.js'
import { accessorOf, animate, build, faultsOf, nodeOf, primitiveOf, strayOf } from '../support/steps.js'

const read = async (glb) => (await createIO()).readBinary(glb)
const turn = (angle, axis = [0, 0, 1]) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis).normalize(), angle).toArray()
const TIMES = Array.from({ length: 241 }, (_, i) => i / 120)

/** The figure with blended weights, a socket, a morph, extras, and a dense clip that sways a whole limb in step. */
function richFigure(size = 1) {
  const document = figureDocument({ size })
  const primitive = primitiveOf(document)
  const [joints, weights] = ['JOINTS_0', 'WEIGHTS_0'].map((semantic) => primitive.getAttribute(semantic))
  for (let i = 0; i < joints.getCount(); i++) {
    const [own] = joints.getElement(i, [])
    const share = (((i * 37) % 100) + 1) / 333
    joints.setElement(i, [own, own === 1 ? 2 : 1, 0, 0])
    weights.setElement(i, [1 - share, share, 0, 0])
  }
  const moves = primitive
    .getAttribute('POSITION')
    .getArray()
    .map((x) => x / 10)
  primitive.addTarget(
    document.createPrimitiveTarget('Swell').setAttribute('POSITION', accessorOf(document, 'VEC3', moves)),
  )
  nodeOf(document, 'LeftHand').addChild(document.createNode('Grip').setExtras({ holds: 'sword' }))
  const sway = TIMES.map((time) => turn(0.2 * Math.sin(time * 2)))
  animate(document, 'Sway', [
    ...['Hips', 'Spine', 'Chest', 'LeftShoulder', 'LeftArm', 'LeftForeArm', 'LeftHand'].map((name) => [
      name,
      'rotation',
      TIMES,
      sway,
    ]),
    ['Hips', 'translation', TIMES, TIMES.map((time) => [0, size * (1 + Math.sin(time * 5) / 20), size * time])],
    ['Head', 'scale', [0, 0.5, 1, 2], [1, 1, 3, 3].map((x) => [x, x, x]), 'STEP'],
    [
      'RightArm',
      'rotation',
      [0, 2],
      [[0, 0, 0, 0], turn(0), [0, 0, 1, 0], [0, 0, 0, 0], turn(1), [0, 0, 0, 0]],
      'CUBICSPLINE',
    ],
    ['Body', 'weights', TIMES, TIMES.map((time) => [Math.min(time, 1)])],
  ]).setExtras({ author: 'Ann' })
  return document
}

describe('limitWeights', () => {
  test('keeps the four largest, which sum exactly, and tells of each repair', async () => {
    const document = figureDocument()
    const primitive = primitiveOf(document)
    const total = primitive.getAttribute('POSITION').getCount()
    primitive.setAttribute('JOINTS_1', accessorOf(document, 'VEC4', { length: total * 4 }, Uint8Array))
    primitive.setAttribute('WEIGHTS_1', accessorOf(document, 'VEC4', new Float32Array(total * 4)))
    const set = (vertex, lists) =>
      Object.entries(lists).forEach(([name, list]) => primitive.getAttribute(name).setElement(vertex, list as number[]))
    set(0, {
      JOINTS_0: [1, 2, 3, 4],
      WEIGHTS_0: [0.05, 0.3, 0.1, 0.15],
      JOINTS_1: [5, 0, 0, 0],
      WEIGHTS_1: [0.4, 0, 0, 0],
    })
    set(1, { JOINTS_0: [2, 3, 3, 9], WEIGHTS_0: [0.4, 0.3, 0.3, 0] })
    set(2, { JOINTS_0: [1, 2, 3, 0], WEIGHTS_0: [NaN, 3, -1, 0] })
    const [own] = primitive.getAttribute('JOINTS_0').getElement(total - 1, [])
    set(total - 1, { JOINTS_0: [0, 0, 0, 0], WEIGHTS_0: [0, 0, 0, 0] })
    const repairs = []
    await document.transform(limitWeights({ onRepair: (what) => repairs.push(what) }))
    const [joints, weights] = ['JOINTS_0', 'WEIGHTS_0'].map(
      (name) => (vertex) => primitive.getAttribute(name).getElement(vertex, []),
    )
    expect([0, 1, 2, total - 1].map(joints)).toEqual([
      [5, 2, 4, 3],
      [3, 2, 0, 0],
      [2, 0, 0, 0],
      [own, 0, 0, 0],
    ])
    expect(weights(0)[0]).toBeCloseTo(0.4 / 0.95, 5)
    for (let i = 0; i < total; i++) expect(weights(i).reduce((a, b) => a + b)).toBe(1)
    expect(primitive.getAttribute('WEIGHTS_1')).toBeNull()
    expect(repairs).toHaveLength(5)
  })

  test('refuses a joint outside the skeleton, with a count and an example', async () => {
    const document = figureDocument()
    for (const vertex of [3, 8]) primitiveOf(document).getAttribute('JOINTS_0').setElement(vertex, [200, 0, 0, 0])
    await expect(document.transform(limitWeights())).rejects.toThrow(
      '2 vertices on joints outside its skeleton of 25: vertex 3 is on joint 200',
    )
  })
})

test('classifyClips keeps every clip in order, and marks ids and terminal poses', async () => {
  const document = figureDocument()
  animate(document, 'Death', [['Hips', 'rotation', [0], [turn(1.5)]]])
  animate(document, 'Dying', [['Hips', 'rotation', [0, 1], [turn(0), turn(1.5)]]])
  animate(document, 'Dying', [['Hips', 'rotation', [0, 2], [turn(0), turn(-1.5)]]])
  let clips
  await document.transform(classifyClips({ motionIds: { Dying: 3 }, onClips: (found) => (clips = found) }))
  expect(clips).toEqual([
    { name: 'Walk', duration: 1, meaning: 'walk', pose: false, motionId: 7 },
    { name: 'Idle', duration: 1, meaning: 'stand', pose: true },
    { name: 'Death', duration: 0, meaning: 'dead', pose: true },
    { name: 'Dying', duration: 1, meaning: 'death', pose: false, motionId: 3 },
    { name: 'Dying 2', duration: 2, meaning: 'death', pose: false },
  ])
  expect(document.getRoot().listAnimations()[2].getExtras()).toEqual({ terminalPose: true })
})

describe('optimising', () => {
  test.for([
    { size: 1, height: undefined, metres: 1 },
    { size: 100, height: undefined, metres: 0.01 },
    { size: 1, height: 30, metres: 1 },
  ])('moves no posed vertex by 1 mm at %j', async ({ size, height, metres }) => {
    const source = await glbOf(richFigure(size))
    const built = await build({ 'a.glb': source }, { height, keepRaw: true })
    const scale = height ? height / readRig(await loadModel(source)).height : 1
    expect((await strayOf(source, built.glb, { scale, moments: 24 })) * metres).toBeLessThan(1e-3)
    expect((await strayOf(source, built.raw, { scale })) * metres).toBeLessThan(2e-5)
    expect(built.glb.length).toBeLessThan(built.raw.length * 0.7)
    expect([jsonOf(built.raw).extensionsUsed, await faultsOf(built.raw)]).toEqual([undefined, []])
    if (height) expect(built.facts.height).toBeCloseTo(height, 3)
  })

  test('loses no node, joint, channel, morph or extra, and gives equal bytes twice', async () => {
    const source = await glbOf(richFigure())
    const [built, again] = [await build({ 'a.glb': source }), await build({ 'a.glb': source })]
    const outline = ({ nodes, skins, meshes, animations }) => ({
      nodes,
      joints: skins[0].joints,
      morphs: meshes[0].extras,
      clips: animations.map(({ name, extras, channels }) => [name, extras, channels.map(({ target }) => target)]),
    })
    expect(outline(built.json)).toEqual(outline(jsonOf(source)))
    expect(built.json.extensionsRequired).toContain('EXT_meshopt_compression')
    const { accessors, animations } = built.json
    expect(accessors[animations[2].samplers[3].input].count).toBeLessThan(TIMES.length / 2)
    expect(Buffer.compare(built.glb, again.glb)).toBe(0)
  })

  test('shortens weights, which still sum exactly', async () => {
    const document = richFigure(0.8)
    document.getRoot().listAnimations()[2].dispose()
    await document.transform(optimiseActor())
    const weights = primitiveOf(document).getAttribute('WEIGHTS_0').getArray()
    for (let i = 0; i < weights.length; i += 4) expect(weights[i] + weights[i + 1]).toBe(65_535)
  })

  test('keeps to a triangle budget, with weights and morphs', async () => {
    const document = figureDocument()
    const ball = new SphereGeometry(0.15, 48, 24).translate(0, 1.7, 0).toNonIndexed()
    const { position, normal } = ball.attributes
    const each = (item) => Array.from({ length: position.count }, () => item).flat()
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessorOf(document, 'VEC3', position.array))
      .setAttribute('NORMAL', accessorOf(document, 'VEC3', normal.array))
      .setAttribute('JOINTS_0', accessorOf(document, 'VEC4', each([4, 0, 0, 0]), Uint8Array))
      .setAttribute('WEIGHTS_0', accessorOf(document, 'VEC4', each([1, 0, 0, 0])))
      .addTarget(
        document.createPrimitiveTarget('Swell').setAttribute('POSITION', accessorOf(document, 'VEC3', normal.array)),
      )
    nodeOf(document, 'Body').setMesh(document.createMesh().addPrimitive(primitive))
    const { facts, json } = await build({ 'a.glb': await glbOf(document) }, { options: { triangles: 300 } })
    expect(facts.triangles).toBeLessThanOrEqual(300)
    expect(facts.triangles).toBeGreaterThan(250)
    expect(facts.bounds.max[1]).toBeCloseTo(1.85, 1)
    expect(json.meshes[0].extras.targetNames).toEqual(['Swell'])
  })

  test.for([
    ['keep', 'OPAQUE', 'png'],
    ['webp', 'BLEND', 'webp'],
    ['jpeg', 'OPAQUE', 'jpeg'],
    ['jpeg', 'MASK', 'png'],
  ] as const)('fits a texture as %s for a material that is %s', async ([textureFormat, alphaMode, format]) => {
    const document = figureDocument()
    const background = { r: 200, g: 40, b: 40, alpha: alphaMode === 'OPAQUE' ? 0 : 0.5 }
    const image = await sharp({ create: { width: 64, height: 32, channels: 4, background } })
      .png()
      .toBuffer()
    document.getRoot().listMaterials()[0].setAlphaMode(alphaMode).getBaseColorTexture().setImage(image)
    const { glb } = await build({ 'a.glb': await glbOf(document) }, { options: { textureSize: 16, textureFormat } })
    const fitted = sharp((await read(glb)).getRoot().listTextures()[0].getImage())
    expect(await fitted.metadata()).toMatchObject({ format, width: 16, height: 8, hasAlpha: alphaMode !== 'OPAQUE' })
    expect(Math.abs((await fitted.raw().toBuffer())[0] - 200)).toBeLessThan(8)
  })
})

describe('repairs', () => {
  const wrap = (document, name, scale) => {
    const [scene, parent] = [
      document.getRoot().getDefaultScene(),
      document
        .createNode(name)
        .setScale(scale)
        .setRotation(turn(1, [0, 1, 0])),
    ]
    for (const node of scene.listChildren()) parent.addChild(node)
    scene.addChild(parent)
  }
  const FAULTS = {
    'a skinned mesh under a turned armature': (document) => wrap(document, 'Armature', [2, 2, 2]),
    'a mirrored armature': (document) => wrap(document, 'Armature', [-1, 1, 1]),
    'a skinned mesh with a socket on it': (document) =>
      nodeOf(document, 'Body').setTranslation([0, 1, 0]).addChild(document.createNode('Tag')),

    'normals of no length': (document) =>
      primitiveOf(document).getAttribute('NORMAL').setElement(0, [0, 0, 0]).setElement(1, [0, 3, 0]),
    'a texture with no coordinates': (document) => primitiveOf(document).setAttribute('TEXCOORD_0', null),
    'a normal map with no tangents': (document) =>
      primitiveOf(document).getMaterial().setNormalTexture(document.getRoot().listTextures()[0]),
    'a normal map with no normals': (document) =>
      primitiveOf(document)
        .setAttribute('NORMAL', null)
        .getMaterial()
        .setNormalTexture(document.getRoot().listTextures()[0]),
    'a factor over 1': (document) => primitiveOf(document).getMaterial().setEmissiveFactor([4, 0, 0]),
    'a JPEG called a PNG': (document) => document.getRoot().listTextures()[0].setImage(IMAGES.jpeg()),
    'an image that is none': (document) => document.getRoot().listTextures()[0].setImage(new Uint8Array(40).fill(7)),
    'keys at one time': (document) =>
      animate(document, 'Nod', [['Head', 'rotation', [0, 1, 1], [turn(0), turn(1), turn(1)]]]),
    'a channel twice': (document) =>
      animate(
        document,
        'Nod',
        [0, 1].map(() => ['Head', 'rotation', [0, 1], [turn(0), turn(1)]]),
      ),
    'weights with no skin': (document) => nodeOf(document, 'Body').setSkin(null),
  }
  test.for(Object.keys(FAULTS))('%s', async (fault) => {
    const document = figureDocument()
    FAULTS[fault](document)
    const source = await glbOf(document)
    expect(await faultsOf(source)).not.toEqual([])
    const { glb } = await build({ 'a.glb': source })
    if (!fault.includes('normal map')) expect(await strayOf(source, glb, { moments: 3 })).toBeLessThan(1e-3)
  })

  test('a skeleton of two roots gets one', async () => {
    const document = figureDocument()
    document.getRoot().getDefaultScene().addChild(nodeOf(document, 'LeftToeBase'))
    const source = await glbOf(document)
    const { glb, repairs } = await build({ 'a.glb': source })
    expect(repairs).toEqual(['Hung the 2 roots of a skeleton from one node.'])
    expect(await strayOf(source, glb)).toBeLessThan(1e-3)
  })

  test('tangents follow U, and the bitangent runs up the image', async () => {
    const document = figureDocument()
    FAULTS['a normal map with no tangents'](document)
    const primitive = primitiveOf(document)
    const positions = primitive.getAttribute('POSITION')
    for (let i = 0; i < positions.getCount(); i++) {
      const [x, y] = positions.getElement(i, [])
      primitive.getAttribute('TEXCOORD_0').setElement(i, [x, -y])
      primitive.getAttribute('NORMAL').setElement(i, [0, 0, 1])
    }
    await document.transform(repairActor())
    const [a, b, c] = [0, 1, 2].map((k) => (i) => new Vector3(...positions.getElement(i + k, [])))
    const front = Array.from({ length: positions.getCount() / 3 }, (_, i) => i * 3).find(
      (i) =>
        b(i)
          .sub(a(i))
          .cross(c(i).sub(a(i)))
          .normalize().z > 0.99,
    )
    expect(primitive.getAttribute('TANGENT').getElement(front, [])).toEqual(
      [1, 0, 0, 1].map((x) => expect.closeTo(x, 4)),
    )
  })

  test("what cannot be repaired fails in the validator's words", async () => {
    const glb = editGlb(await figureGlb(), (json) => (json.samplers[0].wrapS = 5))
    await expect(build({ 'a.glb': glb })).rejects.toThrow(
      /^"a.glb": the Khronos validator finds 0 errors and 1 warning. VALUE_NOT_IN_LIST at \/samplers\/0\/wrapS/,
    )
  })
})

test('the exported transforms make a valid GLB, and the validator sees behind meshopt', async () => {
  const document = richFigure()
  await document.transform(repairActor(), classifyClips(), optimiseActor({ textureSize: 1 }), validateActor())
  const glb = await (await createIO()).writeBinary(document)
  expect(await strayOf(await glbOf(richFigure()), glb)).toBeLessThan(1e-3)
  primitiveOf(document).getAttribute('NORMAL').setElement(0, [0, 0, 0])
  await expect(document.transform(validateActor())).rejects.toThrow('ACCESSOR_VECTOR3_NON_UNIT')
  expect(() => optimiseActor({ triangles: -1 })).toThrow('optimiseActor: triangles')
})
