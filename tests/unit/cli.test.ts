import {
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { loadModel } from 'backlot/systems'
import { validateBytes } from 'gltf-validator'
import { AnimationMixer, LoopOnce, Vector3 } from 'three/webgpu'
import { beforeEach, describe, expect, test } from 'vitest'
import { version } from '../../package.json'
import { runCli } from '../../src/pipeline/cli.js'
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
  jsonOf,
  posedVertices,
  WALK,
} from '../support/modelFiles.js'
import { SOAK } from '../support/soak.js'

let folder
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'backlot-cli-'))
  return () => rmSync(folder, { recursive: true })
})

const at = (name) => join(folder, name)

async function put(name, content) {
  writeFileSync(at(name), await content)
  return at(name)
}

async function backlot(...args) {
  const result = { out: '', err: '' }
  const status = await runCli(args, { out: (text) => (result.out += text), err: (text) => (result.err += text) })
  return { status, ...result }
}

async function inspected(...args) {
  const { status, out, err } = await backlot('inspect', ...args, '--json')
  expect([status, err]).toEqual([0, ''])
  return JSON.parse(out)
}

async function errorsIn(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes), { maxIssues: 0, writeTimestamp: false })
  return [...new Set(issues.messages.filter(({ severity }) => severity === 0).map(({ code }) => code))]
}

async function retargeted(source, target, ...options) {
  const { status, out, err } = await backlot('retarget', source, target, '-o', at('out.glb'), ...options)
  expect(status, err).toBe(0)
  const glb = readFileSync(at('out.glb'))
  return { glb, json: jsonOf(glb), model: await loadModel(glb, { onWarning() {} }), out, err }
}

function pose({ scene, clips }, time, clip = clips[0]) {
  const mixer = new AnimationMixer(scene)
  Object.assign(mixer.clipAction(clip).setLoop(LoopOnce), { clampWhenFinished: true }).play()
  mixer.update(time)
  return (name) =>
    scene
      .getObjectsByProperty('isBone', true)
      .find((bone) => bone.name.endsWith(name))
      .getWorldPosition(new Vector3())
}

const travelOf = (model, hips = 'Hips') => pose(model, WALK.seconds)(hips).z - pose(model, 0)(hips).z

function expectWalk(model, unitsInMetre, rename = (name) => name) {
  expect(model.clips[0].duration).toBeCloseTo(WALK.seconds)
  const where = pose(model, WALK.seconds / 2)
  const arm = where(rename('LeftForeArm')).sub(where(rename('LeftArm')))
  expect((Math.atan2(-arm.y, arm.x) * 180) / Math.PI).toBeCloseTo(WALK.drop, 0)
  expect(travelOf(model, rename('Hips')) / unitsInMetre).toBeCloseTo(WALK.metres, 1)
}

function expectSameVertices(a, b, tolerance) {
  const [ours, theirs] = [a, b].map(({ scene }) => posedVertices(scene))
  expect(ours).toHaveLength(theirs.length)
  expect(ours.reduce((worst, vertex, i) => Math.max(worst, vertex.distanceTo(theirs[i])), 0)).toBeLessThan(tolerance)
}

describe('the command line', () => {
  test('it has help and a version', async () => {
    expect(await backlot('--version')).toEqual({ status: 0, out: `${version}\n`, err: '' })
    expect((await backlot()).out).toMatch(/inspect <file>.*\n.*retarget <source>/)
    expect((await backlot('retarget', '--help')).out).toContain('--no-foot-lock')
  })

  test.each([
    [['bake'], /"bake" is not a command/],
    [['inspect'], /the file is missing/],
    [['inspect', 'a', 'b'], /"b" is one argument too many/],
    [['inspect', 'a', '--jsno'], /Unknown option '--jsno'. See backlot inspect --help/],
    [['retarget', 'a', 'b'], /Add -o out.glb/],
    [['retarget', 'a', 'b', '-o', 'c.gltf'], /end it in .glb/],
    [['retarget', 'a', 'b', '-o', 'c.glb', '--root-motion', 'no'], /Use keep or remove/],
  ])('%j is a fault of usage', async (args, message) => {
    expect(await backlot(...args)).toEqual({ status: 2, out: '', err: expect.stringMatching(message) })
  })

  test('names from a file cannot send control codes', async () => {
    const nasty = '\x1b[2J\x9b\r\n\u202e'
    const glb = editGlb(
      await figureGlb({ rename: (name) => name + nasty }),
      (json) => (json.animations[0].name = nasty),
    )
    const file = await put('a.glb', glb)
    const commands = [
      ['inspect', file],
      ['inspect', file, '--json'],
      ['retarget', file, file, '-o', at('out.glb')],
    ]
    for (const args of [...commands, [...commands[2], '--clip', 'none']]) {
      const { out, err } = await backlot(...args)
      expect((out + err).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
      expect(out + err).toContain('\\u001b[2J\\u009b')
    }
    expect((await inspected(file)).clips[0].name).toBe(nasty)
  })
})

describe('inspect', () => {
  test('it gives the rig and the clips, as text and as JSON', async () => {
    const file = await put('figure.glb', figureGlb())
    const summary = await inspected(file)
    expect(summary).toMatchObject({
      humanoid: true,
      restPose: 'T',
      height: expect.closeTo(1.7, 1),
      bones: { hips: 'Hips', leftLowerArm: 'LeftForeArm' },
      clips: [{ name: 'Walk', duration: 1, meaning: 'walk', speed: expect.closeTo(WALK.metres, 1) }, { name: 'Idle' }],
    })
    const { out } = await backlot('inspect', file)
    for (const line of [
      /^figure.glb: glTF, humanoid/m,
      /Rest pose +T-pose/,
      /leftLowerArm +LeftForeArm/,
      /Walk +1.00 s +walk +1.20 m\/s/,
    ])
      expect(out).toMatch(line)
  })

  test('unnamed nodes are given by index and by path', async () => {
    const summary = await inspected(await put('a.glb', figureGlb({ rename: () => '' })))
    expect([summary.bones.leftUpperLeg, summary.gltfNodes.leftUpperLeg, summary.childPaths.leftUpperLeg]).toEqual([
      '',
      11,
      [0, 1],
    ])
  })

  test('the bone maps of real files agree with their truth', async (context) => {
    const truth = JSON.parse(corpusFile(context, 'rigs/truth.json'))
    for (const name of SOAK ? Object.keys(truth) : ['rigged-figure.glb', 'cmu-walk.bvh', 'cryptovoxels.vrm']) {
      const summary = await inspected(await put(name, corpusFile(context, `rigs/${name}`)))
      for (const key of ['bones', 'gltfNodes', 'childPaths'])
        for (const [bone, due] of Object.entries(truth[name][key] ?? {}))
          expect([due, ...(truth[name].alsoAccept?.[bone] ?? [])], `${name} ${bone}`).toContainEqual(summary[key][bone])
    }
  })

  test('a creature has joints and no bone map', async () => {
    const joint = (head, rest) => `${head}\n{\nOFFSET 0 0 1\nCHANNELS 1 Yrotation\n${rest}}\n`
    const worm = `HIERARCHY\n${joint('ROOT a', joint('JOINT b', joint('JOINT c', '')))}MOTION\nFrames: 2\nFrame Time: 1\n0 0 0\n9 9 9`
    const file = await put('worm.bvh', worm)
    expect(await inspected(file)).toMatchObject({ humanoid: false, restPose: null, bones: {}, joints: ['a', 'b', 'c'] })
    expect((await backlot('inspect', file)).out).toContain('not a humanoid, 3 joints')
  })
})

describe('retarget', () => {
  const bvh = () => put('walk.bvh', figureBvh())

  test.each([
    ['GLB', () => figureGlb({ size: 2, rename: (name) => `my.${name}` }), 2],
    ['Draco', () => figureGlb({ compression: 'draco' }), 1],
    ['meshopt', () => figureGlb({ compression: 'meshopt' }), 1],
    ['KTX2', () => figureGlb({ image: 'ktx2' }), 1],
  ])('a %s target keeps all but its clips', async (_, make, size) => {
    const target = await make()
    const { glb, json, model } = await retargeted(await bvh(), await put('target.glb', target))
    const before = jsonOf(target)
    for (const key of ['nodes', 'materials', 'textures', 'extensionsRequired']) expect(json[key]).toEqual(before[key])
    expect(json.animations.map(({ name }) => name)).toEqual(['animation'])
    expect(await errorsIn(target)).toEqual(expect.arrayContaining(await errorsIn(glb)))
    expectSameVertices(model, await loadModel(target), 1e-6)
    expect(colourAt(model.scene.getObjectByName('Body'), 0)).toBeOneOf([RED, BLUE])
    expectWalk(model, size)
  })

  test("the target's old keys are left behind", async () => {
    const [source, target] = [await bvh(), await put('target.glb', figureGlb())]
    const { glb } = await retargeted(source, target)
    expect((await retargeted(source, await put('again.glb', glb))).glb.length).toBe(glb.length)
  })

  test('a .gltf gets its side files embedded', async () => {
    for (const [name, content] of Object.entries(await figureGltf())) await put(name, content)
    const { glb, json } = await retargeted(await bvh(), at('figure.gltf'))
    expect([...json.buffers, ...json.images].map(({ uri }) => uri)).toEqual([undefined, undefined])
    expect(await errorsIn(glb)).toEqual([])
  })

  test.each([0, 1])('a VRM %i is still one', async (vrm) => {
    const target = await figureVrm(vrm)
    const { json, model } = await retargeted(await bvh(), await put('target.vrm', target))
    for (const key of ['extensions', 'materials', 'nodes']) expect(json[key]).toEqual(jsonOf(target)[key])
    expectWalk(model, 1, (name) => `j${JOINTS.findIndex((joint) => joint.name === name)}`)
  })

  test('unnamed nodes, and nodes with a matrix, are animated', async () => {
    const kept = ['Hips', 'LeftForeArm']
    const target = editGlb(
      await figureGlb({ rename: (name) => (kept.includes(name) ? name : '') }),
      ({ nodes, animations }) => {
        for (const node of nodes.filter(({ translation }) => translation)) {
          node.matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...node.translation, 1]
          delete node.translation
        }
        animations.length = 0
      },
    )
    const { glb, model } = await retargeted(await bvh(), await put('target.glb', target))
    expect(await errorsIn(glb)).toEqual([])
    expect(pose(model, 0.5)('LeftForeArm').y).toBeLessThan(1.3)
  })

  test.each([
    ['embedded PNG', { binary: true, embedded: IMAGES.png() }],
    ['TGA beside it', { texture: 'art\\skin.tga' }],
  ])('an FBX target with an %s becomes glTF', async (_, options) => {
    await put('skin.tga', IMAGES.tga())
    const target = await put('target.fbx', figureFbx(options))
    const { glb, json, model, err } = await retargeted(await bvh(), target)
    expect([await errorsIn(glb), err, json.images.length]).toEqual([[], '', 1])
    expectSameVertices(model, await loadModel(target), 1e-3)
    expect(['Top', 'Bottom'].map((name) => colourAt(model.scene.getObjectByName(name), 0))).toEqual([RED, BLUE])
    expectWalk(model, 100)
  })

  test('a texture that is missing is named, and does not stop it', async () => {
    const { glb, err } = await retargeted(await bvh(), await put('target.fbx', figureFbx()))
    expect([await errorsIn(glb), err]).toEqual([
      [],
      expect.stringMatching(/^backlot: warning: "target.fbx".*"skin.png"/),
    ])
  })

  test('a BVH target becomes bones with no mesh, and clips keep their names and extras', async () => {
    const { glb, model } = await retargeted(await put('source.glb', figureGlb()), await bvh())
    expect(await errorsIn(glb)).toEqual([])
    expect(model.clips.map(({ name, userData }) => [name, userData])).toEqual([
      ['Walk', { motionId: 7 }],
      ['Idle', {}],
    ])
    expectWalk(model, 100)
  })

  test('onto itself, an FBX keeps its morph tracks', async () => {
    const file = await put('figure.fbx', figureFbx({ embedded: IMAGES.png() }))
    const [{ glb, model }, original] = [await retargeted(file, file), await loadModel(file)]
    for (const each of [model, original]) pose(each, 0.7)
    expect(await errorsIn(glb)).toEqual([])
    expect(model.scene.getObjectByName('Top').morphTargetDictionary).toEqual({ Swell: 0 })
    expectSameVertices(model, original, 1e-3)
  })

  test.each(['CUBICSPLINE', 'STEP'])('onto itself, a %s track stays one', async (interpolation) => {
    const document = figureDocument()
    const [sampler] = document.getRoot().listAnimations()[0].listSamplers()
    if (interpolation === 'CUBICSPLINE')
      sampler.getOutput().setArray(Float32Array.of(0, 0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0, 0, 1, 1, 0, 0, 0))
    sampler.setInterpolation(interpolation)
    const file = await put('figure.glb', glbOf(document))
    const { glb, model } = await retargeted(file, file)
    expect(await errorsIn(glb)).toEqual([])
    expect(pose(model, 0.3)('Hips').z).toBeCloseTo(pose(await loadModel(file), 0.3)('Hips').z, 5)
  })

  test('options choose clips, root motion and bones, and the report says what is left', async () => {
    const [source, target] = [await put('source.glb', figureGlb()), await put('target.glb', figureGlb({ size: 2 }))]
    const names = async (...options) =>
      (await retargeted(source, target, ...options)).json.animations.map(({ name }) => name)
    expect(await names('--clip', 'Idle')).toEqual(['Idle'])
    expect(await names('--clip', 'Idle', '--clip', 'Walk', '--clip', 'Idle')).toEqual(['Idle', 'Walk'])
    expect(travelOf((await retargeted(source, target, '--root-motion', 'remove')).model)).toBeCloseTo(0)
    const toeless = await put('toeless.json', '\ufeff{ "leftToes": null }')
    expect((await retargeted(source, target, '--target-bones', toeless)).out).toMatch(
      /Unmapped target bones.*\n.*LeftToeBase/,
    )
    const whole = await put(
      'whole.json',
      JSON.stringify({ ...(await inspected(source)), bones: { leftThumbProximal: null } }),
    )
    expect((await retargeted(source, target, '--source-bones', whole)).out).toMatch(
      /Unmapped source bones.*\n.*LeftHandThumb2/,
    )
    const wrong = await put('names.json', '{ "Head": "Tail" }')
    expect((await backlot('retarget', source, target, '-o', at('out.glb'), '--bone-names', wrong)).err).toContain(
      '"Tail"',
    )
  })

  test.each([
    ['an empty take', (json) => (json.animations[1].channels = [])],
    ["another scene's clip", (json) => (json.animations[1].channels[0].target.node = json.nodes.push({}) - 1)],
  ])('%s is left out, and said to be', async (_, change) => {
    const source = await put('source.glb', editGlb(await figureGlb(), change))
    const { json, out } = await retargeted(source, await bvh())
    expect([json.animations.length, out]).toEqual([1, expect.stringMatching(/Idle +left out/)])
    expect((await inspected(source)).clips[1]).toMatchObject({ name: 'Idle', meaning: null })
  })

  const boneless = async () =>
    editGlb(await figureGlb(), (json) =>
      Object.assign(json, { nodes: [{ mesh: 0 }], scenes: [{ nodes: [0] }], skins: [], animations: [] }),
    )

  test.each([
    ['is not there', () => null, /"bad.glb" was not found/],
    ['is cut short', async () => (await figureGlb()).subarray(0, 9000), /"bad.glb" is cut short.*only 9000/],
    ['is no model', () => IMAGES.png(), /"bad.glb" is not a model.*PNG/],
    ['has no skeleton', boneless, /bad.glb.*has no skeleton. It holds 1 mesh/],
  ])('a file that %s is refused in one line by each command, and nothing is written', async (_, make, message) => {
    const [good, content] = [await bvh(), await make()]
    const bad = content ? await put('bad.glb', content) : at('bad.glb')
    await put('old.glb', 'precious')
    const before = readdirSync(folder)
    for (const args of [
      ['inspect', bad],
      ['retarget', bad, good, '-o', at('new/out.glb')],
      ['retarget', good, bad, '-o', at('old.glb')],
    ]) {
      const { status, out, err } = await backlot(...args)
      expect([status, out, err.split('\n').length]).toEqual([1, '', 2])
      expect(err).toMatch(message)
    }
    expect([readdirSync(folder), readFileSync(at('old.glb'), 'utf8')]).toEqual([before, 'precious'])
  })

  test('a source without the clip says what it holds', async () => {
    const target = await put('target.glb', figureGlb())
    const refusal = async (source, ...options) =>
      (await backlot('retarget', source, target, '-o', at('out.glb'), ...options)).err
    expect(await refusal(target, '--clip', 'Walk', '--clip', 'Run')).toMatch(
      /no clip named "Run". It holds 2 clips: "Walk", "Idle"/,
    )
    expect(await refusal(await put('still.bvh', figureBvh({ frames: 0 })))).toMatch(
      /has no clips. It holds a skeleton of \d+ joints/,
    )
    expect(await refusal(target, '--source-bones', await put('map.json', '[1]'))).toMatch(
      /--source-bones.*not a JSON object/,
    )
    expect(readdirSync(folder)).not.toContain('out.glb')
  })

  test('an input is never written over, under any name', async () => {
    const [source, glb] = [await bvh(), await figureGlb()]
    const target = await put('target.glb', glb)
    symlinkSync(target, at('soft.glb'))
    linkSync(target, at('hard.glb'))
    mkdirSync(at('folder.glb'))
    for (const name of ['target.glb', 'soft.glb', 'hard.glb', 'folder.glb', 'target.glb/under.glb'])
      expect(await backlot('retarget', source, target, '-o', at(name))).toMatchObject({
        status: 1,
        err: expect.stringContaining(name),
      })
    expect([readFileSync(target).equals(glb), readdirSync(folder).length]).toEqual([true, 5])
  })

  test('a real walk goes onto real files, which keep their shape and gain no error', async (context) => {
    const copy = (name) => put(name, corpusFile(context, `rigs/${name}`))
    const all = Object.keys(JSON.parse(corpusFile(context, 'rigs/truth.json')))
    const source = await copy('cmu-walk.bvh')
    for (const name of SOAK ? all : ['quaternius-woman-zup.fbx', 'rigged-figure.glb', 'cryptovoxels.vrm']) {
      const target = await copy(name)
      const { glb, model, out } = await retargeted(source, target)
      const allowed = /fbx|bvh/.test(name) ? [] : await errorsIn(readFileSync(target))
      expect(allowed, name).toEqual(expect.arrayContaining(await errorsIn(glb)))
      expect(out).toContain('starts with a T-pose')
      const original = await loadModel(target, { onWarning() {} })
      // Primitives may come in another order, so the vertices are summed.
      const [ours, theirs] = [model, original].map(({ scene }) =>
        posedVertices(scene).reduce((sum, v) => sum + v.length(), 0),
      )
      expect(Math.abs(ours - theirs), name).toBeLessThanOrEqual(theirs * 1e-5)
    }
    const [locked, free] = [
      await retargeted(source, at('rigged-figure.glb')),
      await retargeted(source, at('rigged-figure.glb'), '--no-foot-lock'),
    ]
    expect(locked.glb.equals(free.glb)).toBe(false)
  })
})
