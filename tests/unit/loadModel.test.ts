import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { BacklotError, disposeModel, loadModel } from 'backlot/systems'
import { encode as encodePng } from 'fast-png'
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { AnimationMixer, Box3, BoxGeometry, Euler, Group, Mesh, Quaternion, Vector3 } from 'three/webgpu'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { isLoaded, modelOf } from '../../src/systems/model/loadModel.js'
import { figureBvh } from '../support/bvhFile.js'
import { corpusFile } from '../support/corpus.js'
import { figureFbx } from '../support/fbxFile.js'
import { BLUE, IMAGES, RED } from '../support/images.js'
import {
  colourAt,
  editGlb,
  figureDocument,
  figureGlb,
  figureGltf,
  figureVrm,
  glbOf,
  JOINTS,
  posedVertices,
  restOf,
  WALK,
} from '../support/modelFiles.js'
import { SOAK } from '../support/soak.js'

const bytes = (text) => Buffer.from(text)
const dropped = (files) => Object.entries(files).map(([name, content]) => new File([content], name))
const meshesOf = (model) => model.scene.getObjectsByProperty('isMesh', true)
const boneOf = (model, name) =>
  model.scene.getObjectsByProperty('isBone', true).find((bone) => bone.name.endsWith(name))

async function refusal(source, options?) {
  const error = await loadModel(source, options).then(
    () => null,
    (thrown) => thrown,
  )
  expect(error).toBeInstanceOf(BacklotError)
  return error.message
}

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'backlot-model-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

async function serve(files, fallback?) {
  const server = createServer((request, response) => {
    const content = files[decodeURIComponent(request.url.split('?')[0].replace('/models/', ''))] ?? fallback
    response.writeHead(content ? 200 : 404).end(content)
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => (server.closeAllConnections(), void server.close()))
  return `http://127.0.0.1:${server.address().port}/models/`
}

/** Half-way through the walk, the left elbow is where the hips' travel and the arm's drop put it. */
function expectWalk(model, unitsInMetre) {
  const mixer = new AnimationMixer(model.scene)
  mixer.clipAction(model.clips[0]).play()
  mixer.update(WALK.seconds / 2)
  const upperArm = new Vector3(0.28, 0, 0).applyEuler(new Euler(0, 0, (-WALK.drop * Math.PI) / 180))
  const due = restOf('LeftArm')
    .add(upperArm)
    .add(new Vector3(0, 0, WALK.metres / 2))
  const elbow = boneOf(model, 'LeftForeArm').getWorldPosition(new Vector3()).divideScalar(unitsInMetre)
  expect(elbow.distanceTo(due)).toBeLessThan(1e-3)
  expect(model.clips[0].duration).toBeCloseTo(WALK.seconds)
}

/** The figure has its size, and is red above the hips and blue below. */
function expectFigure(model, unitsInMetre) {
  const size = new Box3().setFromPoints(posedVertices(model.scene)).getSize(new Vector3()).divideScalar(unitsInMetre)
  expect(size.distanceTo(new Vector3(1.62, 1.7, 0.23))).toBeLessThan(1e-3)
  for (const mesh of meshesOf(model)) {
    const { position } = mesh.geometry.attributes
    const heights = Array.from({ length: position.count }, (_, i) => position.getY(i) / unitsInMetre)
    const [high, low] = [heights.findIndex((y) => y > 1.2), heights.findIndex((y) => y < 0.8)]
    if (high >= 0) expect(colourAt(mesh, high)).toEqual(RED)
    if (low >= 0) expect(colourAt(mesh, low)).toEqual(BLUE)
  }
}

describe('glTF', () => {
  test.each([{}, { image: 'jpeg' }, { image: 'ktx2' }, { compression: 'draco' }, { compression: 'meshopt' }])(
    'a GLB loads in bare Node with its skin, texture and clips: %j',
    async (options) => {
      const model = await loadModel(await figureGlb(options))
      expect(model.format).toBe('gltf')
      expect(model.clips.map(({ name, userData }) => [name, userData])).toEqual([
        ['Walk', { motionId: 7 }],
        ['Idle', {}],
      ])
      expectFigure(model, 1)
      expectWalk(model, 1)
    },
  )

  test('side files are found by URL, by path and among dropped files', async () => {
    const files = await figureGltf()
    const [gltf, ...sides] = dropped(files)
    const path = join(folderWith(files), 'figure.gltf')
    for (const source of [`${await serve(files)}figure.gltf?v=a/b.fbx`, path, pathToFileURL(path)]) {
      const model = await loadModel(source)
      expect(model.name).toBe('figure.gltf')
      expectFigure(model, 1)
    }
    expectFigure(await loadModel(gltf, { files: sides }), 1)
  })

  test('buffers and textures may be data URIs', async () => {
    const files = await figureGltf()
    const json = JSON.parse(files['figure.gltf'])
    for (const item of [...json.buffers, ...json.images])
      item.uri = `data:application/octet-stream;base64,${Buffer.from(files[item.uri]).toString('base64')}`
    expectFigure(await loadModel(bytes(`\ufeff${JSON.stringify(json)}`)), 1)
  })

  test('a missing buffer is refused by name', async () => {
    const { 'figure data.bin': _, ...files } = await figureGltf()
    expect(await refusal(dropped(files)[0])).toMatch(/"figure.gltf" lacks its buffer "figure data.bin".*single GLB/)
    expect(await refusal(`${await serve(files, '<!doctype html>')}figure.gltf`)).toMatch(/lacks its buffer.*HTML page/)
  })

  test.each([
    ['missing', {}],
    ['no image', { 'skin#1.png': bytes('<html>') }],
    ['cut short', { 'skin#1.png': IMAGES.png().subarray(0, 60) }],
  ])('a texture that is %s is left out, with a warning', async (_, replaced) => {
    const { 'skin#1.png': _image, ...files } = await figureGltf()
    const [[gltf, ...sides], onWarning] = [dropped({ ...files, ...replaced }), vi.fn()]
    const [{ material }] = meshesOf(await loadModel(gltf, { files: sides, onWarning }))
    expect([material.map, material.color.getHex()]).toEqual([null, 0xffffff])
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/"figure.gltf".*without its texture "skin#1.png"/)]])
  })

  test('without their textures, metal is not black and nothing glows', async () => {
    const glb = editGlb(await figureGlb(), (json) => {
      json.images[0] = { uri: 'gone.png' }
      json.materials[0] = {
        pbrMetallicRoughness: { metallicRoughnessTexture: { index: 0 } },
        emissiveTexture: { index: 0 },
        emissiveFactor: [1, 1, 1],
      }
    })
    const [{ material }] = meshesOf(await loadModel(glb, { onWarning() {} }))
    expect([material.metalness, material.emissive.getHex()]).toEqual([0, 0])
  })

  test('a model from a server cannot read the disk', async () => {
    const files = await figureGltf()
    const json = JSON.parse(files['figure.gltf'])
    json.buffers[0].uri = pathToFileURL(join(folderWith(files), 'figure data.bin')).href
    const url = await serve({ 'figure.gltf': JSON.stringify(json) })
    expect(await refusal(`${url}figure.gltf`)).toMatch(/only a model on disk may read the disk/)
  })

  test.each([
    [
      'grey of 16 bits',
      { channels: 1, depth: 16, data: Uint16Array.of(0xffff, 0) },
      [255, 255, 255, 255, 0, 0, 0, 255],
    ],
    ['grey of 1 bit', { channels: 1, depth: 1, data: Uint8Array.of(0b01000000) }, [0, 0, 0, 255, 255, 255, 255, 255]],
    ['grey and alpha', { channels: 2, data: Uint8Array.of(9, 7, 5, 3) }, [9, 9, 9, 7, 5, 5, 5, 3]],
    [
      'a palette',
      {
        channels: 1,
        depth: 8,
        palette: [
          [1, 2, 3],
          [4, 5, 6],
        ],
        data: Uint8Array.of(1, 0),
      },
      [4, 5, 6, 255, 1, 2, 3, 255],
    ],
  ])('a PNG of %s becomes RGBA', async (_, image, rgba) => {
    const document = figureDocument()
    document
      .getRoot()
      .listTextures()[0]
      .setImage(encodePng({ width: 2, height: 1, ...image }))
    expect([...meshesOf(await loadModel(await glbOf(document)))[0].material.map.image.data]).toEqual(rgba)
  })

  test.each([
    ['no scene', (json) => (delete json.scenes, delete json.scene)],
    ['two scenes that share nodes', (json) => (json.scene = json.scenes.push(json.scenes[0]) - 1)],
  ])('with %s, tracks still find unnamed nodes', async (_, change) => {
    const rename = (name) => (name === 'LeftForeArm' ? name : '')
    expectWalk(await loadModel(editGlb(await figureGlb({ rename }), change)), 1)
  })

  test('damaged Draco data is refused', async () => {
    const glb = Buffer.from(await figureGlb({ compression: 'draco' }))
    glb.write('WRONG', glb.indexOf('DRACO'))
    expect(await refusal(glb)).toMatch(/is damaged.*Draco/)
  })

  test('a cycle of nodes is refused', async () => {
    const glb = editGlb(await figureGlb(), (json) => (json.nodes[4].children = [0]))
    expect(await refusal(glb)).toMatch(/node 0 is its own ancestor/)
  })

  test.each([0, 1])('a VRM %i declares its bones under VRM 1 names, and is lit and matte', async (version) => {
    const model = await loadModel(await figureVrm(version))
    expect(model.format).toBe('vrm')
    const names = Object.entries(model.declared).map(([bone, node]) => [bone, node.name])
    expect(Object.fromEntries(names)).toEqual(Object.fromEntries(JOINTS.map(({ bone }, i) => [bone, `j${i}`])))
    expect(meshesOf(model)[0].material).toMatchObject({ isMeshStandardMaterial: true, metalness: 0 })
    expectFigure(model, 1)
  })
})

describe('FBX', () => {
  test.each([
    { binary: true, embedded: IMAGES.png() },
    { binary: false, embedded: IMAGES.png() },
    { binary: true, embedded: IMAGES.tga(), texture: 'skin.tga' },
  ])('it loads with its embedded texture, and leaves globals as they were (%#)', async (options) => {
    const [globals, { warn }] = [Object.getOwnPropertyNames(globalThis), console]
    const model = await loadModel(figureFbx(options))
    expect([Object.getOwnPropertyNames(globalThis), console.warn]).toEqual([globals, warn])
    expect([model.format, model.clips[0].name]).toEqual(['fbx', 'Walk'])
    expect(model.scene.getObjectsByProperty('isBone', true)).toHaveLength(JOINTS.length)
    expect(model.scene.getObjectsByProperty('isLight', true)).toEqual([])
    expectFigure(model, 100)
    expectWalk(model, 100)
  })

  test('text may be indented with spaces, and have CRLF and a BOM', async () => {
    const text = String(figureFbx({ embedded: IMAGES.png() }))
      .replaceAll('\t', '    ')
      .replaceAll('\n', '\r\n')
    expectFigure(await loadModel(bytes(`\ufeff${text}`)), 100)
  })

  test.each(['skin.png', 'figure.fbm/skin.png', 'textures/skin.png'])('a texture is found at %s', async (path) => {
    expectFigure(
      await loadModel(join(folderWith({ 'figure.fbx': figureFbx(), [path]: IMAGES.png() }), 'figure.fbx')),
      100,
    )
  })

  test('a missing texture is left out, with one warning', async () => {
    const onWarning = vi.fn()
    expect(meshesOf(await loadModel(figureFbx(), { onWarning }))[0].material.map).toBe(null)
    expect(onWarning.mock.calls).toEqual([[expect.stringContaining('"skin.png"')]])
  })

  test('a textured material is not black, nor see-through by its own colours', async () => {
    const text = String(figureFbx({ embedded: IMAGES.png() }))
      .replace('"A", 1, 1, 1', '"A", 0, 0, 0')
      .replace(/(.*C: .*)"DiffuseColor"/, '$&\n$1"TransparentColor"')
    const [{ material }] = meshesOf(await loadModel(bytes(text)))
    expect([material.color.getHex(), material.transparent, material.alphaMap]).toEqual([0xffffff, true, null])
  })

  test.each([
    ['FBX SDK', 0.214],
    ['Blender (stable FBX IO) - 4.2', 0.5],
  ])('%s means a colour of 0.5 as %d in linear light', async (creator, linear) => {
    const text = String(figureFbx({ embedded: IMAGES.png() }))
      .replace('"A", 1, 1, 1', '"A", 0.5, 0.5, 0.5')
      .replace('FBXVersion', `Creator: "${creator}"\nFBXVersion`)
    expect(meshesOf(await loadModel(bytes(text)))[0].material.color.r).toBeCloseTo(linear)
  })

  test("the turn of a Z-up file is below the model's root", async () => {
    const { scene } = await loadModel(figureFbx({ zUp: true, embedded: IMAGES.png() }))
    expect([scene.rotation.x, scene.children[0].rotation.x].map(Math.abs)).toEqual([0, Math.PI / 2])
  })
})

describe('BVH', () => {
  const plain = figureBvh()
  test.each([
    ['as it is', plain],
    ['with a BOM and CRLF', `\ufeff${plain.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${plain}`, 'utf16le')],
    ['with tabs and blank lines', `\n${plain.replaceAll(' ', '\t').replaceAll('\n', ' \n\n')}`],
    ['with braces beside names', plain.replace(/\s+\{/g, ' {')],
    ['in lower case', plain.replace(/[XYZ](?=rot|pos)|OFFSET|End Site|Frame/g, (word) => word.toLowerCase())],
    ['with frames wrapped over lines', plain.replaceAll(` -${WALK.drop} `, `\n-${WALK.drop} `)],
    ['with spaces and colons in names', figureBvh({ rename: (name) => `my rig:Bip01 ROOT ${name}` })],
    ['with whole positions on every joint', figureBvh({ positions: 'whole' })],
    ['with added positions on every joint', figureBvh({ positions: 'added' })],
  ])('it plays %s', async (_, text) => {
    const model = await loadModel(bytes(text))
    expect([model.format, model.scene.isGroup, model.clips[0].name]).toEqual(['bvh', true, 'animation'])
    expect(model.scene.getObjectsByProperty('isBone', true).filter(({ name }) => name !== 'ENDSITE')).toHaveLength(
      JOINTS.length,
    )
    expectWalk(model, 100)
  })

  test.each(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'])('rotations are in the order %s', async (order) => {
    const degrees = { X: 20, Y: -50, Z: 100 }
    const channels = [...order].map((axis) => `${axis}rotation`).join(' ')
    const frame = [...order].map((axis) => degrees[axis]).join(' ')
    const text = `HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 ${channels}\n}\nMOTION\nFrames: 1\nFrame Time: 0.1\n${frame}`
    const due = new Quaternion().setFromEuler(
      new Euler(...Object.values(degrees).map((d) => (d * Math.PI) / 180), order),
    )
    const [track] = (await loadModel(bytes(text))).clips[0].tracks
    expect(new Quaternion().fromArray(track.values).angleTo(due)).toBeLessThan(1e-3)
  })

  test('equal names are told apart, and a file with no frames has no clip', async () => {
    const model = await loadModel(bytes(figureBvh({ rename: () => 'b', frames: 0 })))
    expect([model.scene.getObjectByName('b_24').isBone, model.clips]).toEqual([true, []])
  })

  test.each([
    [plain.replace(` -${WALK.drop} `, ' nan '), /line \d+ of the BVH has "nan" where a number is due/],
    [plain.replace(` -${WALK.drop} `, ' '), /line \d+ of the BVH has 77 values for 78 channels/],
    [plain.replace('Zrotation', 'Wrotation'), /line 5 of the BVH has the unknown channel "Wrotation"/],
    [plain.replace('Frames: 5', 'Frames: 9e12'), /cut short: it is a BVH of 9000000000000 frames, and only 5/],
  ])('damage is refused with its place (%#)', async (text, message) => {
    expect(await refusal(bytes(text))).toMatch(message)
  })

  test("a real file gives the keys that three's loader does", async (context) => {
    const file = corpusFile(context, 'rigs/cmu-walk.bvh')
    const theirs = new BVHLoader().parse(String(file)).clip.tracks
    const { tracks } = (await loadModel(file)).clips[0]
    expect(tracks).toHaveLength(32)
    for (const { name, values } of tracks) {
      const due = theirs.find((track) => track.name === name).values
      expect(Math.max(...values.map((value, i) => Math.abs(value - due[i])))).toBeLessThan(1e-5)
    }
  })
})

describe('refusals', () => {
  test.each([
    ['', /is empty/],
    ['<!DOCTYPE html><title>Home</title>', /not a model.*HTML page/],
    [IMAGES.png(), /not a model.*PNG image/],
    ['PK\x03\x04rest', /not a model.*zip archive/],
    ['version https://git-lfs.github.com/spec/v1', /not a model.*git lfs pull/],
    ['{"name": "app"}', /not a model.*JSON that is not glTF.*"name"/],
    ['{"asset": {"version": "1.0"}}', /is glTF 1.0/],
    ['Dear reader', /not a model.*plain text/],
  ])('what is no model is named for what it is (%#)', async (content, message) => {
    const text = await refusal(new File([content], 'knight.glb'))
    expect(text).toMatch(/^loadModel: "knight.glb" /)
    expect(text).toMatch(message)
  })

  test('a file that is not there is not found', async () => {
    expect(await refusal(`${await serve({})}knight.glb`)).toMatch(/"knight.glb" was not found: the server answered 404/)
    expect(await refusal(join(folderWith({}), 'knight.glb'))).toMatch(
      /"knight.glb" was not found: there is no such file/,
    )
  })

  test.each([undefined, 3, {}, ''])('%j is no source', async (source) => {
    expect(await refusal(source)).toMatch(/the model is .*Give a URL/)
  })

  test.each([
    ['GLB', () => figureGlb(), 1],
    ['glTF', async () => (await figureGltf())['figure.gltf'], 1],
    ['binary FBX', () => figureFbx({ binary: true }), 169],
    ['text FBX', () => figureFbx(), 2],
    ['BVH', () => bytes(figureBvh()), 2],
  ])('a %s that is cut anywhere is said to be cut short', async (_, make, spare) => {
    const whole = await make()
    const cuts = SOAK ? 2000 : 60
    const spread = Array.from({ length: cuts }, (_cut, i) => Math.ceil(((i + 1) / cuts) * (whole.length - spare)))
    for (const length of [...Array.from({ length: 30 }, (_cut, i) => i + 1), ...spread])
      expect(await refusal(whole.subarray(0, length)), `${length} bytes`).toMatch(/is cut short/)
  })

  test('an abort rejects with its reason', async () => {
    const controller = new AbortController()
    const loading = loadModel(await figureGlb(), { signal: controller.signal })
    controller.abort('enough')
    await expect(loading).rejects.toBe('enough')
  })
})

describe('sources', () => {
  test('the format is told by content, and the bytes given stay as they were', async () => {
    const glb = await figureGlb({ compression: 'draco' })
    const url = URL.createObjectURL(new Blob([glb]))
    onTestFinished(() => URL.revokeObjectURL(url))
    const [buffer, offset] = [new Uint8Array(glb).buffer, Buffer.concat([bytes('x'), glb]).subarray(1)]
    for (const source of [url, new File([glb], 'figure.bvh'), buffer, offset]) expectFigure(await loadModel(source), 1)
    expect(Buffer.from(buffer).equals(glb)).toBe(true)
  })

  test("three's glTF, an object and a model are wrapped as they are", async () => {
    const bare = editGlb(await figureVrm(0), (json) => delete json.materials[0].pbrMetallicRoughness)
    const gltf = await new GLTFLoader().parseAsync(new Uint8Array(bare).buffer, '')
    const model = await loadModel(gltf)
    expect([model.scene, model.clips]).toEqual([gltf.scene, gltf.animations])
    expect(model.declared.leftThumbMetacarpal.name).toBe('j9')
    expect(modelOf(model)).toBe(model)
    const object = Object.assign(new Group(), { name: 'knight', animations: gltf.animations })
    expect(modelOf(object)).toMatchObject({ name: 'knight', format: 'object', clips: gltf.animations })
    expect([gltf, model, object, 'a.glb', new Blob(), null].map(isLoaded)).toEqual([
      true,
      true,
      true,
      false,
      false,
      false,
    ])
  })

  test('a three-vrm VRM declares its raw bones', async () => {
    const { scene, declared } = await loadModel(await figureVrm(1))
    const model = modelOf({ scene, humanoid: { getRawBoneNode: (bone) => declared[bone] ?? null } })
    expect([model.format, model.declared.hips === declared.hips, Object.keys(model.declared).length]).toEqual([
      'vrm',
      true,
      25,
    ])
  })

  test("three's BVH gets a container, and its own bones are left alone", () => {
    const loaded = new BVHLoader().parse(figureBvh({ positions: 'added' }))
    const [root] = loaded.skeleton.bones
    expectWalk(modelOf(loaded), 100)
    expect([root.parent, root.position.z]).toEqual([null, 0])
    const parent = new Group().add(root)
    expect(modelOf(loaded).scene).toBe(parent)
    parent.add(root.clone())
    expect(modelOf(loaded).scene.children).toHaveLength(1)
  })

  test("disposeModel frees what was loaded once, and nothing of the user's", async () => {
    const model = await loadModel(await figureGlb())
    const [{ geometry, material, skeleton }] = meshesOf(model)
    const sword = new Mesh(new BoxGeometry())
    boneOf(model, 'LeftHand').add(sword)
    const spies = [geometry, material, material.map, skeleton, sword.geometry].map((it) => vi.spyOn(it, 'dispose'))
    const calls = () => spies.map((spy) => spy.mock.calls.length)
    disposeModel(await loadModel(model.scene))
    expect(calls()).toEqual([0, 0, 0, 0, 0])
    disposeModel(model)
    disposeModel(model)
    expect(calls()).toEqual([1, 1, 1, 1, 0])
  })

  test.for([
    ['cesium-man.glb', 'gltf', 1],
    ['cryptovoxels.vrm', 'vrm', 0],
    ['quaternius-woman-zup.fbx', 'fbx', 11],
  ])('%s loads with no warning', async ([file, format, clips], context) => {
    const onWarning = vi.fn()
    const model = await loadModel(corpusFile(context, `rigs/${file}`), { onWarning })
    expect([model.format, model.clips.length, onWarning.mock.calls]).toEqual([format, clips, []])
  })
})
