import { readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { takeApart, writeSidecar } from 'backlot/pipeline'
import { Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { createStream } from '../../src/systems/base/random.js'
import { IMAGES } from '../support/images.js'
import { figureDocument, glbOf } from '../support/modelFiles.js'
import {
  expectRefusedOrFinite,
  fuzzJson,
  fuzzText,
  gapBetween,
  glbOfDocument,
  mangleObj,
  pathsOf,
  rebuild,
  stringOf,
} from '../support/sidecars.js'
import { SOAK } from '../support/soak.js'

const folder = resolve(import.meta.dirname, '../fixtures/sidecar-v1')
const V1 = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(resolve(folder, name))]))
const [OBJ, MTL, JSON_V1] = [
  stringOf(V1['actor.obj']),
  stringOf(V1['actor.mtl']),
  JSON.parse(stringOf(V1['actor-rig.json'])),
]

const withObj = (obj, more = {}) => rebuild({ ...V1, 'actor.obj': obj, ...more })
function withJson(change) {
  const json = structuredClone(JSON_V1)
  change(json)
  return rebuild({ ...V1, 'actor-rig.json': json })
}
function withBinary(change) {
  const binary = Buffer.from(V1['actor-rig.bin'])
  return rebuild({ ...V1, 'actor-rig.bin': change(binary) ?? binary })
}
function filesOf(sidecar) {
  const { json, binary } = writeSidecar(sidecar)
  return { 'actor-rig.json': json, 'actor-rig.bin': binary }
}

const rounded = (values) => Array.from(values, (x) => Math.round(x * 1e4) / 1e4 + 0)
const primitivesOf = (document) =>
  document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives())

/** Each triangle's corners, as the values of these attributes. */
function trianglesOf({ document }, ...semantics) {
  return primitivesOf(document).flatMap((primitive) => {
    const corners = Array.from(primitive.getIndices().getArray(), (i) =>
      semantics.flatMap((semantic) => rounded(primitive.getAttribute(semantic)?.getElement(i, []) ?? [])),
    )
    return corners.flatMap((_, i) => (i % 3 === 0 ? [corners.slice(i, i + 3)] : []))
  })
}
const jointsOf = (built) => trianglesOf(built, 'JOINTS_0').map((corners) => corners.map(([joint]) => joint).join(''))

describe('a sidecar of version 1', () => {
  test('is reflected in Z, and gives its largest hierarchy and library', async () => {
    const built = await rebuild(V1)
    const root = built.document.getRoot()
    expect(built.warnings).toEqual([])
    expect(
      root
        .listSkins()[0]
        .listJoints()
        .map((joint) => joint.getName()),
    ).toEqual(['Foot', 'Hinge'])
    expect(trianglesOf(built, 'POSITION', 'NORMAL').slice(0, 2).map(String)).toEqual([
      '0,0,0,0,0,-1,0,1,0,0,0,-1,0.1,0,0,0,0,-1',
      '0,1,0,1,0,0,0,0.5,-0.75,1,0,0,0,1,-1,1,0,0',
    ])
    expect(jointsOf(built)).toEqual(['000', '111', '111'])
    expect(
      root.listMaterials().map((each) => [each.getName(), each.getBaseColorFactor(), each.getAlphaMode()]),
    ).toEqual([
      ['Wood', [0.25, 0.125, 0.0625, 1], 'OPAQUE'],
      ['Red cloth', [0.75, 0, 0, 0.5], 'BLEND'],
    ])

    const [swing, dead] = root.listAnimations()
    expect([swing.getName(), swing.getExtras(), dead.getName()]).toEqual(['Swing', { motionId: 7 }, 'Dead'])
    expect(rounded(dead.listSamplers()[0].getOutput().getArray())).toEqual([0, 0, -2])
    const [sampler] = swing.listSamplers()
    expect(rounded(sampler.getInput().getArray())).toEqual([0, 0.0333, 0.0667, 0.1])
    // The file's third key is twice too long, and on the far side.
    expect(rounded(sampler.getOutput().getElement(2, []))).toEqual([0, -0.5, 0, 0.866])
    // In its own engine the cloth swings from +Z to +X, so here it must swing from −Z to +X.
    const last = new Quaternion().fromArray(sampler.getOutput().getElement(3, []))
    expect(rounded(new Vector3(0, 0, -1).applyQuaternion(last))).toEqual([1, 0, 0])
  })

  test('takes the library with the most clips, where none names a hierarchy', async () => {
    const { document } = await withJson((json) => json.motionLibraries.forEach((library) => delete library.hierarchy))
    expect(document.getRoot().listAnimations()).toHaveLength(2)
  })

  test('takes null for a field that may be left out', async () => {
    const built = await withJson((json) => {
      Object.assign(json.meshes[0], { name: null, triangles: null })
      Object.assign(json.hierarchies[1].bones[0], { parent: null, rotation: null, inverseBind: null })
      json.motionLibraries[1].hierarchy = null
    })
    expect([jointsOf(built), built.document.getRoot().listAnimations().length]).toEqual([['000', '111', '111'], 2])
  })

  test('keeps a clip with no tracks, and the length of one that holds still', async () => {
    const { document } = await withJson(({ motionLibraries: [, { clips }] }) => {
      clips[0].tracks = []
      Object.assign(clips[1], { duration: 2, frames: 61 })
    })
    const ends = document
      .getRoot()
      .listAnimations()
      .map((clip) => clip.listSamplers()[0].getInput().getMax([])[0])
    expect(rounded(ends)).toEqual([0.1, 2])
  })

  const bones = (json) => json.hierarchies[1].bones
  const swing = (json) => json.motionLibraries[1].clips[0]
  test.for([
    [(json) => (json.version = 2), /"actor-rig.json": version is 2.*Upgrade/],
    [(json) => delete json.handedness, /handedness is missing/],
    [(json) => (bones(json)[0].parent = 1), /bones\[0\] is in a cycle: "Foot"/],
    [(json) => (bones(json)[1].parent = 2), /bones\[1\].parent is 2, but there are 2 bones/],
    [(json) => (bones(json)[0].scale = [1, 0, 1]), /"Foot" has a bind that cannot be inverted/],
    [(json) => (bones(json)[1].inverseBind = new Matrix4().setPosition(0, -1, 0).transpose().elements), /in columns/],
    [(json) => (json.meshes[0].vertices = 4), /meshes\[0\].positions is 36 bytes long. Give 48/],
    [(json) => (json.meshes[0].vertices = 2e6 + 1), /vertices is 2000001/],
    [(json) => (json.meshes[1].weights.offset = 2 ** 32), /meshes\[1\].weights is bytes 4294967296 to/],
    [(json) => (swing(json).duration = 0.2), /clips\[0\] lasts 0.2 s in 4 frames.*makes 7/],
    [(json) => (swing(json).tracks[0].bone = 2), /tracks\[0\].bone is 2, outside the skeleton of 2/],
    [(json) => swing(json).tracks.push(swing(json).tracks[0]), /tracks\[1\].rotation is the second for bone 1/],
    [(json) => (json.binary = 'data\\gone.bin'), /"data\/gone.bin" is missing/],
  ])('refuses $1', ([change, message]) => expect(withJson(change)).rejects.toThrow(message))

  const { joints, weights, positions } = JSON_V1.meshes[1]
  test.for([
    [(binary) => binary.subarray(0, -1), /tracks\[0\].translation is bytes .* cut short/],
    [
      (binary) => void binary.writeUInt16LE(9, joints.offset + 8),
      /1 of 7 vertices with a joint outside .* vertex 1 of "Cloth", on joint 9/,
    ],
    [(binary) => void binary.writeFloatLE(0, weights.offset), /1 of 7 vertices with no weight/],
    [(binary) => void binary.writeFloatLE(NaN, weights.offset), /meshes\[1\].weights holds NaN at byte/],
    [
      (binary) => void binary.writeFloatLE(1.00011, positions.offset + 20),
      /1 of 7 vertices with no source within 0.0001 .* \[0, 1, 1\] in "Cloth"/,
    ],
  ])('refuses $1', ([change, message]) => expect(withBinary(change)).rejects.toThrow(message))

  test('takes a vertex within the tolerance, and any joint that has no weight', async () => {
    const built = await withBinary((binary) => {
      binary.writeFloatLE(1.00009, positions.offset + 20)
      binary.writeUInt16LE(65_535, joints.offset + 2)
    })
    expect(trianglesOf(built, 'JOINTS_0')[1][0]).toEqual([1, 0, 0, 0])
  })

  test('says when the mesh is in other units, and when it lacks a part', async () => {
    const large = mangleObj(OBJ.replace(/ 7\/4\/2/, ''), { basis: (xyz) => xyz.map((x) => x * 100 + 5) })
    await expect(withObj(large)).rejects.toThrow(/is 100 times the size/)
    const { warnings } = await withObj(OBJ.slice(0, OBJ.indexOf('g Cloth')))
    expect(warnings).toEqual([expect.stringMatching(/no face on 3 of the 7 vertices .* "Cloth"/)])
  })
})

describe('vertices that share a position and differ in weights', () => {
  // Two lips: quads that meet along y = 0, each on its own bone.
  const corners = [-1, 0, 0, 2, 0, 0, 1, 1, 0, 0, 3, 0, 0, -1, 0, 1, -2, 0, 2, 0, 0, -1, 0, 0]
  const mesh = (from, to, more) => ({
    positions: corners.slice(from * 3, to * 3),
    joints: [0, 0, 0, 0, 1, 1, 1, 1].slice(from, to).flatMap((joint) => [joint, 0, 0, 0]),
    weights: Array.from({ length: to - from }, () => [1, 0, 0, 0]).flat(),
    ...more,
  })
  const lips = (meshes, obj) =>
    rebuild({
      ...filesOf({ handedness: 'right', meshes, hierarchies: [{ bones: [{ name: 'Head' }, { name: 'Jaw' }] }] }),
      'actor.obj': obj,
    })
  const listing = (count) =>
    Array.from({ length: count }, (_, i) => `v ${corners.slice(i * 3, i * 3 + 3).join(' ')}\n`).join('')
  const triangles = [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7]

  test.for([
    ['triangles', [mesh(0, 8, { triangles })], `${listing(6)}f 1 2 3 4\nf 5 6 2 1`],
    ['edges, where quads were cut the other way', [mesh(0, 8, { triangles })], `${listing(6)}f 2 3 4 1\nf 6 2 1 5`],
    [
      'groups',
      [mesh(0, 4, { name: 'Upper lip' }), mesh(4, 8, { name: 'Lower' })],
      `${listing(6)}g Upper_lip\nf 1 2 3 4\ng Lower\nf 5 6 2 1`,
    ],
    ["the OBJ's order", [mesh(0, 8)], `${listing(8)}f 1 2 3 4\nf 5 6 7 8`],
  ])('are told apart by %s', async ([, meshes, obj]) => {
    const built = await lips(meshes, obj)
    expect([jointsOf(built), built.warnings]).toEqual([['000', '000', '111', '111'], []])
  })

  test('follow their neighbours, with a warning, where nothing tells', async () => {
    const built = await lips([mesh(0, 8)], `${listing(6)}f 1 2 3 4\nf 5 6 2 1`)
    expect(jointsOf(built)).toEqual(['000', '000', '111', '111'])
    expect(built.warnings).toEqual([expect.stringMatching(/At 6 corners nothing told them apart/)])
  })

  test('each keep their own weights where whole triangles coincide', async () => {
    const twins = [0, 1].map((joint) =>
      mesh(0, 3, { triangles: [0, 1, 2], joints: [0, 1, 2].flatMap(() => [joint, 0, 0, 0]) }),
    )
    expect(jointsOf(await lips(twins, `${listing(3)}f 1 2 3\nf 2 3 1`))).toEqual(['000', '111'])
  })

  test('are refused where too many are too close to tell', async () => {
    const dust = {
      positions: Array.from({ length: 900 }, (_, i) => i * 1e-8),
      joints: Array(1200).fill(0),
      weights: Array(1200).fill(0.25),
    }
    await expect(lips([dust], `${listing(3)}f 1 2 3`)).rejects.toThrow(/over 256 positions too close/)
  })
})

describe('an OBJ', () => {
  const all = (built) => trianglesOf(built, 'POSITION', 'NORMAL', 'TEXCOORD_0', 'JOINTS_0')

  test.for([
    ['a BOM and CRLF', `\ufeff${OBJ.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${OBJ}`, 'utf16le')],
    ['tabs and comments', OBJ.replace(/^([vf]\w?) (.*)/gm, '  $1\t$2  # note')],
    ['negative indices', OBJ.replace('4/1/2 5/2/2 6/3/2 7/4/2', '-4/-4/-1 -3/-3/-1 -2/-2/-1 -1/-1/-1')],
    ['a no-break space in a name', OBJ.replace('Red cloth', 'Red\u00a0cloth')],
    ['a continued line', OBJ.replace(' 6/3/2', ' \\\n6/3/2')],
    ['objects, a weight and an exponent', OBJ.replaceAll('\ng ', '\no ').replace('v 0.1 0 0', 'v 1E-1 +0 -0. 1.0')],
    ['smoothing in place of normals', OBJ.replace(/\/\/1|\/2(?=\s)/g, '').replace('g Post', 's 1\ng Post')],
    ["another machine's path to its materials", OBJ.replace('actor.mtl', 'C:\\My models\\ACTOR.MTL')],
  ])('is the same with %s', async ([, obj]) => {
    const built = await withObj(obj)
    expect([all(built), built.warnings]).toEqual([all(await rebuild(V1)), []])
    expect(
      built.document
        .getRoot()
        .listNodes()
        .map((node) => node.getName()),
    ).toEqual(['Foot', 'Hinge', 'Post', 'Cloth'])
  })

  test.for([
    ['v 0.1 0 0', 'v 0,1 0 0', /"actor.obj", line 4: "0,1" has a decimal comma/],
    ['v 0.1 0 0', 'v 0.1 0', /line 4: "v" has 2 numbers/],
    ['v 0.1 0 0', 'v nan 0 0', /line 4: "nan" is not a number/],
    ['7/4/2', '8/4/2', /names vertex 8, but 7 come before it/],
    ['1//1 2//1', '0//1 2//1', /names vertex 0/],
    ['1//1 2//1', '2//1', /a face has 2 corners/],
    [/^f .*/gm, '', /has no faces/],
  ])('is refused: $2', ([from, to, message]) => expect(withObj(OBJ.replace(from, to))).rejects.toThrow(message))

  test('gives a warning where its faces wind against its normals', async () => {
    const { warnings } = await withObj(OBJ.replace('vn 0 0 1', 'vn 0 0 -1').replace('vn 1 0 0', 'vn -1 0 0'))
    expect(warnings).toEqual([expect.stringMatching(/inside out/)])
  })

  test('has a concave polygon cut inside its rim', async () => {
    const points = [0, 0, 0, 2, 1.5, 0, 5, 0, 0, 2, 3, 0]
    const meshes = [{ positions: points, joints: Array(16).fill(0), weights: Array(16).fill(0.25) }]
    const files = filesOf({ handedness: 'right', meshes, hierarchies: [{ bones: [{ name: 'Root' }] }] })
    const built = await rebuild({ ...files, 'actor.obj': 'v 0 0 0\nv 2 1.5 0\nv 5 0 0\nv 2 3 0\nf 1 2 3 4' })
    const areas = trianglesOf(built, 'POSITION').map(
      ([a, b, c]) => ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2,
    )
    expect(areas.toSorted()).toEqual([1.5, 2.25])
  })

  test('gets its textures with V running down, and a warning for one that is missing', async () => {
    const mtl = `${MTL}map_Kd -s 2 1 1 -clamp on D:\\art\\旗 1.tga\nnorm gone.png\n`
    const built = await withObj(OBJ, { 'actor.mtl': mtl, 'textures/旗 1.tga': IMAGES.tga() })
    const cloth = built.document.getRoot().listMaterials()[1]
    expect([cloth.getBaseColorTexture().getSize(), cloth.getBaseColorFactor()]).toEqual([
      [16, 16],
      [1, 1, 1, 0.5],
    ])
    expect(cloth.getBaseColorTextureInfo().getWrapS()).toBe(33_071)
    expect(trianglesOf(built, 'TEXCOORD_0')[1].map(String)).toEqual(['0,0', '2,1', '2,0'])
    expect(built.warnings).toEqual(['"actor.mtl" is built without its texture "gone.png": it is missing.'])
  })

  test('is found in a mirrored basis, and faces outwards again', async () => {
    const obj = OBJ.replace(/^(vn?) (\S+) (\S+) (\S+)/gm, '$1 $3 $2 $4').replace(
      /^f (\S+) (.*)/gm,
      (_, first, rest) => `f ${first} ${rest.split(' ').toReversed().join(' ')}`,
    )
    expect(all(await withObj(obj)).toSorted()).toEqual(all(await rebuild(V1)).toSorted())
  })
})

describe('the writer', () => {
  test.for([
    [
      'on its vertices',
      (node, position) =>
        position.setArray(position.getArray().map((_, i, all) => [all[i], all[i + 1], -all[i - 1]][i % 3])),
    ],
    ['on its node', (node) => node.setRotation([Math.SQRT1_2, 0, 0, Math.SQRT1_2]).setScale([0.01, 0.01, 0.01])],
  ])('gives a sidecar that skins a GLB with a change of basis %s', async ([, change]) => {
    const files = await takeApart(figureDocument())
    const loose = figureDocument()
    const node = loose.getRoot().listNodes().at(-1).setSkin(null)
    change(node, primitivesOf(loose)[0].getAttribute('POSITION'))
    const { document } = await rebuild({ ...files, 'actor.glb': await glbOf(loose) }, 'actor.glb')
    const [before, after] = [await glbOf(figureDocument()), await glbOfDocument(document)]
    expect(gapBetween(await pathsOf(before, [0]), await pathsOf(after, [0]))).toBeLessThan(1e-5)
    expect(
      document
        .getRoot()
        .listAnimations()
        .map((clip) => clip.getExtras()),
    ).toEqual([{ motionId: 7 }, {}])
  })

  test('samples cubic and stepped tracks, and follows two skins that bind a joint differently', async () => {
    const source = figureDocument()
    const [[travel], [drop]] = source
      .getRoot()
      .listAnimations()
      .map((clip) => clip.listSamplers())
    travel
      .setInterpolation('CUBICSPLINE')
      .getOutput()
      .setArray(Float32Array.of(0, 0, 0, 0, 1, 0, 3, 0, 0, 0, 2, 0, 0, 1, 1, 0, 0, 0))
    drop.setInterpolation('STEP').getOutput().setElement(1, [0, 0, 0, 1])
    const body = source.getRoot().listNodes().at(-1)
    const binds = body.getSkin().getInverseBindMatrices().clone()
    binds.setArray(binds.getArray().map((x, i) => x + Number(i === 6 * 16 + 12)))
    const twin = source
      .createNode('Twin')
      .setMesh(body.getMesh())
      .setSkin(body.getSkin().clone().setInverseBindMatrices(binds))
    source.getRoot().getDefaultScene().addChild(twin)
    const { document } = await rebuild(await takeApart(source, { handedness: 'left' }))
    const [before, after] = [await glbOf(source), await glbOfDocument(document)]
    expect(gapBetween(await pathsOf(before, [0, 1]), await pathsOf(after, [0, 1]))).toBeLessThan(1e-5)
  })

  test('refuses what the build would', () => {
    const meshes = [{ positions: [0, 0, 0], joints: [65_536, 0, 0, 0], weights: [1, 0, 0, 0] }]
    const hierarchies = [{ bones: [{ name: 'Root' }] }]
    expect(() => writeSidecar({ handedness: 'left', meshes, hierarchies })).toThrow(/joint outside the skeleton/)
  })
})

const MAPPED = `${MTL}Ns 10\nKe 0 0 1\nmap_Kd -o 0.5 0 -bm 1 a.png\nmap_d a.png\n`
test.for([
  ['actor.obj', (random) => fuzzText(OBJ, random)],
  ['actor.mtl', (random) => fuzzText(MAPPED, random)],
  ['actor-rig.json', (random) => fuzzJson(JSON_V1, random)],
  [
    'actor-rig.bin',
    (random) =>
      V1['actor-rig.bin'].map((byte) =>
        random.next() < 0.005 ? random.pick([0, 127, 255, random.int(0, 255)]) : byte,
      ),
  ],
])(
  'a damaged %s is refused in a sentence, or builds with finite numbers',
  { timeout: 120_000 },
  async ([name, damage]) => {
    const [random, image] = [createStream(1, name), IMAGES.png()]
    await expectRefusedOrFinite(SOAK ? 2000 : 120, () => rebuild({ ...V1, 'a.png': image, [name]: damage(random) }))
  },
)
