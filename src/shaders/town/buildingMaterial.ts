import {
  attribute,
  float,
  Fn,
  If,
  ivec2,
  mix,
  positionGeometry,
  positionLocal,
  property,
  smoothstep,
  texture,
  textureLoad,
  uniformArray,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import { DoubleSide, Vector4, type LightingModel, type Node, type Texture } from 'three/webgpu'
import { atlasTexel } from '../atlas.js'
import { sunlitAt } from '../clouds.js'
import { FoliageMaterial, viewNormal } from '../foliage.js'
import { lampLight } from '../lampLight.js'
import type { FloatUniform, WorldUniforms } from '../uniforms.js'
import { snowLying, weathered } from '../weather/surface.js'
import { CODE, COURSES, KIND, PAGE, PAGE_ATTRIBUTE, PLACE_ROW } from './buildingCodes.js'
import { digit, unpackBytes, unpackColor } from './buildingFilters.js'
import { coursesAt, drawCanvas, drawFlowers } from './buildingFinishes.js'
import { drawDisplay, drawDoor, drawLetter } from './buildingFronts.js'
import { BuildingLighting } from './buildingLighting.js'
import { drawWindows } from './buildingWindows.js'

export interface BuildingInputs {
  /** The pages of quads, as `Quads` lays them out. */
  pages: Texture
  font: Texture
  /** For each place, whether it is open (x) and whether its doorway is a hole (y). */
  places: Texture
  /** The share of windows that are lit after dark. */
  litShare: FloatUniform
  /** The pavement's height. */
  level: FloatUniform
}

/** The heights of the sun between which lights come on. */
const DUSK = [0, 0.22] as const
/** Metres after which stains repeat. */
const STAINS = 16
/** A wall takes a share of the lamplight on the ground some metres out from it, fading between two heights. */
const LAMPLIT = { share: 0.6, out: 1, heights: [2, 11] } as const
const LANTERN = [3, 1.7, 0.6] as const

const nightAt = (world: WorldUniforms): Node<'float'> => smoothstep(...DUSK, world.sunDirection.y).oneMinus()

class BuildingMaterial extends FoliageMaterial {
  bounceNode: Node<'float'> = float(1)
  uprightNode: Node<'float'> = float(0)

  override setupLightingModel(): LightingModel {
    return new BuildingLighting(this.sunlitNode, this.bounceNode, this.uprightNode)
  }
}

/** A value that is the same all over a quad, handed from its vertices to its pixels. */
function constant(name: string): { vertex: Node<'vec4'>; pixel: Node<'vec4'> } {
  const vertex = property('vec4', name)
  return { vertex, pixel: varying(vertex).setInterpolation('flat', 'either') as unknown as Node<'vec4'> }
}

/** The sky in glass, above a roofline that stands for the other side of the street. */
function mirroredAt(world: WorldUniforms, sight: Node<'vec3'>, normal: Node<'vec3'>): Node<'vec3'> {
  const ray = sight.reflect(normal).toVar()
  const across = ray.x.add(ray.z)
  const roofline = across.mul(11).sin().mul(2).clamp(-1, 1).mul(0.035).add(0.2)
  const clouds = across.mul(7).add(ray.y.mul(13)).sin().mul(0.22)
  const sky = mix(
    world.horizonColor.rgb.add(world.glowColor.rgb.mul(0.3)),
    world.zenithColor.rgb,
    ray.y.mul(0.8).add(clouds).saturate(),
  )
  const street = vec3(0.46, 0.38, 0.3).mul(world.horizonColor.g).mul(ray.y.mul(1.5).add(0.8).max(0.4))
  const seen = mix(street, sky, smoothstep(-0.025, 0.025, ray.y.sub(roofline)))
  return seen.mul(sight.dot(normal).add(1).saturate().pow3().mul(0.5).add(0.2))
}

/** The one material of a town's buildings. Its vertices fetch their quads from pages. */
export function createBuildingMaterial(world: WorldUniforms, inputs: BuildingInputs): FoliageMaterial {
  const material = new BuildingMaterial('Backlot buildings', world)
  const courses = uniformArray(
    COURSES.map((course) => new Vector4(...course)),
    'vec4',
  ) as unknown as { element(index: Node<'int'>): Node<'vec4'> }
  const corner = property('vec4', 'uvOpenAndSunlight')
  const surface = varying(corner)
  const [facing, paint, course, shape, packed] = ['normalAndTop', 'colorAndKind', 'course', 'shape', 'packed'].map(
    (name) => constant(`${name}OfQuad`),
  )

  material.positionNode = Fn(() => {
    const page = attribute(PAGE_ATTRIBUTE, 'vec4')
    // A vertex's position is its quad's first texel (x, y), and which corner it is (z).
    const address = positionGeometry.toVar()
    const read = (texel: Node<'float'> | number): Node<'vec4'> =>
      atlasTexel(inputs.pages, page.w, vec2(address.x.add(texel), address.y)).toVar()
    const [own, heights, colors, traits] = [read(address.z), read(4), read(5), read(PAGE.texels - 1)]
    const position = own.xyz.add(page.xyz).toVar()
    const v = heights.dot(vec4(0, 1, 2, 3).sub(address.z).abs().oneMinus().max(0))
    const place = ivec2(traits.z.mod(PLACE_ROW).toInt(), traits.z.div(PLACE_ROW).toInt())
    const state = textureLoad(inputs.places, place).toVar()
    corner.assign(vec4(own.w, v, state.x, sunlitAt(world, position.xz)))
    facing.vertex.assign(vec4(unpackBytes(colors.w).mul(255).sub(127).add(1e-4).normalize(), traits.w))
    paint.vertex.assign(vec4(unpackColor(colors.x), digit(traits.x, 1, CODE.finish)))
    course.vertex.assign(courses.element(digit(traits.x, CODE.finish, COURSES.length).toInt()))
    shape.vertex.assign(read(6))
    packed.vertex.assign(vec4(colors.yz, traits.xy))
    // A door that is not there shrinks to a point. Discarding its pixels would slow those of every wall.
    return mix(position, page.xyz, state.y.mul(traits.x.step(CODE.opens)))
  })()

  const glow = property('vec3', 'buildingGlow')
  const normal = facing.pixel.xyz
  material.colorNode = Fn(() => {
    const uv = surface.xy.toVar()
    const pixel = vec2(vec2(uv.x.dFdx(), uv.x.dFdy()).length(), vec2(uv.y.dFdx(), uv.y.dFdy()).length())
      .mul(1.2)
      .max(1e-3)
      .toVar()
    const sight = positionLocal.sub(world.eye).normalize().toVar()
    const inward = sight.dot(normal).negate().max(0.05)
    const slope = vec2(sight.x.mul(normal.z).sub(sight.z.mul(normal.x)), sight.y)
      .div(inward)
      .toVar()
    const dark = nightAt(world).max(world.overcast.pow2().mul(0.3)).toVar()
    const albedo = paint.pixel.rgb.toVar()
    const [kind, seed, open] = [paint.pixel.w.toVar(), packed.pixel.w.toVar(), surface.z.toVar()]
    const { x: second, y: third, z: code } = packed.pixel
    const mirrored = (): Node<'vec3'> => mirroredAt(world, sight, normal)
    const patch = {
      uv,
      pixel,
      slope,
      shape: shape.pixel,
      second,
      third,
      code,
      seed,
      open,
      dark,
      mirrored,
      albedo,
      glow,
    }
    glow.assign(vec3(0))

    const texels = (world.noise.image as { width: number }).width / STAINS
    const stain = texture(world.noise, uv.mul(vec2(1, 0.5)).add(seed).div(STAINS))
      .level(pixel.x.max(pixel.y).mul(texels).max(1).log2())
      .sub(0.5)
      .toVar()
    If(kind.lessThanEqual(KIND.windows), () => {
      albedo.mulAssign(stain.x.mul(0.16).add(stain.y.mul(0.12)).mul(course.pixel.w.mul(3).add(1)).add(1))
      If(course.pixel.z.notEqual(1), () => void albedo.mulAssign(coursesAt(patch, course.pixel)))
      If(kind.equal(KIND.windows), () => drawWindows(patch, inputs.litShare))
    })
      .ElseIf(kind.equal(KIND.display), () => drawDisplay(patch))
      .ElseIf(kind.equal(KIND.door), () => drawDoor(patch))
      .ElseIf(kind.equal(KIND.letter), () => drawLetter(patch, inputs.font))
      .ElseIf(kind.equal(KIND.stripes), () => drawCanvas(patch, normal.y, world.horizonColor.g))
      .ElseIf(kind.equal(KIND.flowers), () => drawFlowers(patch))
      .Else(() => void glow.assign(vec3(...LANTERN).mul(dark.mul(open))))

    const height = positionLocal.y.sub(inputs.level).toVar()
    const atFoot = smoothstep(-0.3, 1.1, height).mul(0.4).add(0.6)
    const inStreet = smoothstep(0, 10, height).mul(0.12).add(0.88)
    const underTop = smoothstep(0, 0.9, facing.pixel.w.sub(height).abs()).mul(0.38).add(0.62)
    const snow = snowLying(world, normal.y, stain.y).toVar()
    // Wet roofs mirror the sky.
    const grazing = sight.dot(normal).add(1).saturate().pow3().mul(0.4).add(0.03)
    glow.addAssign(world.horizonColor.rgb.mul(grazing.mul(world.wetness).mul(normal.y.saturate()).mul(snow.oneMinus())))
    const color = weathered(world, albedo, snow).mul(atFoot.mul(inStreet).mul(underTop)).toVar()
    If(world.lamps.place.w.greaterThan(0).and(height.lessThan(LAMPLIT.heights[1])), () => {
      const reach = smoothstep(...LAMPLIT.heights, height)
        .oneMinus()
        .pow2()
        .mul(LAMPLIT.share / Math.PI)
      glow.addAssign(color.mul(lampLight(world, positionLocal.xz.add(normal.xz.mul(LAMPLIT.out)))).mul(reach))
    })
    return vec4(color, 1)
  })()
  material.normalNode = viewNormal(normal)
  material.sunlitNode = surface.w
  material.uprightNode = normal.y
  // It differs with the way that a face looks, or relief would vanish in the shade.
  const turned = normal.x.mul(world.sunDirection.z).sub(normal.z.mul(world.sunDirection.x)).mul(0.45)
  material.bounceNode = normal.y.abs().mul(-0.45).add(turned).add(1).mul(nightAt(world).mul(-0.65).add(1))
  material.emissiveNode = glow
  // Awnings and roofs have no back, and must still cast.
  material.shadowSide = DoubleSide
  return material
}
