import { InterpolateDiscrete, type AnimationClip, type KeyframeTrack, type Mesh, type Object3D } from 'three/webgpu'
import { interpolantOf, isCubic } from '../../systems/rig/interpolant.js'
import { NodeNames } from '../../systems/rig/tracks.js'

export interface Keys {
  interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE'
  times: Float32Array
  /** For a spline, three for each key: tangent in, value, tangent out. */
  values: Float32Array
}

export interface Channel extends Keys {
  node: number
  path: 'translation' | 'rotation' | 'scale' | 'weights'
}

const PATHS = new Map<string, Channel['path']>([
  ['position', 'translation'],
  ['quaternion', 'rotation'],
  ['scale', 'scale'],
  ['morphTargetInfluences', 'weights'],
])

/** glTF wants times that rise from 0 or later. */
function validTimes(times: Iterable<number>): Float32Array {
  return Float32Array.from(new Set(Float32Array.from(times, (time) => Math.max(time, 0)))).sort()
}

function keysOf(track: KeyframeTrack): Keys {
  const times = validTimes(track.times)
  const isSpline = isCubic(track)
  const intact = times.every((time, i) => time === track.times[i]) && times.length === track.times.length
  if (intact && isSpline && times.length > 1)
    return { interpolation: 'CUBICSPLINE', times, values: track.values.slice() }
  const interpolation = track.getInterpolation() === InterpolateDiscrete ? 'STEP' : 'LINEAR'
  if (intact && !isSpline) return { interpolation, times, values: Float32Array.from(track.values) }
  const curve = interpolantOf(track)
  return {
    interpolation,
    times,
    values: Float32Array.from([...times].flatMap((time) => Array.from(curve.evaluate(time)))),
  }
}

/** FBX has a track for each morph target, and glTF one for all of a mesh's. */
function mergedWeights(mesh: Mesh, tracks: ReadonlyMap<number, KeyframeTrack>): Keys {
  const times = validTimes([...tracks.values()].flatMap((track) => [...track.times]))
  const curves = new Map([...tracks].map(([target, track]) => [target, interpolantOf(track)]))
  const weightsAt = (time: number) =>
    mesh.morphTargetInfluences!.map((rest, i) => curves.get(i)?.evaluate(time)[0] ?? rest)
  return { interpolation: 'LINEAR', times, values: Float32Array.from([...times].flatMap(weightsAt)) }
}

function normalise(quaternions: Float32Array): void {
  for (let i = 0; i < quaternions.length; i += 4) {
    const length = Math.hypot(quaternions[i], quaternions[i + 1], quaternions[i + 2], quaternions[i + 3])
    if (length === 0) quaternions[i + 3] = 1
    else for (let c = i; c < i + 4; c++) quaternions[c] /= length
  }
}

/** A glTF animation lasts until its last key, so one channel holds its value to the clip's end. */
function holdUntil(channels: readonly Channel[], duration: number): void {
  const held = channels.find(({ interpolation }) => interpolation !== 'CUBICSPLINE')
  if (!held || channels.some(({ times }) => times.at(-1)! >= Math.fround(duration))) return
  held.values = Float32Array.from([...held.values, ...held.values.subarray(-held.values.length / held.times.length)])
  held.times = Float32Array.from([...held.times, duration])
}

/** A clip's tracks as glTF channels, and the names of those that glTF cannot hold. */
export function channelsOf(clip: AnimationClip, root: Object3D, indices: ReadonlyMap<Object3D, number>) {
  const names = new NodeNames(root)
  const channels = new Map<string, Channel>()
  const morphs = new Map<Mesh, Map<number, KeyframeTrack>>()
  const unwritten: string[] = []
  const add = (object: Object3D, path: Channel['path'] | undefined, keys: Keys): boolean => {
    // Each primitive of a mesh is an object under the mesh's node.
    const node = indices.get(object) ?? (path === 'weights' ? indices.get(object.parent!) : undefined)
    if (!path || node === undefined || keys.times.length === 0 || !keys.values.every(Number.isFinite)) return false
    if (path === 'rotation' && keys.interpolation !== 'CUBICSPLINE') normalise(keys.values)
    channels.set(`${node} ${path}`, { ...keys, node, path })
    return true
  }
  for (const track of clip.tracks) {
    const { node, property = '' } = names.resolve(track.name) ?? {}
    const mesh = node as Mesh | undefined
    const morph = /^morphTargetInfluences\[(.+)\]$/.exec(property)?.[1]
    const fits = property !== 'morphTargetInfluences' || mesh?.morphTargetInfluences
    if (morph && mesh?.morphTargetInfluences)
      morphs.set(mesh, (morphs.get(mesh) ?? new Map()).set(mesh.morphTargetDictionary?.[morph] ?? Number(morph), track))
    else if (!node || !fits || !add(node, PATHS.get(property), keysOf(track))) unwritten.push(track.name)
  }
  for (const [mesh, tracks] of morphs) add(mesh, 'weights', mergedWeights(mesh, tracks))
  holdUntil([...channels.values()], clip.duration)
  return { channels: [...channels.values()], unwritten }
}
