import { Color, Vector3 } from 'three/webgpu'
import { CastLoader } from '../../src/systems/figures/models/castLoader.js'
import { Raster } from '../../src/systems/figures/models/raster.js'
import { skinned } from '../../src/systems/figures/models/tier.js'

export async function bakeCast(cast, options = {}) {
  const errors = []
  const onError = (error) => errors.push(error.message)
  const loader = new CastLoader({ owner: '<Crowd>', cast, seed: 1, onError, ...options })
  return { models: await loader.models, errors, extraClips: loader.extraClips }
}

export const clipOf = ({ motion }, name) => motion.clips.find((clip) => clip.name === name)

export const frameAt = (model, name, share) => Math.round(share * (clipOf(model, name).frameCount - 1))

/** A tier's positions in one frame of a clip. */
export function posed(model, name, frame, tier = 0) {
  const { matrices, boneCount } = model.motion
  return skinned(model.tiers[tier], matrices, (clipOf(model, name).firstFrame + frame) * boneCount * 12)
}

export const pointsOf = (values) =>
  Array.from({ length: values.length / 3 }, (_, i) => new Vector3().fromArray(values, i * 3))

export function heightsOf(positions) {
  let [low, high] = [Infinity, -Infinity]
  for (let at = 1; at < positions.length; at += 3) {
    low = Math.min(low, positions[at])
    high = Math.max(high, positions[at])
  }
  return { low, high }
}

/** The linear colour in the middle of a triangle, and the atlas's alpha there. */
export function colourOf({ tiers, atlas, palettes }, triangle, tier = 0, palette = 0) {
  const { indices, colors, paint, uvs } = tiers[tier]
  const mean = (value) => [0, 1, 2].reduce((sum, k) => sum + value(indices[triangle * 3 + k]) / 3, 0)
  const tint = (vertex, k) => palettes.colors[(palette * palettes.slots + paint[vertex * 2]) * 4 + k]
  const rgb = [0, 1, 2].map((k) => mean((vertex) => colors[vertex * 3 + k] * paint[vertex * 2 + 1] * tint(vertex, k)))
  if (!atlas) return [...rgb, 1]
  const [x, y] = [0, 1].map((k) => Math.floor(mean((vertex) => uvs[vertex * 2 + k]) * atlas.size))
  const texel = Array.from(atlas.pixels.subarray((y * atlas.size + x) * 4).subarray(0, 4), (byte) => byte / 255)
  const linear = new Color().fromArray(texel).convertSRGBToLinear().toArray()
  return [...linear.map((value, k) => value * rgb[k]), texel[3]]
}

/** None is a view that the tiers were fitted in. */
const VIEWS = [
  ['walk', 0.1, 0],
  ['walk', 0.4, 1.6],
  ['walk', 0.62, 2.5],
  ['walk', 0.9, 3.6],
  ['idle', 0.5, 5.4],
  ['talk', 0.3, 4.5],
]

/** A tier's height, the area of its silhouette and its mean brightness, over some poses. */
export function looksOf(model, tier, palette = 0) {
  const sums = { height: 0, area: 0, brightness: 0 }
  const known = []
  for (const [name, share, round] of VIEWS) {
    const positions = posed(model, name, frameAt(model, name, share), tier)
    const { seen, covered } = new Raster(90).draw(positions, model.tiers[tier].indices, { round, above: 0.12 })
    sums.height += heightsOf(positions).high
    sums.area += covered
    for (const id of seen.filter(Boolean)) {
      const [red, green, blue] = (known[id] ??= colourOf(model, id - 1, tier, palette))
      sums.brightness += 0.21 * red + 0.72 * green + 0.07 * blue
    }
  }
  return { ...sums, brightness: sums.brightness / sums.area }
}

/** How fast the vertices that touch the ground go back in a gait, as a share of the speed that it states. */
export function treadOf(model, name) {
  const { frameCount, distance } = clipOf(model, name)
  const steps = []
  for (let frame = 1; frame < frameCount; frame++) {
    const [from, to] = [frame - 1, frame].map((i) => posed(model, name, i))
    let lowest = 1
    for (let at = 1; at < to.length; at += 3) if (from[at] + to[at] < from[lowest] + to[lowest]) lowest = at
    if (from[lowest] + to[lowest] < 0.02) steps.push(to[lowest + 1] - from[lowest + 1])
  }
  return steps.toSorted((a, b) => a - b)[steps.length >> 1] / (distance / (frameCount - 1))
}
