import { renderGroup, uniform } from 'three/tsl'
import { Color, Matrix4, Vector2, Vector3, type Texture, type UniformNode } from 'three/webgpu'
import { createLampUniforms, type LampUniforms } from './lampLight.js'
import { createIndoors, type Indoors } from './local/indoors.js'
import { createLocalUniforms, type LocalUniforms } from './local/uniforms.js'

/** Seconds after which `time` starts again. A motion with a whole number of cycles in it never jumps. */
export const TIME_PERIOD = 3600

/** Metres after which patterns on the ground repeat. Every pattern's scale must divide it. */
export const PATTERN_PERIOD = 4096

export type FloatUniform = UniformNode<'float', number>
export type Vec2Uniform = UniformNode<'vec2', Vector2>
export type Vec3Uniform = UniformNode<'vec3', Vector3>
export type Mat4Uniform = UniformNode<'mat4', Matrix4>
export type ColorUniform = UniformNode<'color', Color>

/** What every shader of a world shares. Local space is world space less `origin`, which stays near the camera. */
export interface WorldUniforms {
  /** The world's time in seconds, wrapped each hour to keep its precision. */
  readonly time: FloatUniform
  readonly origin: Vec3Uniform
  /** The camera in local space. */
  readonly eye: Vec3Uniform
  /** Where the wind blows to, as a unit (x, z). */
  readonly windDirection: Vec2Uniform
  readonly windStrength: FloatUniform
  readonly wetness: FloatUniform
  readonly snowCover: FloatUniform
  /** Unit vector toward the sun. */
  readonly sunDirection: Vec3Uniform
  /** @internal A pixel at distance `d` is `x + y * d` metres across. */
  readonly pixel: Vec2Uniform
  /** @internal Add to a local (x, z) for coordinates that stay put on the ground. */
  readonly patternOffset: Vec2Uniform
  /** @internal */
  readonly gustOffset: Vec2Uniform
  /** @internal */
  readonly zenithColor: ColorUniform
  /** @internal */
  readonly horizonColor: ColorUniform
  /** @internal What the sun adds to the air around it. */
  readonly glowColor: ColorUniform
  /** @internal From 0 clear to 1 overcast. */
  readonly cloudCover: FloatUniform
  /** @internal In repeats of the noise. */
  readonly cloudDrift: Vec2Uniform
  /** @internal Extinction for each metre. */
  readonly hazeDensity: FloatUniform
  /** @internal The inverse of the distance at which haze hides everything, or 0 for never. */
  readonly hazeClosure: FloatUniform
  /** How far lightning has raised the light: 0 at rest. */
  readonly flash: FloatUniform
  /** @internal How much of the sky the weather has closed over. */
  readonly overcast: FloatUniform
  /** @internal The sky's, which the output applies. */
  readonly exposure: FloatUniform
  /** @internal The grade's bases times their multipliers. */
  readonly bloom: FloatUniform
  /** @internal */
  readonly aberration: FloatUniform
  /** @internal */
  readonly vignette: FloatUniform
  /** @internal Without TRAA's jitter. */
  readonly clipFromLocal: Mat4Uniform
  /** @internal What moves things, as it was a frame ago, in this frame's local space. */
  readonly before: Pick<WorldUniforms, 'time' | 'gustOffset' | 'windStrength' | 'clipFromLocal'>
  /** @internal Four channels of repeating noise with mean 0.5. */
  readonly noise: Texture
  /** @internal */
  readonly lamps: LampUniforms
  /** @internal */
  readonly local: LocalUniforms
  /** @internal Not for a `positionNode`, from which it is worked out. */
  readonly indoors: Indoors
}

// In the render group, so that they refresh for the user's materials too, which read them through the fog.
const matrix = (): Mat4Uniform => uniform(new Matrix4()).setGroup(renderGroup)
const scalar = (value = 0): FloatUniform => uniform(value).setGroup(renderGroup)
const pair = (): Vec2Uniform => uniform(new Vector2()).setGroup(renderGroup)
const vector = (): Vec3Uniform => uniform(new Vector3()).setGroup(renderGroup)
const color = (): ColorUniform => uniform(new Color(0)).setGroup(renderGroup)

export function createWorldUniforms(noise: Texture): WorldUniforms {
  const origin = vector()
  const local = createLocalUniforms(origin.value)
  return {
    time: scalar(),
    origin,
    eye: vector(),
    windDirection: pair(),
    windStrength: scalar(),
    wetness: scalar(),
    snowCover: scalar(),
    sunDirection: vector(),
    pixel: pair(),
    patternOffset: pair(),
    gustOffset: pair(),
    zenithColor: color(),
    horizonColor: color(),
    glowColor: color(),
    cloudCover: scalar(),
    cloudDrift: pair(),
    hazeDensity: scalar(),
    hazeClosure: scalar(),
    flash: scalar(),
    overcast: scalar(),
    exposure: scalar(1),
    bloom: scalar(),
    aberration: scalar(),
    vignette: scalar(),
    clipFromLocal: matrix(),
    before: { time: scalar(), gustOffset: pair(), windStrength: scalar(), clipFromLocal: matrix() },
    noise,
    lamps: createLampUniforms(),
    local,
    indoors: createIndoors(local),
  }
}
