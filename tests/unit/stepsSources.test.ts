import { loadModel, readRig } from 'backlot/systems'
import { Box3, Vector3 } from 'three/webgpu'
import { describe, expect, test, vi } from 'vitest'
import { figureBvh } from '../support/bvhFile.js'
import { corpusFile } from '../support/corpus.js'
import { figureFbx } from '../support/fbxFile.js'
import { IMAGES } from '../support/images.js'
import {
  editGlb,
  figureDocument,
  figureGlb,
  figureGltf,
  figureVrm,
  glbOf,
  JOINTS,
  WALK,
} from '../support/modelFiles.js'
import { SOAK } from '../support/soak.js'
import { animate, build, SHARED_RIGS, strayOf, verticesAt } from '../support/steps.js'

/** The figure's FBX with its clip called as Mixamo calls every one. */
const mixamo = () => Buffer.from(figureFbx()).toString().replace('::Walk"', '::mixamo.com"')
const namesOf = ({ facts }) => facts.clips.map(({ name }) => name)

async function travelOf(glb, clip) {
  const model = await loadModel(glb)
  const [from, to] = [0, 1].map((share) =>
    new Box3().setFromPoints(verticesAt(model, clip, share)).getCenter(new Vector3()),
  )
  return to.z - from.z
}

describe('a model', () => {
  test('in FBX comes out in metres, and its texture is found through the workshop', async () => {
    const built = await build({ 'cast/hero.fbx': figureFbx({ binary: true }), 'cast/textures/skin.png': IMAGES.png() })
    const original = readRig(await loadModel(Buffer.from(figureFbx()), { onWarning() {} }))
    expect(built.facts.height).toBeCloseTo(original.height / 100, 3)
    expect(await travelOf(built.glb, 0)).toBeCloseTo(WALK.metres, 2)
    expect([built.json.images.length, built.warnings]).toEqual([1, []])
    expect(built.sources).toContainEqual({ path: 'cast/skin.png', hash: null })
    expect(built.sources).toContainEqual({ path: 'cast/textures/skin.png', hash: expect.any(String) })
  })

  test('in BVH comes out in metres, with its clip named after the file', async () => {
    const built = await build({ 'Jog.bvh': figureBvh() })
    expect(built.facts.height).toBeGreaterThan(1.5)
    expect(built.facts.height).toBeLessThan(2)
    expect(built.facts.clips).toMatchObject([{ name: 'Jog', meaning: 'run' }])
  })

  test('with side files has them all in its sources, and a missing texture is a warning that names it', async () => {
    const files = await figureGltf()
    const whole = await build(files)
    expect(whole.sources.filter(({ hash }) => hash).map(({ path }) => path)).toEqual(Object.keys(files).toSorted())
    expect(whole.json.images).toHaveLength(1)
    const bare = await build({ 'figure.gltf': files['figure.gltf'], 'figure data.bin': files['figure data.bin'] })
    expect(bare.warnings).toEqual(['"figure.gltf" is built without its texture "skin#1.png": there is no such file.'])
    expect(bare.sources).toContainEqual({ path: 'skin#1.png', hash: null })
    expect((await build({ 'a.fbx': figureFbx() })).warnings).toEqual([expect.stringContaining('"skin.png"')])
  })

  test('fetches nothing', async () => {
    const fetched = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('offline'))
    const glb = editGlb(await figureGlb(), (json) => (json.images[0] = { uri: 'https://textures.invalid/skin.png' }))
    expect((await build({ 'a.glb': glb })).warnings).toEqual([expect.stringContaining('a build fetches nothing')])
    expect(fetched).not.toHaveBeenCalled()
    fetched.mockRestore()
  })

  test.for([{ compression: 'draco' }, { compression: 'meshopt' }, { image: 'ktx2' }])(
    '%j is unpacked',
    async (options) => {
      const source = await figureGlb(options)
      const built = await build({ 'a.glb': source }, { options: { meshopt: false } })
      expect([built.json.extensionsUsed, built.json.images[0].mimeType]).toEqual([undefined, 'image/png'])
      expect(await strayOf(source, built.glb)).toBeLessThan(1e-3)
    },
  )

  test.for([0, 1])('in VRM %i keeps its humanoid map, even one that shape would not give', async (version) => {
    const [head, neck] = ['head', 'neck'].map((bone) => JOINTS.findIndex((joint) => joint.bone === bone))
    const vrm = editGlb(await figureVrm(version), ({ extensions }) => {
      const root = extensions.VRM ?? extensions.VRMC_vrm
      root.meta = { author: 'Ann' }
      if (version === 1) Object.assign(root.humanoid.humanBones, { head: { node: neck }, neck: undefined })
      else
        root.humanoid.humanBones = root.humanoid.humanBones
          .filter(({ node }) => node !== head)
          .map((it) => (it.node === neck ? { ...it, bone: 'head' } : it))
    })
    const built = await build({ 'a.vrm': vrm })
    const [before, after] = await Promise.all([vrm, built.glb].map(async (file) => readRig(await loadModel(file))))
    const [from, to] = [before, after].map(({ bones }) => Object.entries(bones).map(([bone, { name }]) => [bone, name]))
    expect(to).toEqual(from)
    expect(after.bones.head.name).toBe(`j${neck}`)
    expect(built.json.asset.extras).toEqual({ vrm: { author: 'Ann' } })
    expect(built.json.materials[0].pbrMetallicRoughness.metallicFactor).toBe(0)
  })

  test("keeps a recipe's bones", async () => {
    const { glb } = await build({ 'a.glb': await figureGlb() }, { bones: { head: 'Neck', neck: null } })
    expect(readRig(await loadModel(glb)).bones.head.name).toBe('Neck')
  })
})

describe('clip files', () => {
  test('that are all called mixamo.com take the names of their files', async () => {
    const files = {
      'pack/X Bot.fbx': mixamo(),
      'pack/Walking.fbx': mixamo(),
      'pack/X Bot@Sword Slash.FBX': mixamo(),
      'pack/Бег.fbx': mixamo(),
      'pack/._Walking.fbx': 'junk',
      'pack/readme.txt': 'junk',
    }
    const built = await build(files, { clips: ['pack\\'], motionIds: { 'Sword Slash': 4, Typo: 5 } })
    expect(namesOf(built)).toEqual(['X Bot', 'Walking', 'Sword Slash', 'Бег'])
    expect(built.facts.clips[2]).toMatchObject({ meaning: 'attack', motionId: 4 })
    expect((await loadModel(built.glb)).clips[2].userData.motionId).toBe(4)
    expect(await travelOf(built.glb, 1)).toBeCloseTo(WALK.metres, 1)
    expect(built.warnings).toContainEqual(expect.stringContaining('motionIds names "Typo"'))
    expect(built.sources.map(({ path }) => path)).toContain('pack/')
  })

  test('are chosen, named and held in place as the recipe says', async () => {
    const files = { 'a.glb': await figureGlb({ size: 0.5 }), 'b.glb': await figureGlb(), 'c.bvh': figureBvh() }
    const clips = [
      { file: 'b.glb', only: ['Walk'] },
      { file: 'c.bvh', name: 'March', rootMotion: 'remove' },
    ]
    const built = await build(files, { clips })
    expect(namesOf(built)).toEqual(['Walk', 'Idle', 'Walk 2', 'March'])
    expect(await travelOf(built.glb, 2)).toBeCloseTo(WALK.metres / 2, 1)
    expect(await travelOf(built.glb, 3)).toBeCloseTo(0, 1)
    await expect(build(files, { clips: [{ file: 'b.glb', only: ['Wlak'] }] })).rejects.toThrow(
      '"b.glb" has no clip named "Wlak". It holds 2 clips',
    )
    await expect(build(files, { clips: [{ file: 'b.glb', name: 'One' }] })).rejects.toThrow('more than one clip')
    await expect(build(files, { clips: ['gone.fbx'] })).rejects.toThrow('"gone.fbx" is missing')
  })

  test("of the model's own skeleton keep every key, in whatever unit", async () => {
    const document = figureDocument({ size: 100 })
    animate(document, 'Stretch', [
      [
        'Head',
        'translation',
        [0, 1],
        [
          [0, 13, 0],
          [0, 13, 40],
        ],
      ],
    ])
    const clips = [{ file: 'b.glb', only: ['Stretch'] }]
    const { glb } = await build({ 'a.glb': await figureGlb(), 'b.glb': await glbOf(document) }, { clips })
    const { tracks } = (await loadModel(glb)).clips[2]
    expect(tracks.map(({ name, values }) => [name, values[5]])).toEqual([['Head.position', expect.closeTo(0.4, 3)]])
  })

  test('keep a gait that only their steps tell of', async (context) => {
    const built = await build(
      { 'a.glb': await figureGlb(), 'subject7.bvh': corpusFile(context, 'rigs/cmu-walk.bvh') },
      { clips: ['subject7.bvh'] },
    )
    expect(built.facts.clips[2]).toMatchObject({ name: 'subject7', meaning: 'walk' })
  })
})

describe('bad input is refused by name', () => {
  const chain = (length) => Array.from({ length }, (_, i) => (i + 1 < length ? { children: [i + 1] } : {}))
  const EDITS = {
    'is its own ancestor': (json) => (json.nodes[4].children = [0]),
    'has two parents': (json) => (json.nodes[4].children = [5]),
    'ends at byte': (json) => (json.accessors[1].count *= 100),
    'of a buffer of': (json) => (json.bufferViews[0].byteOffset = 1e9),
    'is too large: it unpacks to': (json) => json.accessors.push({ type: 'VEC4', componentType: 5126, count: 2 ** 31 }),
    'is too large: it has 30000 nodes': (json) => (json.nodes = Array.from({ length: 30_000 }, () => ({}))),
    deep: (json) => (json.nodes = chain(600)),
    'skin 0 has the joint 99': (json) => (json.skins[0].joints[3] = 99),
    'needs "ACME_secret"': (json) => (json.extensionsRequired = ['ACME_secret']),
    'it has no skeleton': (json) =>
      Object.assign(json, { skins: [], animations: [], nodes: [{ mesh: 0 }], scenes: [{ nodes: [0] }] }),
  }
  test.for(Object.keys(EDITS))('%s', async (words) => {
    const glb = editGlb(await figureGlb(), EDITS[words])
    await expect(build({ 'in/a.glb': glb })).rejects.toThrow(new RegExp(`^"in/a.glb".*${words}`))
  })

  test('a binary that is cut short', async () => {
    for (const whole of [await glbOf(figureDocument()), figureFbx({ binary: true })])
      for (const share of [0.001, 0.5, 0.9])
        await expect(build({ a: whole.slice(0, Math.ceil(whole.length * share)) })).rejects.toThrow('"a" is cut short')
  })

  test('an FBX that unpacks to too much', async () => {
    const fbx = Buffer.from(figureFbx({ binary: true }))
    fbx.writeUInt32LE(2 ** 31, fbx.indexOf('Verticesd') + 9)
    await expect(build({ 'a.fbx': fbx })).rejects.toThrow('"a.fbx" is too large: it unpacks to')
  })

  test('a cycle of bones in FBX', async () => {
    const text = Buffer.from(figureFbx()).toString()
    const [hips, head] = ['Hips', 'Head'].map(
      (name) => new RegExp(`Model: (\\d+), ?"Model::rig:${name}"`).exec(text)[1],
    )
    const looped = text.replace(new RegExp(`("OO", ?${hips}, ?)0`), `$1${head}`)
    expect(looped).not.toBe(text)
    await expect(build({ 'a.fbx': looped })).rejects.toThrow(/^"a.fbx" .*cycle/)
  })
})

const RIGS = SOAK ? SHARED_RIGS : ['rigged-figure.glb', 'cryptovoxels.vrm', 'fox.glb', 'town-worker.glb']

test.for(RIGS)(
  '%s builds, and keeps its clips, its rest and its posed vertices',
  { timeout: 120_000 },
  async (name, context) => {
    const source = corpusFile(context, `rigs/${name}`)
    const built = await build({ [name]: source }, { keepRaw: true })
    const [before, after] = await Promise.all([source, built.glb].map(async (file) => readRig(await loadModel(file))))
    const converted = /fbx|bvh/.test(name)
    const scale = converted ? before.unit : 1
    expect(built.facts.height).toBeCloseTo(before.height * scale, before.height > 60 && !converted ? 1 : 3)
    expect(built.facts.clips.map(({ duration }) => duration)).toEqual(
      before.model.clips.map(({ duration }) => expect.closeTo(duration, 4)),
    )
    expect(Object.keys(after.bones)).toEqual(Object.keys(before.bones))
    for (const [bone, { position }] of Object.entries(before.bones))
      expect(position.multiplyScalar(scale).distanceTo(after.bones[bone].position) * after.unit).toBeLessThan(1e-3)
    // Conversion joins equal vertices, so there the raw file stands for the source.
    const stray = await strayOf(converted ? built.raw : source, built.glb, SOAK ? { moments: 24, most: 400 } : {})
    if (SOAK)
      console.log(
        `${name}: ${source.length >> 10} to ${built.glb.length >> 10} KB, ${(stray * after.unit * 1000).toFixed(2)} mm`,
      )
    expect(stray * after.unit).toBeLessThan(1e-3)
  },
)
