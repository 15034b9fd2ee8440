import { Triangle, Vector3 } from 'three/webgpu'
import { clamp } from '../../base/math.js'
import type { Work } from '../../base/work.js'
import { WHITE_UV } from './atlas.js'
import type { Likeness } from './likeness.js'
import type { Palettes } from './model.js'
import { gather, smoothNormals, type Surface } from './tier.js'

/** In heights: a pixel of the original that lies further than this before or behind is of some other limb. */
const SAME_LIMB = 0.045
/** The weight that such a pixel still has. */
const STRAY = 0.05
/** How readily a triangle gives up its commonest slot for one that the figure as a whole is short of. */
const FAIRNESS = 0.7
/** Triangles share a vertex if no channel of their colours, roughly as the eye sees them, differs by more than this. */
const SAME_COLOR = 0.1
/** Nor if they meet at a cosine below this. Smoothed right round, a limb of three sides would turn dark. */
const CREASE = 0.2
/** How far a colour is scaled, in each of two steps, to bring the figure's mean to the original's. */
const GAIN = { least: 0.2, most: 1.35 } as const
/** The share of a figure from which a slot must keep a triangle. White soles can give a fifth of a dark figure's light. */
const NOTABLE = 0.003
const PALETTES_COMPARED = 32

/** What the original shows where each triangle of a simpler mesh is. A tally is red, green, blue and pixels. */
interface Survey {
  /** A tally for each slot of each triangle. */
  under: Float32Array
  /** A tally for each slot, over the whole original. */
  whole: Float32Array
  pixels: Float32Array
}

const areaOf = (tallies: Float32Array): number =>
  tallies.reduce((sum, value, i) => (i % 4 === 3 ? sum + value : sum), 0)

function survey(low: Surface, likeness: Likeness, slots: number): Survey {
  const { surface, coat, solid } = likeness
  const pixels = new Float32Array(low.indices.length / 3)
  const [under, whole] = [new Float32Array(pixels.length * slots * 4), new Float32Array(slots * 4)]
  const count = (tallies: Float32Array, at: number, triangle: number, weight: number): void => {
    for (let k = 0; k < 3; k++) tallies[at * 4 + k] += coat[triangle * 4 + k] * weight
    tallies[at * 4 + 3] += weight
  }
  likeness.compare(low, false, ({ seen, depths }, original) => {
    for (let i = 0; i < seen.length; i++) {
      if (seen[i] > 0) pixels[seen[i] - 1]++
      if (original.seen[i] === 0) continue
      const triangle = solid[original.seen[i] - 1]
      const slot = surface.paint[surface.indices[triangle * 3] * 2]
      count(whole, slot, triangle, 1)
      const weight = Math.abs(depths[i] - original.depths[i]) < SAME_LIMB ? 1 : STRAY
      if (seen[i] > 0) count(under, (seen[i] - 1) * slots + slot, triangle, weight)
    }
  })
  return { under, whole, pixels }
}

/** Each triangle's slot, and its colour. The surest choose first, and the rest make up what a slot is short of. */
function choose(low: Surface, { under, pixels }: Survey, palettes: Palettes) {
  const { slots } = palettes
  const votesOf = (triangle: number, slot: number): number => under[(triangle * slots + slot) * 4 + 3]
  const shares = Array.from(pixels, (_, triangle) => {
    let total = 0
    let most = 0
    for (let slot = 0; slot < slots; slot++) {
      total += votesOf(triangle, slot)
      most = Math.max(most, votesOf(triangle, slot))
    }
    return { triangle, total, sureness: total && most / total }
  })
  const owed = new Float32Array(slots)
  const [chosen, colors] = [new Uint8Array(pixels.length), new Float32Array(pixels.length * 3)]
  for (const { triangle, total } of shares.toSorted((a, b) => b.sureness - a.sureness)) {
    const corner = low.indices[triangle * 3]
    let [best, most] = [low.paint[corner * 2], -Infinity]
    for (let slot = 0; slot < slots; slot++) {
      const share = votesOf(triangle, slot) / total
      if (!(share > 0)) continue
      const claim = share * (1 + FAIRNESS * clamp(owed[slot] / pixels[triangle], -1.5, 4))
      if (claim > most) [best, most] = [slot, claim]
      owed[slot] += share * pixels[triangle]
    }
    owed[best] -= pixels[triangle]
    chosen[triangle] = best
    for (let k = 0; k < 3; k++)
      colors[triangle * 3 + k] =
        total > 0
          ? under[(triangle * slots + best) * 4 + k] / votesOf(triangle, best)
          : low.colors[corner * 3 + k] ** 2 / palettes.colors[best * 4 + k]
  }
  return { chosen, colors }
}

/** Gives each slot that covers too little to be brightened the triangles that lie most on it, from slots that can spare them. */
function restoreSlots(
  { chosen, colors }: ReturnType<typeof choose>,
  { under, whole, pixels }: Survey,
  slots: number,
): void {
  const area = pixels.reduce((sum, count) => sum + count)
  const scale = area / areaOf(whole)
  const spare = Float32Array.from({ length: slots }, (_, slot) => (-whole[slot * 4 + 3] * scale) / GAIN.most)
  pixels.forEach((count, triangle) => (spare[chosen[triangle]] += count))
  for (let slot = 0; slot < slots; slot++) {
    if (spare[slot] >= 0 || whole[slot * 4 + 3] * scale < NOTABLE * area) continue
    const tallyOf = (triangle: number): number => (triangle * slots + slot) * 4
    const shareOf = (triangle: number): number => under[tallyOf(triangle) + 3] / pixels[triangle]
    const near = [...pixels.keys()].filter((triangle) => chosen[triangle] !== slot && shareOf(triangle) > 0)
    for (const triangle of near.toSorted((a, b) => shareOf(b) - shareOf(a))) {
      if (spare[slot] >= 0) break
      if (spare[chosen[triangle]] < pixels[triangle]) continue
      spare[chosen[triangle]] -= pixels[triangle]
      spare[slot] += pixels[triangle]
      chosen[triangle] = slot
      for (let k = 0; k < 3; k++) colors[triangle * 3 + k] = under[tallyOf(triangle) + k] / under[tallyOf(triangle) + 3]
    }
  }
}

/**
 * What each slot's red, green and blue must be scaled by for a mesh's mean colour to be the original's. A slot that
 * covers too little is brightened, which holds in any palette. What is left over is spread over all slots.
 */
function gainsOf(painted: Surface, { whole, pixels }: Survey, { colors, slots }: Palettes): number[][] {
  const own = new Float32Array(slots * 4)
  painted.indices.forEach((vertex, corner) => {
    const [at, weight] = [painted.paint[vertex * 2] * 4, pixels[Math.floor(corner / 3)] / 3]
    for (let k = 0; k < 4; k++) own[at + k] += (k < 3 ? painted.colors[vertex * 3 + k] : 1) * weight
  })
  const gainOf = (wanted: number, got: number): number => clamp(wanted / got, GAIN.least, GAIN.most) || 1
  const scale = areaOf(own) / areaOf(whole)
  const gains = Array.from({ length: slots }, (_, slot) => gainOf(whole[slot * 4 + 1] * scale, own[slot * 4 + 1]))
  const spread = [0, 1, 2].map((k) => {
    let [wanted, got] = [0, 0]
    for (let i = 0; i < PALETTES_COMPARED * slots; i++) {
      wanted += whole[(i % slots) * 4 + k] * scale * colors[i * 4 + k]
      got += own[(i % slots) * 4 + k] * gains[i % slots] * colors[i * 4 + k]
    }
    return gainOf(wanted, got)
  })
  return gains.map((gain) => spread.map((more) => gain * more))
}

function facingsOf({ indices, positions }: Surface): Vector3[] {
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()]
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    a.fromArray(positions, indices[i * 3] * 3)
    b.fromArray(positions, indices[i * 3 + 1] * 3)
    return Triangle.getNormal(a, b, c.fromArray(positions, indices[i * 3 + 2] * 3), new Vector3())
  })
}

/**
 * Paints a simplified mesh with what the original shows in its place, texture and all. `low.colors` holds the root of
 * each vertex's colour in the first palette, for the triangles that no view sees.
 */
export function* repaint(low: Surface, likeness: Likeness, palettes: Palettes): Work<Surface> {
  const found = survey(low, likeness, palettes.slots)
  yield
  const { chosen, colors } = choose(low, found, palettes)
  restoreSlots({ chosen, colors }, found, palettes.slots)
  const facings = facingsOf(low)
  const alike = (a: number, b: number): boolean =>
    chosen[a] === chosen[b] &&
    facings[a].dot(facings[b]) > CREASE &&
    [0, 1, 2].every((k) => Math.abs(Math.sqrt(colors[a * 3 + k]) - Math.sqrt(colors[b * 3 + k])) < SAME_COLOR)
  const groups: { source: number; triangles: number[] }[] = []
  const groupsAt = Array.from({ length: low.vertexCount }, (): number[] => [])
  const indices = low.indices.map((source, corner) => {
    const triangle = Math.floor(corner / 3)
    let group = groupsAt[source].find((other) => alike(groups[other].triangles[0], triangle))
    if (group === undefined) groupsAt[source].push((group = groups.push({ source, triangles: [] }) - 1))
    groups[group].triangles.push(triangle)
    return group
  })
  const painted = gather(
    low,
    groups.map(({ source }) => source),
    indices,
  )
  groups.forEach(({ triangles }, vertex) => {
    const mean = (value: (triangle: number) => number): number =>
      triangles.reduce((sum, triangle) => sum + value(triangle) * (found.pixels[triangle] + 1), 0)
    const total = mean(() => 1)
    for (let k = 0; k < 3; k++) painted.colors[vertex * 3 + k] = mean((triangle) => colors[triangle * 3 + k]) / total
    painted.paint[vertex * 2] = chosen[triangles[0]]
    painted.uvs.set(WHITE_UV, vertex * 2)
  })
  smoothNormals(painted, indices)
  const gains = gainsOf(painted, found, palettes)
  for (let vertex = 0; vertex < painted.vertexCount; vertex++) {
    const color = gains[painted.paint[vertex * 2]].map((gain, k) => painted.colors[vertex * 3 + k] * gain)
    const shade = (painted.paint[vertex * 2 + 1] = Math.max(...color))
    painted.colors.set(
      color.map((value) => value / shade || 0),
      vertex * 3,
    )
  }
  return painted
}
