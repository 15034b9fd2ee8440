import {
  attribute,
  float,
  Fn,
  mix,
  positionGeometry,
  positionLocal,
  smoothstep,
  texture,
  uniform,
  varyingProperty,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import { Color, Vector3, type Node, type Texture } from 'three/webgpu'
import { atlasTexel } from './atlas.js'
import { sunlitAt } from './clouds.js'
import { FoliageMaterial } from './foliage.js'
import { patternUV } from './noise.js'
import { canopyLight, gustSheen, remoteness, TURF_TRANSLUCENCY, turfColor, turfPattern, weathered } from './turf.js'
import type { ColorUniform, Vec3Uniform, WorldUniforms } from './uniforms.js'
import { gustAt } from './wind.js'

/** How many fields of grass can lend the terrain their colour at once. */
export const MAX_COVERS = 3

/** Steps in each half of a packed normal. Two halves fill the 24 bits that a float holds exactly. */
export const NORMAL_STEPS = 4096

/** Stands in the place of a packed normal where there is no ground. */
export const HOLE = -1

/** Each patch's instance data: (x, z, cell size, slot) and (morph start, morph end, unused, unused). */
export const PATCH_ATTRIBUTES = ['patchPlace', 'patchMorph'] as const

export interface CoverUniforms {
  readonly color: ColorUniform
  readonly dryColor: ColorUniform
  /** Dryness, the cosine of the steepest slope, and the distance at which blades end. */
  readonly traits: Vec3Uniform
}

export interface TerrainUniforms {
  /** The ground's own turf, where no field grows. */
  readonly turf: CoverUniforms
  readonly covers: readonly CoverUniforms[]
  readonly soilColor: ColorUniform
  readonly rockColor: ColorUniform
}

export function createTerrainUniforms(): TerrainUniforms {
  const cover = (): CoverUniforms => ({
    color: uniform(new Color()),
    dryColor: uniform(new Color()),
    traits: uniform(new Vector3()),
  })
  const covers = Array.from({ length: MAX_COVERS }, cover)
  return { turf: cover(), covers, soilColor: uniform(new Color()), rockColor: uniform(new Color()) }
}

function unpackNormal(packed: Node<'float'>): Node<'vec3'> {
  const high = packed.div(NORMAL_STEPS).floor()
  const flat = vec2(high, packed.sub(high.mul(NORMAL_STEPS)))
    .div(NORMAL_STEPS / 2 - 1)
    .sub(1)
    .toVar()
  return vec3(flat.x, flat.dot(flat).oneMinus().max(0).sqrt(), flat.y)
}

/** Blends one value of the covers by their weights. What they leave over goes to the ground's own turf. */
function blendCovers(
  terrain: TerrainUniforms,
  weights: Node<'vec4'>,
  pick: (cover: CoverUniforms) => Node<'vec3'>,
): Node<'vec3'> {
  const shares = [weights.x, weights.y, weights.z]
  const grown = weights.x.add(weights.y).add(weights.z)
  const own = grown.add(weights.w).oneMinus().max(1e-4)
  const sum = terrain.covers.reduce(
    (total, cover, i) => total.add(pick(cover).mul(shares[i])),
    pick(terrain.turf).mul(own),
  )
  return sum.div(grown.add(own))
}

/**
 * @param shape For each vertex: its height, the height of the next coarser level there, and the packed normal of each.
 * @param growth For each vertex: the weight of each cover, and how bare the ground is.
 */
export function createTerrainMaterial(
  world: WorldUniforms,
  terrain: TerrainUniforms,
  shape: Texture,
  growth: Texture,
): FoliageMaterial {
  const material = new FoliageMaterial('Backlot terrain')
  const normal = varyingProperty('vec3', 'groundNormal')
  const color = varyingProperty('vec3', 'coverColor')
  const dryColor = varyingProperty('vec3', 'coverDryColor')
  const traits = varyingProperty('vec3', 'coverTraits')
  const state = varyingProperty('vec2', 'bareAndHole')

  material.positionNode = Fn(() => {
    const [place, morph] = PATCH_ATTRIBUTES.map((name) => attribute(name, 'vec4'))
    const corner = positionGeometry.xz
    const texel = atlasTexel(shape, place.w, corner).toVar()
    const weights = atlasTexel(growth, place.w, corner).toVar()
    const xz = place.xy.add(corner.mul(place.z)).toVar()
    // By the edge of its range a patch has become its parent, so levels meet exactly and nothing pops.
    const coarseness = xz.distance(world.eye.xz).sub(morph.x).div(morph.y.sub(morph.x)).saturate().toVar()

    normal.assign(mix(unpackNormal(texel.z.max(0)), unpackNormal(texel.w), coarseness))
    color.assign(blendCovers(terrain, weights, (cover) => cover.color.rgb))
    dryColor.assign(blendCovers(terrain, weights, (cover) => cover.dryColor.rgb))
    traits.assign(blendCovers(terrain, weights, (cover) => cover.traits))
    state.assign(vec2(weights.w, texel.z.lessThan(0).select(float(1), float(0))))
    // A skirt's y is −1. Skirts close the gaps that open while a neighbour is still streaming in.
    const skirt = positionGeometry.y.mul(place.z).mul(4)
    return vec3(xz.x, mix(texel.x, texel.y, coarseness).add(skirt), xz.y)
  })()

  const xz = positionLocal.xz
  const grain = texture(world.noise, patternUV(world, xz, 8))
  const fibres = texture(world.noise, patternUV(world, xz, 2).yx)
  // Sheared by height, so that the pattern does not run down a cliff in streaks.
  const strata = texture(world.noise, patternUV(world, xz.add(positionLocal.y.mul(vec2(1.7, 2.9))), 64))
  const ragged = grain.y.add(strata.y).sub(1)
  const upright = normal.normalize().y
  const rocky = smoothstep(-0.05, 0.03, upright.sub(traits.y).add(ragged.mul(0.07))).oneMinus()
  const bare = smoothstep(0.35, 0.8, state.x.add(ragged.mul(0.3)))
  const grassy = rocky.max(bare).oneMinus()
  const distance = positionLocal.distance(world.eye)
  const remote = remoteness(distance, traits.z.max(1e-3))

  material.maskNode = state.y.lessThan(1e-3)
  material.colorNode = Fn(() => {
    const turf = turfColor({ color, dryColor, dryness: traits.x }, turfPattern(world, xz))
    const tufts = grain.y.add(fibres.y).sub(1).mul(0.5).add(1)
    const grass = turf
      .mul(canopyLight(float(0.16), remote))
      .mul(gustSheen(world, gustAt(world, xz).mul(smoothstep(80, 400, distance).oneMinus())))
      .mul(tufts)
    const soil = terrain.soilColor.mul(grain.x.mul(0.4).add(fibres.y.mul(0.35)).add(strata.x.mul(0.3)).add(0.48))
    const rock = terrain.rockColor.mul(strata.x.mul(0.9).add(grain.y.mul(0.35)).add(0.38))
    const ground = mix(mix(grass, soil, bare), rock, rocky)
    return vec4(weathered(world, ground, smoothstep(0.55, 0.8, upright).mul(0.85)), 1)
  })()
  material.sunlitNode = sunlitAt(world, xz)
  material.setWorldNormal(normal)
  material.translucencyNode = grassy.mul(remote).mul(TURF_TRANSLUCENCY)
  return material
}
