import { PATHS, type ByteRange, type Sidecar } from '../format.js'
import { readRig, readSidecarJson } from '../readRig.js'

export const JSON_NAME = 'actor-rig.json'
export const BINARY_NAME = 'actor-rig.bin'

const SIZES = { Float32: 4, Uint16: 2, Uint32: 4 } as const

/**
 * Gives the bytes of `actor-rig.json` and `actor-rig.bin`. Nothing is converted: `handedness` says what the numbers
 * already are. It reads them back, and throws what the build would.
 */
export function writeSidecar(sidecar: Sidecar): { json: Uint8Array; binary: Uint8Array } {
  const chunks: Uint8Array[] = []
  let offset = 0
  const add = (values: ArrayLike<number> | undefined, type: keyof typeof SIZES = 'Float32'): ByteRange | undefined => {
    if (!values) return undefined
    const view = new DataView(new ArrayBuffer(values.length * SIZES[type]))
    // A joint or vertex that does not fit must not wrap round to one that exists.
    const most = 256 ** SIZES[type] - 1
    const fit = (value: number): number => (type === 'Float32' || (value >= 0 && value <= most) ? value : most)
    for (let i = 0; i < values.length; i++) view[`set${type}`](i * SIZES[type], fit(values[i]), true)
    chunks.push(new Uint8Array(view.buffer))
    offset += view.byteLength
    return { offset: offset - view.byteLength, length: view.byteLength }
  }
  const plain = (values?: ArrayLike<number>): number[] | undefined => values && Array.from(values)

  const contents = {
    version: 1,
    handedness: sidecar.handedness,
    meshes: sidecar.meshes.map(({ name, positions, joints, weights, triangles }) => ({
      name,
      vertices: positions.length / 3,
      positions: add(positions),
      joints: add(joints, 'Uint16'),
      weights: add(weights),
      triangles: add(triangles, 'Uint32'),
    })),
    hierarchies: sidecar.hierarchies.map(({ name, bones }) => ({
      name,
      bones: bones.map((bone) => ({
        name: bone.name,
        parent: bone.parent ?? -1,
        ...Object.fromEntries(PATHS.map((path) => [path, plain(bone[path])])),
        inverseBind: plain(bone.inverseBind),
      })),
    })),
    motionLibraries: sidecar.motionLibraries?.map(({ name, hierarchy, clips }) => ({
      name,
      hierarchy,
      clips: clips.map((clip) => ({
        name: clip.name,
        motionId: clip.motionId,
        duration: clip.duration,
        frames: clip.frames,
        tracks: clip.tracks.map((track) => ({
          bone: track.bone,
          ...Object.fromEntries(PATHS.map((path) => [path, add(track[path])])),
        })),
      })),
    })),
  }
  const json = new TextEncoder().encode(`${JSON.stringify(contents)}\n`)
  const binary = new Uint8Array(Buffer.concat(chunks))
  readRig(readSidecarJson(json, JSON_NAME), binary, JSON_NAME, BINARY_NAME)
  return { json, binary }
}
