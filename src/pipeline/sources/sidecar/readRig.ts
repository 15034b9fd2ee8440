import { show } from '../../../systems/base/errors.js'
import { readJson } from '../../recipe/readJson.js'
import { SidecarBinary } from './binary.js'
import { LIMITS, PATHS, RATE, sidecarSchema, WIDTHS } from './format.js'
import type { SidecarBone, SidecarClip, SidecarJson, SidecarMesh, SidecarTrack, SourceRig } from './format.js'

type Library = NonNullable<SidecarJson['motionLibraries']>[number]

export function readSidecarJson(bytes: Uint8Array, path: string): SidecarJson {
  return readJson(bytes, path.replaceAll('\\', '/'), sidecarSchema)
}

/** Of the libraries that are not taken too, so that a file that is cut short is never half read. */
function checkRanges({ meshes, motionLibraries = [] }: SidecarJson, binary: SidecarBinary): void {
  meshes.forEach((mesh, m) => {
    for (const key of ['positions', 'joints', 'weights', 'triangles'] as const)
      if (mesh[key]) binary.checkInside(`meshes[${m}].${key}`, mesh[key])
  })
  for (const [l, { clips }] of motionLibraries.entries())
    for (const [c, { tracks }] of clips.entries())
      for (const [t, track] of tracks.entries())
        for (const path of PATHS)
          if (track[path]) binary.checkInside(`motionLibraries[${l}].clips[${c}].tracks[${t}].${path}`, track[path])
}

function checkBones(bones: readonly SidecarBone[], field: string, binary: SidecarBinary): void {
  if (bones.length === 0) throw binary.fault(field, 'is empty. Give at least one bone.')
  bones.forEach(({ parent }, b) => {
    if ((parent ?? -1) < bones.length) return
    const fix = 'Give a place in the list, counted from 0, or -1 for a root.'
    throw binary.fault(`${field}[${b}].parent`, `is ${parent}, but there are ${bones.length} bones. ${fix}`)
  })
  bones.forEach(({ name }, b) => {
    const chain = new Set<number>()
    for (let at = b; at >= 0; at = bones[at].parent ?? -1) {
      const cycle = `is in a cycle: ${show(bones[at].name)} is its own ancestor. Give the root the parent -1.`
      if (chain.has(at)) throw binary.fault(`${field}[${at}]`, cycle)
      if (chain.add(at).size > LIMITS.depth)
        throw binary.fault(
          `${field}[${b}]`,
          `(${show(name)}) is in a cycle, or past the limit of ${LIMITS.depth} deep.`,
        )
    }
  })
}

function readMesh(mesh: SidecarJson['meshes'][number], field: string, binary: SidecarBinary): SidecarMesh {
  const each = `each of ${mesh.vertices} vertices`
  binary.checkLength(`${field}.positions`, mesh.positions, 12, [mesh.vertices], each)
  binary.checkLength(`${field}.joints`, mesh.joints, 8, [mesh.vertices], each)
  binary.checkLength(`${field}.weights`, mesh.weights, 16, [mesh.vertices], each)
  if (mesh.triangles)
    binary.checkLength(`${field}.triangles`, mesh.triangles, 12, [Math.ceil(mesh.triangles.length / 12)], 'a triangle')
  const triangles = mesh.triangles && binary.longs(`${field}.triangles`, mesh.triangles)
  const stray = triangles?.find((vertex) => vertex >= mesh.vertices)
  if (stray !== undefined)
    throw binary.fault(
      `${field}.triangles`,
      `names vertex ${stray} of ${mesh.vertices}. Count from 0, and from the first vertex of this mesh.`,
    )
  return {
    name: mesh.name,
    positions: binary.floats(`${field}.positions`, mesh.positions),
    joints: binary.shorts(`${field}.joints`, mesh.joints),
    weights: binary.floats(`${field}.weights`, mesh.weights),
    triangles,
  }
}

/** Refuses the whole skin for one bad vertex, with how many there are. */
function checkSkin(meshes: readonly SidecarMesh[], bones: number, binary: SidecarBinary): void {
  const total = meshes.reduce((sum, { positions }) => sum + positions.length / 3, 0)
  const check = (problem: string, fix: string, find: (mesh: SidecarMesh, first: number) => string | undefined) => {
    let [count, example] = [0, '']
    meshes.forEach((mesh, m) => {
      for (let first = 0; first < mesh.weights.length; first += 4) {
        const found = find(mesh, first)
        if (found !== undefined && count++ === 0) example = `vertex ${first / 4} of ${show(mesh.name ?? m)}${found}`
      }
    })
    if (count > 0)
      throw binary.fault('meshes', `has ${count} of ${total} vertices ${problem}, such as ${example}. ${fix}`)
  }
  check(
    `with a joint outside the skeleton of ${bones} bones`,
    'Joints are places in the whole of the largest hierarchy, counted from 0.',
    ({ joints, weights }, first) => {
      for (let i = first; i < first + 4; i++) if (weights[i] > 0 && joints[i] >= bones) return `, on joint ${joints[i]}`
    },
  )
  check('with no weight or a negative one', 'Give a rigid vertex the weight 1 on its bone.', ({ weights }, first) => {
    const four = [weights[first], weights[first + 1], weights[first + 2], weights[first + 3]]
    // A last weight that is 1 less the others may round to just under 0.
    if (Math.min(...four) < -1e-4 || Math.max(...four) <= 0) return `, with ${show(four)}`
  })
}

function readClip(clip: Library['clips'][number], bones: number, field: string, binary: SidecarBinary): SidecarClip {
  const { duration, frames } = clip
  // A duration that counts the last frame's own time is one frame longer.
  if (Math.abs(duration * RATE - (frames - 1)) > 1.05)
    throw binary.fault(
      field,
      `lasts ${duration} s in ${frames} frames. Sample it at ${RATE} Hz, which makes ${Math.round(duration * RATE) + 1}.`,
    )
  const seen = new Set<string>()
  const tracks = clip.tracks.map((track, t) => {
    const read: SidecarTrack = { bone: track.bone }
    if (track.bone >= bones)
      throw binary.fault(
        `${field}.tracks[${t}].bone`,
        `is ${track.bone}, outside the skeleton of ${bones} bones. If the library is for another hierarchy, give its "hierarchy".`,
      )
    for (const path of PATHS) {
      const [range, at] = [track[path], `${field}.tracks[${t}].${path}`]
      if (!range) continue
      if (seen.has(`${track.bone} ${path}`)) throw binary.fault(at, `is the second for bone ${track.bone}. Give one.`)
      seen.add(`${track.bone} ${path}`)
      binary.checkLength(at, range, WIDTHS[path] * 4, [frames, 1], `each of ${frames} frames, or for all of them`)
      const values = (read[path] = binary.floats(at, range))
      for (let i = 0; path === 'rotation' && i < values.length; i += 4)
        if (Math.hypot(values[i], values[i + 1], values[i + 2], values[i + 3]) < 1e-6)
          throw binary.fault(at, `is all zeros in frame ${i / 4}. No turn is [0, 0, 0, 1].`)
    }
    return read
  })
  return { ...clip, tracks }
}

function bytesOf({ clips }: Library): number {
  const lengths = clips.flatMap(({ tracks }) => tracks.flatMap((track) => PATHS.map((key) => track[key]?.length ?? 0)))
  return lengths.reduce((a, b) => a + b, 0)
}

/** Checks a sidecar, and takes from it the hierarchy with the most bones and the largest library for that. */
export function readRig(json: SidecarJson, bytes: Uint8Array, jsonPath: string, binaryPath: string): SourceRig {
  const binary = new SidecarBinary(bytes, jsonPath, binaryPath)
  const { handedness, hierarchies, motionLibraries = [] } = json
  checkRanges(json, binary)

  const largest = hierarchies.toSorted((a, b) => b.bones.length - a.bones.length)[0]
  const [{ bones }, h] = [largest, hierarchies.indexOf(largest)]
  checkBones(bones, `hierarchies[${h}].bones`, binary)

  const vertices = json.meshes.reduce((sum, mesh) => sum + mesh.vertices, 0)
  const triangles = json.meshes.reduce((sum, mesh) => sum + (mesh.triangles?.length ?? 0) / 12, 0)
  if (vertices > LIMITS.vertices || triangles > LIMITS.triangles)
    throw binary.fault(
      'meshes',
      `has ${vertices} vertices and ${Math.ceil(triangles)} triangles. The limits are ${LIMITS.vertices} and ${LIMITS.triangles}.`,
    )
  const meshes = json.meshes.map((mesh, m) => readMesh(mesh, `meshes[${m}]`, binary))
  checkSkin(meshes, bones.length, binary)

  motionLibraries.forEach(({ hierarchy = 0 }, l) => {
    const problem = `is ${hierarchy}, but there are ${hierarchies.length} hierarchies. Count from 0.`
    if (hierarchy >= hierarchies.length) throw binary.fault(`motionLibraries[${l}].hierarchy`, problem)
  })
  const library = motionLibraries
    .filter(({ hierarchy = h }) => hierarchy === h)
    .toSorted((a, b) => b.clips.length - a.clips.length || bytesOf(b) - bytesOf(a))
    .at(0)
  const field = `motionLibraries[${motionLibraries.indexOf(library!)}].clips`
  const clips = library?.clips.map((clip, c) => readClip(clip, bones.length, `${field}[${c}]`, binary)) ?? []
  return { handedness, meshes, bones, clips }
}
