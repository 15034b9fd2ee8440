import { posix } from 'node:path'
import { loadModel } from 'backlot/systems'
import { AnimationMixer, LoopOnce, Vector3 } from 'three/webgpu'
import { expect } from 'vitest'
import { createIO } from '../../src/pipeline/gltf/io.js'
import { openSidecar } from '../../src/pipeline/sources/sidecar/openSidecar.js'
import { createStream } from '../../src/systems/base/random.js'

const normal = (path) => posix.normalize(path.replaceAll('\\', '/'))

/** A workshop over files in memory: bytes, text, or an object for JSON. */
export function memoryWorkshop(files) {
  const bytesOf = (file) =>
    new Uint8Array(
      ArrayBuffer.isView(file) ? file : Buffer.from(typeof file === 'string' ? file : JSON.stringify(file)),
    )
  const workshop = {
    warnings: [],
    repairs: [],
    locate: (path) => posix.resolve('/', normal(path)),
    readIfThere: async (path) => {
      const name = normal(path).replace(/^\//, '')
      return Object.hasOwn(files, name) ? bytesOf(files[name]) : null
    },
    read: async (path) => (await workshop.readIfThere(path)) ?? Promise.reject(new Error(`"${path}" is missing.`)),
    list: async (path) => {
      const inside = Object.keys(files).filter((name) => posix.dirname(name) === normal(path))
      return inside.length > 0 ? inside.map((name) => posix.basename(name)) : null
    },
    warn: (problem) => workshop.warnings.push(problem),
    repair: (what) => workshop.repairs.push(what),
  }
  return workshop
}

export async function rebuild(files, mesh = 'actor.obj') {
  const workshop = memoryWorkshop(files)
  return { document: await openSidecar(mesh, 'actor-rig.json', workshop), warnings: workshop.warnings }
}

export const glbOfDocument = async (document) => (await createIO()).writeBinary(document)
export const stringOf = (bytes) => Buffer.from(bytes).toString()

function shuffled(items, random) {
  const keyed = items.map((item) => ({ item, key: random.next() }))
  return keyed.toSorted((a, b) => a.key - b.key).map(({ item }) => item)
}

/**
 * An OBJ as a careless tool leaves it: in no groups, with faces and vertices in any order, coincident vertices welded,
 * others split, each face begun at any corner, and positions at five decimals. `basis` moves positions and normals.
 */
export function mangleObj(obj, { seed = 1, basis = (xyz) => xyz } = {}) {
  const random = createStream(seed, 'mangle')
  const lines = stringOf(obj)
    .split('\n')
    .map((line) => line.split(' '))
  const moved = (words) =>
    basis(words.slice(1, 4).map(Number))
      .map((x) => x.toFixed(5))
      .join(' ')
  const positions = lines.filter(([key]) => key === 'v').map(moved)
  let material
  const faces = lines.flatMap(([key, ...words]) => {
    if (key === 'usemtl') material = words[0]
    if (key !== 'f') return []
    const turn = random.int(0, 2)
    const corners = words.map((_, i) => words[(i + turn) % 3].split('/'))
    return {
      material,
      corners: corners.map(([v, ...rest]) => ({ copy: `${positions[v - 1]} # ${random.int(0, 1)}`, rest })),
    }
  })
  const copies = shuffled([...new Set(faces.flatMap(({ corners }) => corners.map(({ copy }) => copy)))], random)
  const numbers = new Map(copies.map((copy, i) => [copy, i + 1]))
  return [
    'mtllib actor.mtl',
    ...copies.map((copy) => `v ${copy}`),
    ...lines.filter(([key]) => key === 'vt').map((words) => words.join(' ')),
    ...lines.filter(([key]) => key === 'vn').map((words) => `vn ${moved(words)}`),
    ...shuffled(faces, random).map(
      (face) =>
        `usemtl ${face.material}\nf ${face.corners.map(({ copy, rest }) => [numbers.get(copy), ...rest].join('/')).join(' ')}`,
    ),
  ].join('\n')
}

/**
 * By three's own loader, mixer and skinning: for each vertex, and for the middle of each triangle, where it is at rest
 * and in four frames of each of these clips. The volume's sign shows the winding.
 */
export async function pathsOf(glb, clipIndices, { unit = 1, shares = [0, 0.3, 0.7, 1] } = {}) {
  const { scene, clips } = await loadModel(glb, { onWarning: () => {} })
  const meshes = scene.getObjectsByProperty('isMesh', true)
  const cornersOf = ({ index, attributes }) => index?.array ?? [...Array(attributes.position.count).keys()]
  const [paths, fronts] = [[], []]
  const record = () => {
    scene.updateMatrixWorld(true)
    let n = 0
    const add = ({ x, y, z }) => (paths[n++] ??= []).push(x, y, z)
    for (const mesh of meshes) {
      const corners = cornersOf(mesh.geometry)
      const points = new Map()
      for (const i of corners)
        if (!points.has(i))
          points.set(i, mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())).multiplyScalar(unit))
      points.forEach(add)
      for (let i = 0; i < corners.length; i += 3) {
        const [a, b, c] = [0, 1, 2].map((step) => points.get(corners[i + step]))
        const middle = a.clone().add(b).add(c).divideScalar(3)
        add(middle)
        if (paths[n - 1].length === 3) fronts.push(b.clone().sub(a).cross(c.clone().sub(a)).dot(middle) / 6)
      }
    }
  }
  record()
  for (const clip of clipIndices.map((i) => clips.at(i))) {
    const mixer = new AnimationMixer(scene)
    for (const share of shares) {
      Object.assign(mixer.clipAction(clip).reset().setLoop(LoopOnce, 1).play(), { clampWhenFinished: true })
      mixer.setTime(share === 1 ? clip.duration + 1 : Math.fround(Math.floor(share * clip.duration * 30 + 0.01) / 30))
      record()
    }
    mixer.stopAllAction()
  }
  return { paths, volume: fronts.reduce((a, b) => a + b), names: clips.map((clip) => clip.name) }
}

/** Metres. What is further apart counts as this. */
export const FAR = 0.004

/** The furthest that a point of either model ever is from the point of the other that keeps nearest to it. */
export function gapBetween(one, other) {
  // Along no axis, since many vertices share a height.
  const keyOf = (path) => (path[0] * 2 + path[1] * 6 + path[2] * 3) / 7
  const gapFrom = (from, to) => {
    const [ours, theirs] = [from, to].map(({ paths }) =>
      paths.map((path) => ({ path, key: keyOf(path) })).toSorted((a, b) => a.key - b.key),
    )
    let [worst, first] = [0, 0]
    for (const { path, key } of ours) {
      while (theirs[first]?.key < key - FAR) first++
      let least = FAR ** 2
      for (let i = first; theirs[i]?.key < key + FAR && least > worst; i++) {
        let most = 0
        for (let c = 0, near = theirs[i].path; c < path.length && most < least; c += 3)
          most = Math.max(
            most,
            (path[c] - near[c]) ** 2 + (path[c + 1] - near[c + 1]) ** 2 + (path[c + 2] - near[c + 2]) ** 2,
          )
        least = Math.min(least, most)
      }
      worst = Math.max(worst, least)
    }
    return Math.sqrt(worst)
  }
  return Math.max(gapFrom(one, other), gapFrom(other, one))
}

const ODD_WORDS = [
  '',
  '0',
  '-1',
  '1e99',
  'NaN',
  '4294967295',
  '0.5',
  '/',
  '\\',
  '#',
  '\0',
  '\n',
  'é',
  '__proto__',
  'f',
  'v',
]
const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  1,
  2,
  0.5,
  3,
  4095,
  1e9,
  2 ** 32,
  1e300,
  '',
  'x',
  'constructor',
  [],
  {},
  [0, 0, 0],
  [[]],
]

/** A file with a few words changed, lines swapped, or its end lost. */
export function fuzzText(text, random) {
  const words = text.split(/(\s)/)
  for (let n = random.int(1, 3); n > 0; n--)
    words[random.int(0, words.length - 1)] = random.pick(random.next() < 0.5 ? ODD_WORDS : words)
  return words.join('').slice(0, random.next() < 0.2 ? random.int(0, text.length) : undefined)
}

/** A copy of some JSON with one value replaced, by an odd one or another of its own, or taken out. */
export function fuzzJson(json, random) {
  const [copy, places] = [structuredClone(json), []]
  const visit = (value) => {
    for (const key of typeof value === 'object' && value ? Object.keys(value) : []) {
      places.push([value, key])
      visit(value[key])
    }
  }
  visit(copy)
  const [[owner, key], [other, otherKey]] = [random.pick(places), random.pick(places)]
  owner[key] = random.pick([
    undefined,
    random.pick(ODD_VALUES),
    random.pick(ODD_VALUES),
    structuredClone(other[otherKey]),
  ])
  return copy
}

/** Whether it is one of our sentences, which begin with the file, and not a fault in the code. */
const isRefusal = (error) =>
  error.constructor === Error && /^"[^\n]*\.$/.test(error.message) && !/undefined|\[object/.test(error.message)

/** Opens something that is damaged afresh in each run. Each must be refused or be finite, and both must happen. */
export async function expectRefusedOrFinite(runs, open) {
  const refused = new Set()
  for (let run = 0; run < runs; run++) {
    const outcome = await open().catch((error) => error)
    refused.add(outcome instanceof Error)
    if (outcome instanceof Error) expect(outcome).toSatisfy(isRefusal, outcome.stack)
    else {
      const accessors = outcome.document.getRoot().listAccessors()
      expect(accessors.every((each) => each.getArray().every(Number.isFinite))).toBe(true)
    }
  }
  expect(refused.size).toBe(2)
}
