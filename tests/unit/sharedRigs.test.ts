import { castClip, castRig, describeClip, loadModel, readRig, retarget } from 'backlot/systems'
import { Matrix4, Vector3 } from 'three/webgpu'
import { expect, test } from 'vitest'
import { createStream } from '../../src/systems/base/random.js'
import { corpusFile } from '../support/corpus.js'
import {
  footErrors,
  footMarkers,
  furthestApart,
  jointPaths,
  limbErrors,
  measureFigure,
  plantedRuns,
  timesOf,
} from '../support/joints.js'
import { DISGUISES } from '../support/rigs.js'
import { SOAK } from '../support/soak.js'

const truthOf = (context) => JSON.parse(corpusFile(context, 'rigs/truth.json').toString())
const open = (context, name) => loadModel(corpusFile(context, `rigs/${name}`), { name, onWarning: () => {} })

/** A humanoid with its joints as the answers give them, facing +Z. */
async function figureOf(context, name) {
  const [model, truth] = [await open(context, name), truthOf(context)[name]]
  const find = (where) =>
    truth.bones ? model.scene.getObjectByName(where) : where.reduce((node, i) => node.children[i], model.scene)
  const nodes = Object.fromEntries(
    Object.entries(truth.bones ?? truth.childPaths).map(([bone, where]) => [bone, find(where)]),
  )
  const figure = { ...model, truth, nodes, facing: new Matrix4().makeRotationY(model.format === 'vrm' ? Math.PI : 0) }
  return { ...figure, ...measureFigure(figure), rig: readRig(model) }
}

let humanoids
async function allHumanoids(context) {
  const names = Object.entries(truthOf(context)).flatMap(([name, { bones, childPaths }]) =>
    bones?.hips || childPaths ? [name] : [],
  )
  return (humanoids ??= await Promise.all(names.map((name) => figureOf(context, name))))
}

/** Every clip in full, and otherwise each source's walk, idle and every twelfth other. */
const clipsOf = ({ clips, truth }) =>
  clips.filter((clip, i) => SOAK || i % 12 === 0 || [truth.walk, truth.idle].includes(clip.name))

test('the bone map agrees with the answers for all 13 humanoids', async (context) => {
  const figures = await allHumanoids(context)
  expect(figures).toHaveLength(13)
  for (const { name, rig, nodes, height } of figures) {
    expect(
      Object.keys(nodes).filter((bone) => rig.bones[bone]?.node !== nodes[bone]),
      name,
    ).toEqual([])
    expect(rig.height / height, name).toBeCloseTo(1, 1)
  }
})

test('the fox is no humanoid, and its clips play on a larger fox by name', async (context) => {
  const [fox, other] = [await open(context, 'fox.glb'), await open(context, 'fox.glb')]
  const facing = DISGUISES['in centimetres'](other.scene)
  const [source, target] = [readRig(fox), readRig(other)]
  expect(source.humanoid).toBe(false)
  const paws = ({ scene }) => ({
    front: scene.getObjectByName('b_LeftHand_011'),
    hind: scene.getObjectByName('b_RightFoot02_022'),
  })
  for (const clip of fox.clips) {
    const moved = jointPaths(
      { ...other, facing, nodes: paws(other) },
      retarget(clip, source, target).clip,
      timesOf(clip),
    )
    expect(furthestApart(moved, jointPaths({ ...fox, nodes: paws(fox) }, clip, timesOf(clip)))).toBeLessThan(
      0.01 * source.height,
    )
  }
  expect(fox.clips.map((clip) => describeClip(clip, source).speed > 0)).toEqual([false, true, true])
})

test('walks and idles are known for what they are', async (context) => {
  for (const { clips, truth, rig } of await allHumanoids(context)) {
    for (const [meaning, name] of Object.entries({ walk: truth.walk, stand: truth.idle }).filter(([, name]) => name))
      expect(
        describeClip(
          clips.find((clip) => clip.name === name),
          rig,
        ),
      ).toMatchObject({ meaning, leadingTPose: rig.model.format === 'bvh' })
  }
})

test("limbs point within 3° of the source's, for every source on every humanoid", async (context) => {
  const figures = await allHumanoids(context)
  let worst = 0
  for (const source of figures) {
    for (const clip of clipsOf(source)) {
      const times = timesOf(clip, retarget(clip, source.rig, source.rig).start, SOAK ? 47 : 13)
      const from = jointPaths(source, clip, times)
      for (const target of figures) {
        const onto = jointPaths(target, retarget(clip, source.rig, target.rig, { footLock: false }).clip, times)
        worst = Math.max(worst, ...limbErrors(from, onto))
        expect(worst, `${clip.name} on ${target.name}`).toBeLessThan(3)
      }
    }
  }
  if (SOAK) console.log(`Worst limb: ${worst.toFixed(2)}°`)
})

test('planted feet slide, float and sink by under 2 cm, for every source on every humanoid', async (context) => {
  const figures = await allHumanoids(context)
  const worst = { slide: 0, height: 0, runs: 0 }
  const faults = []
  for (const source of figures) {
    for (const clip of clipsOf(source)) {
      const own = retarget(clip, source.rig, source.rig)
      const times = timesOf(clip, own.start, 60)
      const from = jointPaths({ ...source, nodes: { ...source.nodes, ...footMarkers(source) } }, clip, times)
      const inPlace = from.at(-1).hips.clone().sub(from[0].hips).setY(0).length() < 0.25 * source.leg
      const beltOf = ({ velocity }, { facing }) => (inPlace ? velocity.clone().applyMatrix4(facing) : new Vector3())
      const level = source.format === 'bvh' ? null : source.ankle
      const runs = ['left', 'right'].map((side) =>
        plantedRuns(from, times, `${side}Foot`, beltOf(own, source), source.height / 1.75, level),
      )
      for (const target of figures) {
        const result = retarget(clip, source.rig, target.rig, { footLock: true })
        const onto = jointPaths(target, result.clip, times)
        runs.forEach((planted, side) => {
          const errors = footErrors(
            onto,
            times,
            side ? 'rightFoot' : 'leftFoot',
            beltOf(result, target),
            planted,
            target.ankle,
          )
          worst.runs += planted.length
          for (const kind of ['slide', 'height']) {
            const metres = (errors[kind] * 1.75) / target.height
            worst[kind] = Math.max(worst[kind], metres)
            if (metres >= 0.02) faults.push(`${clip.name} on ${target.name}: ${kind} ${metres.toFixed(3)}`)
          }
        })
      }
    }
  }
  if (SOAK) console.log('Worst planted foot, in metres:', worst)
  expect(faults).toEqual([])
  expect(worst.runs).toBeGreaterThan(300)
})

test('each target gives the same within 1 mm when posed, turned, renamed, in centimetres or Z-up', async (context) => {
  const figures = await allHumanoids(context)
  const [clip, source] = [castClip('walk'), castRig()]
  const pathsOf = (figure, rig) => jointPaths(figure, retarget(clip, source, rig).clip, timesOf(clip, 0, 10))
  const all = Object.keys(DISGUISES)
  let worst = 0
  for (const figure of figures) {
    const expected = pathsOf(figure, figure.rig)
    for (let seed = 0; seed < (SOAK ? 25 : 1); seed++) {
      const random = createStream(seed, figure.name)
      const chosen =
        seed === 0 ? all : all.filter((_, i) => i === seed - 1 || (seed > all.length && random.next() < 0.5))
      const changed = await figureOf(context, figure.name)
      for (const name of chosen) changed.facing.multiply(DISGUISES[name](changed.scene, random))
      const apart = furthestApart(pathsOf(changed, readRig(changed)), expected)
      worst = Math.max(worst, (apart * 1.75) / figure.height)
      expect(worst, `${figure.name} ${chosen}`).toBeLessThan(1e-3)
    }
  }
  if (SOAK) console.log(`Worst joint: ${worst} m`)
})
