import { mix, uniform } from 'three/tsl'
import { Color, Vector2, type Node, type UniformNode } from 'three/webgpu'
import type { ColorUniform, FloatUniform, Vec2Uniform } from '../uniforms.js'

export interface CityUniforms {
  /** Where the local origin is in its ward, in metres. */
  readonly inWard: Vec2Uniform
  /** Which ward that is, within the streets' period. */
  readonly ward: Vec2Uniform
  readonly key: UniformNode<'uint', number>
  /** Metres across the ground to which the city is drawn, and to the camera's far plane. */
  readonly reach: FloatUniform
  readonly far: FloatUniform
  /** Metres from the camera at which signs and roof plant have shrunk to nothing. */
  readonly detail: FloatUniform
  /** From 0 by day to 1. */
  readonly night: FloatUniform
  /** 1 where there is no sky, so that the city brings its own night. */
  readonly alone: FloatUniform
  /** 1 where that night is also the background. */
  readonly backdrop: FloatUniform
  /** 0 under `calm`, which holds screens and beacons still. */
  readonly lively: FloatUniform
  readonly traffic: FloatUniform
  readonly haze: FloatUniform
  readonly street: ColorUniform
  readonly glow: ColorUniform
  readonly neon: readonly [ColorUniform, ColorUniform]
}

export function createCityUniforms(): CityUniforms {
  return {
    inWard: uniform(new Vector2()),
    ward: uniform(new Vector2()),
    key: uniform(0, 'uint'),
    reach: uniform(1),
    far: uniform(1),
    detail: uniform(1),
    night: uniform(1),
    alone: uniform(0),
    backdrop: uniform(0),
    lively: uniform(1),
    traffic: uniform(1),
    haze: uniform(1),
    street: uniform(new Color()),
    glow: uniform(new Color()),
    neon: [uniform(new Color()), uniform(new Color())],
  }
}

/** One of the palette's three lights, for a number from 0 to 1: the first neon, the streets' own, then the second. */
export function accentOf(city: CityUniforms, accent: Node<'float'>): Node<'vec3'> {
  return mix(mix(city.neon[0].rgb, city.street.rgb, accent.step(0.4)), city.neon[1].rgb, accent.step(0.6))
}
