import { loadModel, readRig } from 'backlot/systems'
import {
  AnimationClip,
  AnimationMixer,
  BoxGeometry,
  CompressedTexture,
  DataTexture,
  DoubleSide,
  Float32BufferAttribute,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  RepeatWrapping,
  SphereGeometry,
  Vector3,
} from 'three/webgpu'
import { expect, test, vi } from 'vitest'
import { castClip, castRig } from '../../src/systems/cast/castRig.js'
import { SEAT } from '../../src/systems/cast/clips.js'
import { CAST_HEIGHT } from '../../src/systems/cast/skeleton.js'
import { HEIGHT } from '../../src/systems/figures/stranger.js'
import { SEATED_HEIGHT } from '../../src/systems/crowd/sim/seats.js'
import { builtInModels } from '../../src/systems/figures/models/builtIn.js'
import { CastLoader } from '../../src/systems/figures/models/castLoader.js'
import { TIER_TRIANGLES } from '../../src/systems/figures/models/model.js'
import { FIGURE_CLIPS } from '../../src/systems/figures/poses.js'
import { retarget } from '../../src/systems/retarget/retarget.js'
import { figureBvh } from '../support/bvhFile.js'
import { corpusFile } from '../support/corpus.js'
import { figureFbx } from '../support/fbxFile.js'
import {
  bakeCast,
  clipOf,
  colourOf,
  frameAt,
  heightsOf,
  looksOf,
  pointsOf,
  posed,
  treadOf,
} from '../support/figureModels.js'
import { BLUE, IMAGES, RED } from '../support/images.js'
import { figureGlb, figureVrm, posedVertices } from '../support/modelFiles.js'
import { SOAK } from '../support/soak.js'

const fileOf = (bytes, name) => new File([bytes], name)
const trianglesOf = ({ indices }) => indices.length / 3
const openFigure = async () => loadModel(await figureGlb(), { name: 'figure.glb' })

function expectSound(model) {
  const { motion, tiers } = model
  expect(motion.clips.slice(0, FIGURE_CLIPS.length).map(({ name }) => name)).toEqual(FIGURE_CLIPS)
  expect(motion.matrices.every(Number.isFinite)).toBe(true)
  tiers.forEach((tier, i) => {
    expect(trianglesOf(tier)).toBeLessThanOrEqual(TIER_TRIANGLES[i])
    expect(new Set(tier.indices).size).toBe(tier.vertexCount)
    expect(tier.bones.every((bone) => bone < motion.boneCount)).toBe(true)
    expect(tier.weights.reduce((sum, weight) => sum + weight) / tier.vertexCount).toBeCloseTo(1, 4)
    for (const name of ['positions', 'normals', 'colors', 'uvs', 'paint'])
      expect(tier[name].every(Number.isFinite), name).toBe(true)
  })
}

function expectLikeTiers(model, palette = 0) {
  const full = looksOf(model, 0, palette)
  for (const tier of [1, 2]) {
    const simple = looksOf(model, tier, palette)
    for (const [name, most] of Object.entries({ height: 0.02, area: 0.05, brightness: 0.05 }))
      expect(Math.abs(simple[name] / full[name] - 1), `${model.name}, tier ${tier}, ${name}`).toBeLessThan(most)
  }
}

/** Every pose is within the bounds, and all but a run's are on the ground. */
function expectGrounded(model, within = 0.012) {
  const { tiers, motion } = model
  const isFoot = (_, at) => tiers[0].positions[at - (at % 3) + 1] < 0.03
  for (const { name, frameCount } of motion.clips)
    for (let frame = 0; frame < frameCount; frame += SOAK ? 3 : Math.ceil(frameCount / 4)) {
      const positions = posed(model, name, frame)
      const { low } = heightsOf(positions.filter(isFoot))
      expect(low, `${name} ${frame}`).toBeGreaterThan(-within)
      if (name !== 'run') expect(low, `${name} ${frame}`).toBeLessThan(name.startsWith('dance') ? 0.06 : within)
      expect(heightsOf(positions).high).toBeLessThan(motion.bounds.height)
      expect(positions.every((value, at) => at % 3 === 1 || Math.abs(value) < motion.bounds.radius)).toBe(true)
    }
}

function expectSeated(model) {
  const seated = posed(model, 'sit', 0)
  expect(heightsOf(seated).high * SEATED_HEIGHT.least).toBeGreaterThan(0.9)
  expect(heightsOf(seated).high * SEATED_HEIGHT.most).toBeLessThan(1.5)
  const standing = heightsOf(posed(model, 'idle', 0)).high
  expect(standing * HEIGHT.least).toBeGreaterThan(1.4)
  expect(standing * HEIGHT.most).toBeLessThan(2)
  const overSeat = pointsOf(seated).filter(({ x, z }) => Math.hypot(x, z - SEAT.offset / CAST_HEIGHT) < 0.07)
  expect(Math.abs(Math.min(...overSeat.map(({ y }) => y)) * CAST_HEIGHT - SEAT.height)).toBeLessThan(0.1)
}

function expectHolding({ motion: { holding, head } }) {
  const [x, y, z] = holding.grip
  expect([x > 0, y > 0.6, y < 0.85, z < -0.1]).toEqual([true, true, true, true])
  expect([holding.mask[holding.hand], holding.mask[holding.chest]]).toEqual([1, 0])
  expect([head.shares[head.bone], head.shares[holding.chest]]).toEqual([1, 0])
}

/** In heights: how far the baked walk is, at its 99th percentile, from three's skinning of the same clip. */
function distanceFromThree(model, source, clip) {
  const rig = readRig(source)
  const played = retarget(clip ?? castClip('walk'), clip ? rig : castRig(), rig, { rootMotion: 'remove' })
  const { frameCount, duration } = clipOf(model, 'walk')
  const frame = frameAt(model, 'walk', 0.3)
  const mixer = new AnimationMixer(source.scene)
  mixer.clipAction(played.clip).play()
  mixer.setTime(played.start + (duration * frame) / (frameCount - 1))
  const wanted = posedVertices(source.scene).map((point) => point.applyMatrix4(rig.upright).divideScalar(rig.height))
  const baked = pointsOf(posed(model, 'walk', frame))
  const distances = baked
    .filter((_, i) => i % Math.ceil(baked.length / 150) === 0)
    .map((point) => Math.sqrt(wanted.reduce((least, other) => Math.min(least, other.distanceToSquared(point)), 9)))
  return distances.toSorted((a, b) => a - b)[Math.floor(distances.length * 0.99)]
}

test('the built-in people differ, share one motion, stand, step and sit, and keep their looks in every tier', async () => {
  const models = await builtInModels(7)
  expect(new Set(models.map(({ tiers }) => tiers[0].vertexCount)).size).toBeGreaterThan(18)
  expect(new Set(models.map(({ motion }) => motion)).size).toBe(1)
  // In the first palette these three are dark but for white soles or a collar, which simplifying tends to lose.
  for (const model of SOAK ? models : [5, 15, 20].map((i) => models[i])) {
    expectSound(model)
    for (const palette of SOAK ? [0, 1, 2, 5] : [0]) expectLikeTiers(model, palette)
  }
  models.forEach(expectSeated)
  const [first] = models
  expectGrounded(first)
  expectHolding(first)
  for (const gait of ['walk', 'run']) expect(treadOf(first, gait)).toBeCloseTo(1, 1)
  expect(new Set([0, 1, 2, 3, 4, 5].map((row) => looksOf(first, 2, row).brightness)).size).toBe(6)
  await expect(builtInModels(3, AbortSignal.abort())).rejects.toThrow(/abort/)
})

test('a cast keeps its order, and names each file that it cannot use, once', async () => {
  const glb = await figureGlb()
  const limbless = await openFigure()
  for (const name of ['LeftUpLeg', 'RightUpLeg', 'LeftShoulder'])
    limbless.scene.getObjectByName(name).removeFromParent()
  const broken = fileOf('nothing', 'broken.glb')
  const { models, errors } = await bakeCast([
    broken,
    fileOf(figureBvh(), 'walk.bvh'),
    fileOf(glb, 'figure.glb'),
    limbless,
    broken,
  ])
  expect(models.map((model) => model?.name)).toEqual([undefined, undefined, 'figure.glb', undefined, undefined])
  expect(errors).toEqual([
    expect.stringMatching(/^<Crowd>: .*"broken.glb"/),
    expect.stringMatching(/^<Crowd>: "walk.bvh" has a skeleton and no mesh/),
    expect.stringMatching(/^<Crowd>: "figure.glb" is not a humanoid/),
  ])
  expect(() => new CastLoader({ owner: '<Crowd>', cast: 'a.glb', seed: 1 })).toThrow('<Crowd>: cast is "a.glb"')
})

test('a loader that is disposed gives nothing and says nothing', async () => {
  const onError = vi.fn()
  const loader = new CastLoader({ owner: '<Crowd>', cast: [await figureGlb(), 7], seed: 1, onError })
  loader.dispose()
  expect(await loader.models).toEqual([])
  expect(onError).not.toHaveBeenCalled()
})

test("a user's object is read as it shows, with its props, morphs and textures, and is left as it was", async () => {
  const source = await openFigure()
  const { scene } = source
  const hang = (bone, geometry, material) => {
    const mesh = new Mesh(geometry, material)
    scene.getObjectByName(bone).add(mesh)
    return mesh
  }
  const flat = (color, more = {}) => new MeshBasicMaterial({ color, ...more })
  hang('Head', new BoxGeometry(0.1, 2, 0.1), flat('magenta')).visible = false
  const sides = [flat('lime'), flat('cyan'), flat('magenta', { visible: false })]
  const parcel = hang('LeftHand', new BoxGeometry(0.1, 0.1, 0.1), [...sides, ...sides])
  parcel.geometry.morphAttributes.position = [
    new Float32BufferAttribute(
      parcel.geometry.attributes.position.array.map((value) => value * 3),
      3,
    ),
  ]
  parcel.morphTargetInfluences = [1]
  // Twice over: a hole, and above it yellow.
  const stripes = new DataTexture(Uint8Array.of(0, 0, 0, 0, 255, 255, 0, 255), 1, 2)
  Object.assign(stripes, { wrapT: RepeatWrapping }).repeat.y = 2
  const cloth = flat('white', { map: stripes, alphaTest: 0.5, side: DoubleSide })
  hang('Chest', new PlaneGeometry(0.4, 0.4, 1, 4).translate(0, 0, -0.4), cloth)
  const packed = Object.assign(new CompressedTexture([], 4, 4), { name: 'badge' })
  hang('Hips', new SphereGeometry(0.12, 110, 60), flat('white', { map: packed }))
  const stateOf = () =>
    JSON.stringify(
      scene.getObjectsByProperty('isObject3D', true).map((node) => [node.position, node.quaternion, node.matrixWorld]),
    )
  const [before, disposed] = [stateOf(), vi.fn()]
  for (const owned of [stripes, cloth, parcel.geometry]) owned.addEventListener('dispose', disposed)

  const {
    models: [model],
    errors,
  } = await bakeCast([source])
  expect(stateOf()).toBe(before)
  expect(disposed).not.toHaveBeenCalled()
  expect(errors).toEqual([expect.stringMatching(/"figure.glb" is drawn without its texture "badge": it is compressed/)])
  expectSound(model)
  expect(model.atlas.cutout).toBe(true)
  const { indices, positions } = model.tiers[0]
  expect(heightsOf(positions).high).toBeCloseTo(1, 3)
  const byColour = {}
  for (let i = 0; i < indices.length / 3; i++) {
    const corners = [0, 1, 2].map((k) => new Vector3().fromArray(positions, indices[i * 3 + k] * 3))
    ;(byColour[colourOf(model, i).map((value) => Math.round(value) * 255)] ??= []).push(...corners)
  }
  const [LIME, CYAN, YELLOW, HOLE, WHITE] = [
    '0,255,0,255',
    '0,255,255,255',
    '255,255,0,255',
    '0,0,0,0',
    '255,255,255,255',
  ]
  expect(Object.keys(byColour).toSorted()).toEqual([`${RED}`, `${BLUE}`, LIME, CYAN, YELLOW, HOLE, WHITE].toSorted())
  const levels = (colour) => byColour[colour].map(({ y }) => y)
  const span = (colour) => Math.max(...levels(colour)) - Math.min(...levels(colour))
  expect([byColour[YELLOW].length, byColour[HOLE].length]).toEqual([24, 24])
  expect(Math.max(...levels(YELLOW))).toBeGreaterThan(Math.max(...levels(HOLE)))
  expect(span(LIME) / span(YELLOW)).toBeCloseTo(1, 1)
  expect(byColour[LIME].every(({ x }) => x < -0.2)).toBe(true)
})

test('clips that are given come first, and are also baked by name', async () => {
  const stroll = fileOf(figureBvh(), 'stroll.bvh')
  const bow = new AnimationClip('Bow', 1, (await openFigure()).clips[1].tracks)
  const cast = SOAK ? [] : [await figureGlb()]
  const { models, errors, extraClips } = await bakeCast(cast, { clips: [stroll, { clip: bow, rig: 'stroll.bvh' }] })
  expect([errors, extraClips]).toEqual([[], ['stroll', 'Bow']])
  const [model] = models
  expect(model.motion.clips.map(({ name }) => name)).toEqual([...FIGURE_CLIPS, ...extraClips])
  expect(clipOf(model, 'walk').duration).toBe(clipOf(model, 'stroll').duration)
  expect(posed(model, 'walk', 0)[0]).toBeCloseTo(posed(model, 'stroll', 0)[0], 4)
  expect([clipOf(model, 'walk').distance > 0, clipOf(model, 'stroll').distance]).toEqual([true, 0])
})

const FORMATS = {
  glb: () => figureGlb(),
  meshopt: () => figureGlb({ compression: 'meshopt', image: 'ktx2' }),
  vrm: () => figureVrm(0),
  fbx: () => figureFbx({ binary: true, embedded: IMAGES.png(), zUp: true }),
}

test.for(SOAK ? Object.keys(FORMATS) : ['fbx'])('a generated %s is baked as three would skin it', async (format) => {
  const bytes = await FORMATS[format]()
  const [{ models, errors }, source] = [await bakeCast([bytes]), await loadModel(bytes)]
  expect(errors).toEqual([])
  // A thumb stays as it is when the figure stands.
  expect(distanceFromThree(models[0], source, source.clips[0])).toBeLessThan(0.05)
})

/** Each with its own walk, if it has one, and whether it is built as people are. */
const SHARED = [
  ['town-woman.glb', null, true],
  ['town-farmer.glb', null, true],
  ['town-worker.glb', null, true],
  ['kaykit-rogue.glb', 'Walking_A', false],
  ['kenney-human.glb', null, false],
  ['cesium-man.glb', 'animation_0', false],
  ['cryptovoxels.vrm', null, true],
  ['quaternius-woman-zup.fbx', 'HumanArmature|Female_Walk', false],
  ['mixamo-basemesh.glb', null, true],
  ['rigged-figure.glb', null, false],
  ['unreal-mannequin.glb', null, true],
  ['rigify-clip-library.glb', 'Walk_Loop', true],
]

test.for(SHARED.slice(0, SOAK ? undefined : 1))(
  '%s is baked as three would skin it',
  async ([name, walk, human], context) => {
    const source = await loadModel(corpusFile(context, `rigs/${name}`), { name, onWarning: () => {} })
    const {
      models: [model],
      errors,
    } = await bakeCast([source])
    expect(errors).toEqual([])
    expectSound(model)
    expect(model.motion.boneCount).toBeLessThan(26)
    expectLikeTiers(model)
    expectGrounded(model)
    if (human) for (const check of [expectSeated, expectHolding]) check(model)
    expect(Math.abs(treadOf(model, 'walk') - 1)).toBeLessThan(walk ? 0.25 : 0.05)
    expect(
      distanceFromThree(
        model,
        source,
        source.clips.find((clip) => clip.name === walk),
      ),
    ).toBeLessThan(0.03)
    if (!name.startsWith('town')) return
    const { paint, positions } = model.tiers[0]
    const slotsBetween = (low, high) =>
      new Set(paint.filter((_, i) => i % 2 === 0 && positions[i * 1.5 + 1] > low && positions[i * 1.5 + 1] < high))
    expect(slotsBetween(0.88, 1)).toEqual(new Set([0]))
    expect(slotsBetween(0.25, 0.4).has(0)).toBe(false)
  },
)
