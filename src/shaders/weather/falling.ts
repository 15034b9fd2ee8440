import {
  attribute,
  float,
  Fn,
  instanceIndex,
  mix,
  positionGeometry,
  smoothstep,
  uint,
  uniform,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import { Vector3, type Node } from 'three/webgpu'
import { fractions, scramble } from '../hash.js'
import { handOver } from '../interpolated.js'
import { pixelSizeAt } from '../pixel.js'
import { OverlayMaterial } from '../overlay.js'
import type { FloatUniform, Vec3Uniform, WorldUniforms } from '../uniforms.js'
import { oscillate } from '../wind.js'
import { inTheOpen, type ShelterUniforms } from './shelter.js'

/** Particles in one instance. */
export const PARTICLE_BATCH = 64

/** Metres. Particles fill a small cube round the camera thickly, and one of this size thinly. Each wraps. */
export const FALL_PERIOD = 36
const NEAR_CUBE = FALL_PERIOD / 3

/** Particles move at whole multiples of one shared travel, so that all wrap together. This is the middle one. */
export const FALL_GEAR = 5

export interface FallUniforms {
  /** Metres a second. */
  readonly velocity: Vec3Uniform
  /** How far they have come, over `FALL_GEAR`, and the local origin; both modulo `FALL_PERIOD`. */
  readonly travel: Vec3Uniform
  readonly anchor: Vec3Uniform
  /** How many are falling. The last fades in. */
  readonly count: FloatUniform
}

export function createFallUniforms(): FallUniforms {
  return {
    velocity: uniform(new Vector3()),
    travel: uniform(new Vector3()),
    anchor: uniform(new Vector3()),
    count: uniform(0),
  }
}

/** Seconds of its fall that a drop's streak shows, and metres across a drop and a flake. */
const SHUTTER = 0.028
const DROP_WIDTH = 0.0026
const FLAKE_WIDTH = 0.028
const FLAKE_WANDER = 0.22

/** The light that a drop or a flake passes on: the sky's. */
export function skyLight(world: WorldUniforms): Node<'vec3'> {
  return world.horizonColor.rgb.mul(world.flash.mul(0.3).add(1)).add(0.02)
}

/** Rain or snow round the camera. Particles keep no state: each is placed from its number and the shared travel. */
export function createFallMaterial(
  world: WorldUniforms,
  fall: FallUniforms,
  shelters: ShelterUniforms,
  kind: 'rain' | 'snow',
): OverlayMaterial {
  const material = new OverlayMaterial(`Backlot ${kind}`)
  const sprite = handOver('cornerAndOpacity')

  material.positionNode = Fn(() => {
    const index = instanceIndex.mul(uint(PARTICLE_BATCH)).add(attribute('lane', 'float').toUint()).toVar()
    const seed = scramble(index.add(uint(kind === 'rain' ? 1 : 0x5bd1e995)))
    const traits = fractions(scramble(seed))
    const home = fractions(seed).xyz.add(traits.xyz.div(256))
    const cube = mix(NEAR_CUBE, FALL_PERIOD, traits.w.step(0.5)).toVar()
    const gear = traits.x
      .mul(3)
      .floor()
      .add(FALL_GEAR - 1)
    const offset = home
      .mul(cube)
      .add(fall.travel.mul(gear))
      .sub(fall.anchor)
      .sub(world.eye)
      .mod(cube)
      .sub(cube.mul(0.5))
      .toVar()
    const wander = vec3(oscillate(world, 0.31, traits.y), 0, oscillate(world, 0.23, traits.z)).mul(
      kind === 'snow' ? FLAKE_WANDER : 0,
    )
    const middle = world.eye.add(offset).add(wander).toVar()

    const distance = offset.length().toVar()
    const width = traits.y
      .mul(0.8)
      .add(0.6)
      .mul(kind === 'rain' ? DROP_WIDTH : FLAKE_WIDTH)
      .mul(cube.div(NEAR_CUBE).sqrt())
      .toVar()
    // Nothing is drawn thinner than a pixel, which would flicker. It is made fainter instead.
    const drawn = width.max(pixelSizeAt(world, distance).mul(1.4)).toVar()
    const across = fall.velocity.cross(offset).add(1e-5).normalize().toVar()
    const along = kind === 'rain' ? fall.velocity.mul(SHUTTER) : offset.cross(across).normalize().mul(drawn)
    const [head, tail] = [middle.add(along.mul(0.5)), middle.sub(along.mul(0.5))]

    const present = fall.count
      .sub(index.toFloat())
      .saturate()
      .mul(inTheOpen(shelters, head))
      .mul(kind === 'rain' ? inTheOpen(shelters, tail) : float(1))
      .toVar()
    const inRange = smoothstep(0.35, 0.5, distance.div(cube))
      .oneMinus()
      .mul(smoothstep(0.5, 1.8, distance))
    const opacity = present.mul(inRange).mul(width.div(drawn).sqrt()).toVar()
    sprite.vertex.assign(vec4(positionGeometry.xy, opacity, 0))
    return middle.add(
      across.mul(drawn).mul(positionGeometry.x).add(along.mul(positionGeometry.y)).mul(opacity.sign().mul(0.5)),
    )
  })()

  const corner = vec2(sprite.pixel.xy)
  const shape = kind === 'rain' ? corner.y.pow2().oneMinus().mul(0.36) : smoothstep(0.35, 1, corner.length()).oneMinus()
  material.colorNode = vec4(skyLight(world).mul(kind === 'rain' ? 1.7 : 2), shape.mul(sprite.pixel.z).saturate())
  return material
}
