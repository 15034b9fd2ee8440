import { float, mix, smoothstep, uint, vec2, vec3, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { fractions, scramble } from '../hash.js'
import { noiseAt, patternUV } from '../noise.js'
import { gustSheen, remoteness, turfColor, turfPattern } from '../turf.js'
import type { WorldUniforms } from '../uniforms.js'
import { gustAt, oscillate } from '../wind.js'
import { paletteOf, type BladeContext } from './context.js'
import { BLADES_PER_CLUMP } from './layout.js'
import type { Placement } from './place.js'
import { pressAt } from './trample.js'

/** All that a blade's vertices need. On WebGPU it is worked out once for each blade, and stored. */
export interface Pose {
  /** In local space. */
  root: Node<'vec3'>
  /** Metres along the blade. */
  length: Node<'float'>
  /** The way the tip points (x, z), scaled by its angle from upright in radians. */
  bend: Node<'vec2'>
  /** The same a frame ago, where motion vectors are wanted. */
  bendBefore: Node<'vec2'>
  /** Radians about Y. */
  facing: Node<'float'>
  width: Node<'float'>
  color: Node<'vec3'>
  /** From 0 standing to 1 trodden flat. */
  press: Node<'float'>
  gradient: Node<'vec2'>
  /** From 0 at the camera to 1 where the field ends. */
  remote: Node<'float'>
}

/** Radians that a gale bends a tip: steadily, and further in a gust. */
const WIND_BEND = { steady: 0.3, gust: 1.25 } as const
const FLUTTER = { radians: 0.13, hertz: [1.15, 2.35] } as const
/** Radians. A trodden blade's tip is just short of the ground. */
const TRODDEN_BEND = 1.48
const TRODDEN_LENGTH = 0.8
const TRODDEN_WIDTH = 1.35
/** What shows of a blade above full snow. */
const BURIED_LENGTH = 0.6
const MAX_BEND = 2.1

export function packPose(pose: Pose): Node<'vec4'>[] {
  return [
    vec4(pose.root, pose.length),
    vec4(pose.bend, pose.facing, pose.width),
    vec4(pose.color, pose.press),
    vec4(pose.gradient, pose.bendBefore),
  ]
}

export function unpackPose({ world, blades }: BladeContext, [a, b, c, d]: Node<'vec4'>[]): Pose {
  return {
    root: a.xyz,
    length: a.w,
    bend: b.xy,
    facing: b.z,
    width: b.w,
    color: c.xyz,
    press: c.w,
    gradient: d.xy,
    bendBefore: d.zw,
    remote: remoteness(a.xyz.distance(world.eye), blades.dissolve.y).toVar(),
  }
}

function heading(radians: Node<'float'>): Node<'vec2'> {
  return vec2(radians.cos(), radians.sin())
}

/** Gives a placed blade its own size, lean and colour, and bends it to the wind and to whatever has trodden on it. */
export function poseBlade({ world, blades, trample, moving }: BladeContext, placed: Placement, isFlower = false): Pose {
  const { root, clumpSeed, member } = placed
  const clump = fractions(scramble(clumpSeed.add(uint(1))))
  const own = fractions(scramble(clumpSeed.add(member.toUint()).add(uint(2))))
  const pattern = turfPattern(world, root.xz)
  // Tussocks about a metre across share their height, lean and hue.
  const tussock = noiseAt(world, patternUV(world, root.xz, 16))
    .sub(0.5)
    .toVar()
  const remote = remoteness(placed.distance, blades.dissolve.y).toVar()

  const vigour = tussock.y.mul(1.7).add(clump.x.sub(0.5).mul(0.55)).add(0.5).saturate()
  const height = mix(blades.height.x, blades.height.y, vigour).toVar()
  const facing = member
    .add(own.x.mul(0.8))
    .div(BLADES_PER_CLUMP)
    .add(clump.y)
    .mul(Math.PI * 2)
    .toVar()
  const splay = heading(facing).mul(own.y.pow2().mul(1.3).add(0.35))
  const rest = splay
    .add(tussock.xz.mul(1.6))
    .mul(blades.lean)
    .mul(isFlower ? 0.3 : 1)

  const pressed = pressAt(trample, root.xz)
  const lying = pressed.xy.add(heading(facing).mul(0.25)).normalize().mul(TRODDEN_BEND)
  const stiffness = isFlower ? float(0.55) : mix(1, 0.6, blades.ears)
  const bendIn = (wind: WorldUniforms, gust: Node<'float'>): Node<'vec2'> => {
    const push = gust.mul(WIND_BEND.gust).add(WIND_BEND.steady).mul(own.z.mul(0.5).add(0.75))
    const flutter = vec2(oscillate(wind, FLUTTER.hertz[0], own.w), oscillate(wind, FLUTTER.hertz[1], own.x).mul(0.6))
    const sway = wind.windDirection.mul(push).add(flutter.mul(gust.add(0.6)).mul(FLUTTER.radians))
    const bent = mix(rest.add(sway.mul(wind.windStrength).mul(stiffness)), lying, pressed.z).toVar()
    return bent.mul(float(MAX_BEND).div(bent.length().max(MAX_BEND))).toVar()
  }
  const gust = gustAt(world, root.xz).toVar()
  const bend = bendIn(world, gust)
  const earlier = { ...world, ...world.before }

  // Differences between neighbours even out with distance, where they would only sparkle.
  const variety = remote.mul(0.85).oneMinus()
  const drier = tussock.x
    .mul(0.35)
    .add(clump.z.sub(0.5).mul(0.2))
    .add(smoothstep(0.93, 1, own.w).mul(0.35))
  const yellower = tussock.z.mul(1.2).add(clump.w.sub(0.5).mul(0.5))
  const turf = turfColor(paletteOf(blades), pattern.add(vec2(drier, yellower).mul(variety)).saturate())
  const shade = own.z
    .sub(0.5)
    .mul(0.45)
    .mul(variety)
    .add(gustSheen(world, gust.mul(pressed.z.oneMinus())))

  const kind = tussock.w.add(clump.z.mul(0.3)).add(pattern.x).toVar()
  const [common, second, rare] = blades.flowerColors.map((color) => color.rgb)
  const petals = mix(mix(common, second, kind.step(0.66)), rare, kind.step(0.88))

  const stature = isFlower ? blades.height.y.mul(own.z.mul(0.3).add(0.9)) : height.mul(own.z.mul(0.3).add(0.85))
  const breadth = blades.width.mul(own.x.mul(0.5).add(0.75))
  return {
    root,
    facing,
    remote,
    gradient: placed.gradient,
    press: pressed.z,
    length: stature
      .mul(placed.presence)
      .mul(mix(1, BURIED_LENGTH, world.snowCover.pow2()))
      .mul(mix(1, TRODDEN_LENGTH, pressed.z))
      .toVar(),
    bend,
    bendBefore: moving ? bendIn(earlier, gustAt(earlier, root.xz)) : bend,
    width: (isFlower
      ? own.x.mul(0.5).add(0.75).mul(placed.presence)
      : breadth.mul(placed.widening.max(mix(1, TRODDEN_WIDTH, pressed.z)))
    ).toVar(),
    color: vec3(isFlower ? petals : turf.mul(shade)).toVar(),
  }
}
