import { Triangle } from 'three/webgpu'
import type { Work } from '../../base/work.js'
import { isWithin, type Joint } from '../../rig/joint.js'
import type { Rig } from '../../rig/rig.js'
import { coatOf } from './coat.js'
import type { FigureAtlas } from './model.js'
import { OWN_SLOTS } from './palettes.js'
import { gather, INFLUENCES, type Surface } from './tier.js'

/** `bare` is the head and the hands. */
type Region = 'bare' | 'top' | 'bottom' | 'feet'

/** A flat colour is skin or hair if this share of it is on the head and the hands. */
const BARE_SHARE = 0.12
/** A hue in a texture is skin or hair if it covers this share of the head and the hands. */
const COMMON = 0.04
/** The width of one hue, in a channel's share of the colour. */
const HUE_STEP = 0.05
const TRIANGLES_A_STEP = 512

function regionOf(joint: Joint, { bones, neck }: Rig): Region {
  const under = (...tops: (Joint | undefined)[]): boolean => tops.some((top) => top && isWithin(joint, top))
  if (under(bones.head, bones.leftHand, bones.rightHand) || neck.includes(joint)) return 'bare'
  if (under(bones.leftFoot, bones.rightFoot)) return 'feet'
  const legs = under(bones.leftUpperLeg, bones.rightUpperLeg, bones.leftLowerLeg, bones.rightLowerLeg)
  return legs || joint === bones.hips ? 'bottom' : 'top'
}

interface Patch {
  region: Region
  area: number
  /** Equal for equal colours. */
  color: number
  hue: readonly [red: number, green: number]
}

function* patchesOf(surface: Surface, atlas: FigureAtlas | null, regions: readonly Region[]): Work<Patch[]> {
  const { indices, positions, bones } = surface
  const coat = yield* coatOf(surface, atlas)
  const corners = new Triangle()
  const patches: Patch[] = []
  for (let i = 0; i < indices.length / 3; i++) {
    corners.a.fromArray(positions, indices[i * 3] * 3)
    corners.b.fromArray(positions, indices[i * 3 + 1] * 3)
    corners.c.fromArray(positions, indices[i * 3 + 2] * 3)
    const [red, green, blue] = [coat[i * 4], coat[i * 4 + 1], coat[i * 4 + 2]]
    const step = (red + green + blue || 1) * HUE_STEP
    patches.push({
      region: regions[bones[indices[i * 3] * INFLUENCES]],
      area: corners.getArea(),
      color: (Math.round(red * 1000) * 1001 + Math.round(green * 1000)) * 1001 + Math.round(blue * 1000),
      hue: [Math.round(red / step), Math.round(green / step)],
    })
    if (i % TRIANGLES_A_STEP === 0) yield
  }
  return patches
}

/** A colour that many triangles share is one garment, or is none. */
function slotsByColor(patches: readonly Patch[]): Map<number, number> {
  const areas = new Map<number, Record<Region, number>>()
  for (const { color, region, area } of patches) {
    if (!areas.has(color)) areas.set(color, { bare: 0, top: 0, bottom: 0, feet: 0 })
    areas.get(color)![region] += area
  }
  const slotOf = ({ bare, top, bottom, feet }: Record<Region, number>): number => {
    if (bare > BARE_SHARE * (bare + top + bottom) || feet > (top + bottom) / 2) return OWN_SLOTS.own
    return top > bottom ? OWN_SLOTS.top : OWN_SLOTS.bottom
  }
  return new Map([...areas].map(([color, shares]) => [color, slotOf(shares)]))
}

/** In a texture, clothes are whatever is off the head, hands and feet, and far in hue from the head and hands. */
function slotsByHue(patches: readonly Patch[]): (patch: Patch) => number {
  const keyOf = (red: number, green: number): number => red * 64 + green
  const areas = new Map<number, number>()
  let total = 0
  for (const { hue, area } of patches.filter(({ region }) => region === 'bare')) {
    total += area
    for (let i = 0; i < 9; i++) {
      const key = keyOf(hue[0] + (i % 3) - 1, hue[1] + Math.floor(i / 3) - 1)
      areas.set(key, (areas.get(key) ?? 0) + area)
    }
  }
  return ({ region, hue }) =>
    region === 'bare' || region === 'feet' || (areas.get(keyOf(...hue)) ?? 0) > COMMON * total
      ? OWN_SLOTS.own
      : OWN_SLOTS.top
}

/** Gives each triangle of a model its slot of `tintPalettes`, so that its clothes take a tint and its skin does not. */
export function* findClothes(
  surface: Surface,
  atlas: FigureAtlas | null,
  rig: Rig,
  joints: readonly Joint[],
): Work<Surface> {
  const regions = joints.map((joint) => regionOf(joint, rig))
  const patches = yield* patchesOf(surface, atlas, regions)
  const byColor = slotsByColor(patches)
  const flat = !atlas && byColor.size < Math.sqrt(patches.length) + 8
  yield
  const slots = patches.map(flat ? ({ color }) => byColor.get(color)! : slotsByHue(patches))
  const slotCount = Object.keys(OWN_SLOTS).length
  const places = new Int32Array(surface.vertexCount * slotCount).fill(-1)
  const keys: number[] = []
  const indices = surface.indices.map((vertex, corner) => {
    const key = vertex * slotCount + slots[Math.floor(corner / 3)]
    return places[key] < 0 ? (places[key] = keys.push(key) - 1) : places[key]
  })
  yield
  const dressed = gather(
    surface,
    keys.map((key) => Math.floor(key / slotCount)),
    indices,
  )
  keys.forEach((key, vertex) => (dressed.paint[vertex * 2] = key % slotCount))
  return dressed
}
