import { float, mix, smoothstep, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { FRAME_PERIOD, MARKING } from './floorLayout.js'
import type { Frame } from './floorField.js'

/** What every surface's pattern may draw on. */
export interface Spot {
  frame: Frame
  /** Coordinates that stay put on the ground. */
  fixed: Node<'vec2'>
  /** Metres under a pixel. */
  blur: Node<'float'>
  /** Noise about 0: in patches of metres, in blotches, and as grit. */
  broad: Node<'vec4'>
  grain: Node<'vec4'>
  grit: Node<'vec4'>
}

const COLORS = {
  asphalt: [0.112, 0.103, 0.095],
  gutter: [0.16, 0.14, 0.12],
  paint: [0.62, 0.585, 0.5],
  kerb: [0.39, 0.365, 0.32],
  flags: [0.3, 0.25, 0.19],
  tactile: [0.38, 0.255, 0.125],
  setts: [0.26, 0.175, 0.125],
  greySetts: [0.22, 0.19, 0.16],
  gravel: [0.37, 0.275, 0.16],
  ballast: [0.17, 0.145, 0.125],
  sleeper: [0.075, 0.05, 0.035],
  steel: [0.42, 0.41, 0.42],
} as const

/** Metres. */
export const KERB_WIDTH = 0.2
const GUTTER_WIDTH = 0.32
const FLAG = [0.75, 0.5] as const
const DASH = { period: 6, length: 2.4, width: 0.12 } as const
const ZEBRA = { period: 1, length: 0.5 } as const
const TRACK = { gauge: 1.435, rail: 0.08, sleeper: 2.5, pitch: 0.6 } as const

const tint = (name: keyof typeof COLORS): Node<'vec3'> => vec3(...(COLORS[name] as readonly [number, number, number]))

/** How much of a pixel lies where a signed distance is negative. */
export function inside(distance: Node<'float'>, blur: Node<'float'>): Node<'float'> {
  return float(0.5).sub(distance.div(blur)).saturate()
}

/** How much of a pixel a line covers. It fades as it thins, and never breaks up. */
function line(offset: Node<'float'>, width: number, blur: Node<'float'>): Node<'float'> {
  return inside(offset.sub(width / 2), blur).sub(inside(offset.add(width / 2), blur))
}

/** Lines that repeat. Far off they melt into their mean. */
function stripes(along: Node<'float'>, period: number, width: number, blur: Node<'float'>): Node<'float'> {
  const offset = along.div(period).fract().sub(0.5).mul(period)
  return mix(line(offset, width, blur), width / period, smoothstep(period * 0.3, period * 0.8, blur))
}

const marked = ({ marking }: Frame, kind: number): Node<'float'> => marking.equal(kind).select(float(1), float(0))

/** Stones in a running bond: each one's own tone about 0 (x), and how much of a pixel is joint (y). */
function bond(
  place: Node<'vec2'>,
  [length, width]: readonly [number, number],
  joint: number,
  blur: Node<'float'>,
): Node<'vec2'> {
  const row = place.y.div(width).floor().toVar()
  const along = place.x.add(row.mul(length / 2)).toVar()
  const stone = vec2(
    along
      .div(length)
      .floor()
      .mod(Math.round(FRAME_PERIOD / length)),
    row.mod(64),
  )
  const mixed = stone.mul(vec2(0.1031, 0.2973)).add(0.37).fract().toVar()
  const tone = mixed.x.mul(mixed.y.add(3.33)).mul(mixed.x.add(mixed.y).add(33.33)).fract().sub(0.5)
  const joints = stripes(along.add(length / 2), length, joint, blur).max(
    stripes(place.y.add(width / 2), width, joint, blur),
  )
  return vec2(tone.mul(smoothstep(width * 0.4, width * 1.5, blur).oneMinus()), joints).toVar()
}

const laid = (color: Node<'vec3'>, stones: Node<'vec2'>, variety: number): Node<'vec3'> =>
  color.mul(stones.x.mul(variety).add(1)).mul(stones.y.mul(-0.42).add(1))

export function carriageway(
  { frame, blur, broad, grain, grit }: Spot,
  road: Node<'float'>,
  crossing: Node<'float'>,
): Node<'vec3'> {
  const { place } = frame
  const asphalt = tint('asphalt').mul(broad.x.mul(0.4).add(grain.x.mul(0.2)).add(grit.y.mul(0.35)).add(1))
  const gutter = laid(tint('gutter'), bond(vec2(place.x, road), [0.25, GUTTER_WIDTH / 2], 0.015, blur), 0.35)
  const dashes = line(place.y, DASH.width, blur)
    .mul(stripes(place.x, DASH.period, DASH.length, blur))
    .mul(marked(frame, MARKING.dashes))
    .mul(crossing.step(1.5))
  const zebra = stripes(place.x, ZEBRA.period, ZEBRA.length, blur)
    .mul(inside(crossing, blur))
    .mul(marked(frame, MARKING.zebra))
  const wear = grain.y.add(grit.x).mul(0.5).add(0.85).saturate()
  return mix(
    mix(asphalt, tint('paint'), dashes.max(zebra).mul(wear)),
    gutter,
    inside(road.add(GUTTER_WIDTH).negate(), blur),
  )
}

export function kerbstone({ frame, blur, grain }: Spot): Node<'vec3'> {
  return tint('kerb')
    .mul(stripes(frame.place.x, 1, 0.015, blur).mul(-0.45).add(1))
    .mul(grain.x.mul(0.25).add(1))
}

/** @param tactile 1 on the studded slabs at a crossing. */
export function flagstones({ frame, blur, broad, grain }: Spot, tactile: Node<'float'>): Node<'vec3'> {
  const color = mix(tint('flags'), tint('tactile'), tactile).mul(broad.y.mul(0.22).add(grain.x.mul(0.16)).add(1))
  return laid(color, bond(frame.place, FLAG, 0.018, blur), 0.28)
}

/** Small stones laid on the diagonal, in panels between bands of pale flags. */
export function setts({ fixed, blur, broad, grain }: Spot): Node<'vec3'> {
  const turned = vec2(fixed.x.add(fixed.y), fixed.x.sub(fixed.y))
    .mul(0.75)
    .mod(FRAME_PERIOD * 4)
    .toVar()
  const stones = bond(turned, [0.3, 0.1875], 0.02, blur)
  const color = mix(tint('setts'), tint('greySetts'), stones.x.mul(0.9).add(broad.y).add(0.4).saturate())
  const bands = stripes(turned.x, 6, 0.3, blur).max(stripes(turned.y, 6, 0.3, blur))
  return mix(laid(color, stones, 0.3), tint('flags').mul(1.1), bands).mul(grain.x.mul(0.2).add(1))
}

export function gravel({ broad, grain, grit }: Spot): Node<'vec3'> {
  return tint('gravel').mul(broad.x.mul(0.25).add(grain.y.mul(0.2)).add(grit.y.mul(0.45)).add(1))
}

export function railway({ frame, blur, grain, grit }: Spot): Node<'vec3'> {
  const { place } = frame
  const track = marked(frame, MARKING.track)
  const ballast = tint('ballast').mul(grain.x.mul(0.4).add(grit.y).add(1))
  const sleepers = stripes(place.x, TRACK.pitch, 0.24, blur).mul(line(place.y, TRACK.sleeper, blur))
  const rails = line(place.y.abs().sub(TRACK.gauge / 2), TRACK.rail, blur)
  return mix(mix(ballast, tint('sleeper'), sleepers.mul(track)), tint('steel'), rails.mul(track))
}
