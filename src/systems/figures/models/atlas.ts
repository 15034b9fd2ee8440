import { Color, type Texture } from 'three/webgpu'
import { messageOf, show } from '../../base/errors.js'
import { clamp } from '../../base/math.js'
import type { Work } from '../../base/work.js'
import { ATLAS_SIZE, type FigureAtlas } from './model.js'
import type { Piece } from './pieces.js'
import { Texels } from './texels.js'
import type { Unpacked } from './unpack.js'

/** Pixels: round each patch, so that filtering does not reach its neighbour, and of the white strip along the end. */
const GUTTER = 8
const STRIP = 16
/** The most samples along each side of a pixel. */
const MOST_SAMPLES = 3
const LINEAR_STEPS = 4096

/** Where a vertex with no texture looks. */
export const WHITE_UV = [0.5, 1 - STRIP / 2 / ATLAS_SIZE] as const

/** The linear value of each sRGB byte. */
export const linearTable = (): Float32Array =>
  Float32Array.from({ length: 256 }, (_, byte) => new Color(byte / 255, 0, 0).convertSRGBToLinear().r)

/** The pieces that share some textures. */
interface Patch {
  map: Texels | null
  alphaMap: Texels | null
  cutoff: number
  pieces: Piece[]
}

/** One axis of a patch: the stretch of uv that its pieces use, and the pixels that this gets. */
interface Span {
  from: number
  length: number
  start: number
  pixels: number
  samples: number
}

function spanOf({ map, alphaMap, pieces }: Patch, axis: number, start: number, room: number): Span {
  let [from, to] = [Infinity, -Infinity]
  for (const { surface } of pieces)
    for (let i = axis; i < surface.uvs.length; i += 2) {
      from = Math.min(from, surface.uvs[i])
      to = Math.max(to, surface.uvs[i])
    }
  const { density, blocky } = (map ?? alphaMap)!
  const perUnit = density[axis] || 1
  // Whole pixels of the source, so that one that fits is copied exactly.
  from = Math.floor(from * perUnit)
  const own = Math.max(Math.ceil(to * perUnit) - from, 1)
  const pixels = own > room ? room : blocky ? own * Math.floor(room / own) : own
  const samples = clamp(Math.round(own / pixels), 1, MOST_SAMPLES)
  return { from: from / perUnit, length: own / perUnit, start, pixels, samples }
}

/** Draws a patch and its gutter, and returns whether it has holes. */
function* drawPatch({ map, alphaMap, cutoff }: Patch, [u, v]: Span[], gutter: number, to: Uint8Array): Work<boolean> {
  const linear = map?.srgb ? linearTable() : Float32Array.from({ length: 256 }, (_, byte) => byte / 255)
  const color = new Color()
  const encoded = Uint8Array.from({ length: LINEAR_STEPS + 1 }, (_, step) =>
    Math.round(color.setScalar(step / LINEAR_STEPS).convertLinearToSRGB().r * 255),
  )
  const share = 1 / (u.samples * v.samples)
  let holed = false
  for (let y = -gutter; y < v.pixels + gutter; y++) {
    for (let x = -gutter; x < u.pixels + gutter; x++) {
      let red = 0
      let green = 0
      let blue = 0
      let solid = 0
      for (let j = 0; j < v.samples; j++)
        for (let i = 0; i < u.samples; i++) {
          const s = u.from + ((x + (i + 0.5) / u.samples) / u.pixels) * u.length
          const t = v.from + ((y + (j + 0.5) / v.samples) / v.pixels) * v.length
          const at = map ? map.at(s, t) : 0
          red += map ? linear[map.data[at]] : 1
          green += map ? linear[map.data[at + 1]] : 1
          blue += map ? linear[map.data[at + 2]] : 1
          const alpha = (map ? map.data[at + 3] / 255 : 1) * (alphaMap ? alphaMap.data[alphaMap.at(s, t) + 1] / 255 : 1)
          if (alpha >= cutoff) solid++
        }
      const at = ((v.start + y) * ATLAS_SIZE + u.start + x) * 4
      to[at] = encoded[Math.round(red * share * LINEAR_STEPS)]
      to[at + 1] = encoded[Math.round(green * share * LINEAR_STEPS)]
      to[at + 2] = encoded[Math.round(blue * share * LINEAR_STEPS)]
      to[at + 3] = Math.round(solid * share * 255)
      holed ||= solid === 0
    }
    yield
  }
  return holed
}

function* listPatches(
  pieces: readonly Piece[],
  unpacked: Unpacked,
  onProblem: (problem: string) => void,
): Work<Patch[]> {
  const opened = new Map<Texture | null, Texels | null>([[null, null]])
  const open = (texture: Texture | null): Texels | null => {
    if (opened.has(texture)) return opened.get(texture)!
    try {
      opened.set(texture, new Texels(texture!, unpacked.get(texture!)))
    } catch (error) {
      opened.set(texture, null)
      const fix = "Give the model's file, or a PNG or JPEG texture that has loaded."
      onProblem(`is drawn without its texture ${show(texture!.name)}: ${messageOf(error)}. ${fix}`)
    }
    return opened.get(texture)!
  }
  const patches: Patch[] = []
  for (const piece of pieces) {
    const [map, alphaMap, cutoff] = [open(piece.map), open(piece.cutoff > 0 ? piece.alphaMap : null), piece.cutoff]
    const known = patches.find((patch) => patch.map === map && patch.alphaMap === alphaMap && patch.cutoff === cutoff)
    if (known) known.pieces.push(piece)
    else if (map || alphaMap) patches.push({ map, alphaMap, cutoff, pieces: [piece] })
    else for (let i = 0; i < piece.surface.uvs.length; i++) piece.surface.uvs[i] = WHITE_UV[i % 2]
    yield
  }
  return patches
}

/** Draws the pieces' textures side by side, each as often as it repeats, and points their uvs at the result. */
export function* mergeTextures(
  pieces: readonly Piece[],
  unpacked: Unpacked,
  onProblem: (problem: string) => void,
): Work<FigureAtlas | null> {
  const patches = yield* listPatches(pieces, unpacked, onProblem)
  if (patches.length === 0) return null
  const pixels = new Uint8Array(ATLAS_SIZE * ATLAS_SIZE * 4).fill(255)
  const columns = Math.ceil(Math.sqrt(patches.length))
  const cell = [ATLAS_SIZE / columns, (ATLAS_SIZE - STRIP) / Math.ceil(patches.length / columns)].map(Math.floor)
  const gutter = Math.min(GUTTER, Math.floor(cell[1] / 8))
  let cutout = false
  for (const [i, patch] of patches.entries()) {
    const spans = [i % columns, Math.floor(i / columns)].map((place, axis) =>
      spanOf(patch, axis, place * cell[axis] + gutter, cell[axis] - 2 * gutter),
    )
    if (yield* drawPatch(patch, spans, gutter, pixels)) cutout = true
    for (const { surface } of patch.pieces)
      for (let k = 0; k < surface.uvs.length; k++) {
        const { from, length, start, pixels: size } = spans[k % 2]
        surface.uvs[k] = (start + ((surface.uvs[k] - from) / length) * size) / ATLAS_SIZE
      }
  }
  return { size: ATLAS_SIZE, pixels, cutout }
}
