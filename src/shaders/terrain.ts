import {
  attribute,
  Fn,
  If,
  mix,
  normalView,
  positionViewDirection,
  positionGeometry,
  positionLocal,
  property,
  smoothstep,
  uniform,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import { Color, Vector3, type Node, type Texture } from 'three/webgpu'
import { atlasTexel } from './atlas.js'
import { sunlitAt } from './clouds.js'
import { FoliageMaterial, viewNormal } from './foliage.js'
import { handOver } from './interpolated.js'
import { filteredNoise } from './noise.js'
import { groundUnderGrass, remoteness, TURF_TRANSLUCENCY } from './turf.js'
import type { ColorUniform, Vec3Uniform, WorldUniforms } from './uniforms.js'
import { snowLying, weathered } from './weather/surface.js'

/** A piece's first corner (x, z) is given as one number, `x + z * CORNER_ROW`. */
export const CORNER_ROW = 32

/** How deep a skirt hangs, in cells. */
const SKIRT_CELLS = 4

/** How many fields of grass can lend the terrain their colour at once. */
export const MAX_COVERS = 3

/** Steps in each half of a packed normal. Two halves fill the 24 bits that a float holds exactly. */
export const NORMAL_STEPS = 4096

/** Stands in the place of a packed normal where there is no ground. */
export const HOLE = -1

/** Each piece's instance data: its patch's (x, z, cell size, slot) and (morph start, morph end, first corner, stride). */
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
  const material = new FoliageMaterial('Backlot terrain', world)
  // The broad patterns are worked out for each vertex: triangles are as fine as they are, and pixels far more numerous.
  const turf = handOver('turfAndSunlight')
  const normal = handOver('normalAndRemoteness')
  const state = handOver('bareHoleFootingAndUpright')

  material.positionNode = Fn(() => {
    const [place, morph] = PATCH_ATTRIBUTES.map((name) => attribute(name, 'vec4'))
    // By the edge of its range a patch has become its parent, so levels meet exactly and nothing pops.
    const first = vec2(morph.z.mod(CORNER_ROW), morph.z.div(CORNER_ROW).floor())
    const own = positionGeometry.xz.mul(morph.w).add(first).toVar()
    const distance = place.xy.add(own.mul(place.z)).distance(world.eye.xz)
    const coarseness = distance.sub(morph.x).div(morph.y.sub(morph.x)).saturate().toVar()
    // There its odd corners fold onto the parent's. Left in the middle of an edge, they would open pinholes.
    const corner = own.sub(own.mod(2).mul(coarseness.floor())).toVar()
    const texel = atlasTexel(shape, place.w, corner).toVar()
    const weights = atlasTexel(growth, place.w, corner).toVar()
    const xz = place.xy.add(corner.mul(place.z)).toVar()
    const position = vec3(xz.x, mix(texel.x, texel.y, coarseness), xz.y).toVar()
    const up = mix(unpackNormal(texel.z.max(0)), unpackNormal(texel.w), coarseness).toVar()

    const traits = blendCovers(terrain, weights, (cover) => cover.traits).toVar()
    const palette = {
      color: blendCovers(terrain, weights, (cover) => cover.color.rgb),
      dryColor: blendCovers(terrain, weights, (cover) => cover.dryColor.rgb),
      dryness: traits.x,
    }
    const remote = remoteness(position.distance(world.eye), traits.z.max(1e-3)).toVar()
    turf.vertex.assign(vec4(groundUnderGrass(world, palette, xz, remote), sunlitAt(world, xz)))
    normal.vertex.assign(vec4(viewNormal(up), remote))
    state.vertex.assign(vec4(weights.w, texel.z.step(0).oneMinus(), up.y.sub(traits.y), up.y))
    // A skirt's y is −1. Skirts close the gaps that open while a neighbour is still streaming in.
    return position.add(vec3(0, positionGeometry.y.mul(place.z).mul(SKIRT_CELLS), 0))
  })()

  const [grassy, snow, gloss] = ['grassy', 'snow', 'gloss'].map((name) => property('float', name))
  material.maskNode = state.pixel.y.lessThan(1e-3)
  material.colorNode = Fn(() => {
    // Metres under a pixel, from which the noise's level is chosen: a branch may not take derivatives itself.
    const footprint = positionLocal.xz.fwidth().length().toVar()
    const noise = (xz: Node<'vec2'>, metres: number): Node<'vec4'> => filteredNoise(world, xz, metres, footprint)
    const grain = noise(positionLocal.xz, 8)
    const ground = turf.pixel.rgb.mul(grain.y.mul(0.6).add(1)).toVar()
    grassy.assign(1)
    gloss.assign(0)

    If(state.pixel.x.greaterThan(0.1).or(state.pixel.z.lessThan(0.1)), () => {
      // Sheared by height, so that the pattern does not run down a cliff in streaks.
      const sheared = positionLocal.xz.add(positionLocal.y.mul(vec2(1.7, 2.9))).toVar()
      const [strata, grit] = [noise(sheared, 64), noise(sheared, 2)]
      const ragged = grain.y.add(strata.y).toVar()
      const rocky = smoothstep(-0.05, 0.03, state.pixel.z.add(ragged.mul(0.07)))
        .oneMinus()
        .toVar()
      const bare = smoothstep(0.35, 0.8, state.pixel.x.add(ragged.mul(0.25))).toVar()
      const soil = terrain.soilColor.mul(grain.x.mul(0.4).add(grit.y.mul(0.35)).add(strata.x.mul(0.3)).add(1))
      const rock = terrain.rockColor.mul(strata.x.mul(0.9).add(grit.x.mul(0.35)).add(1))
      ground.assign(mix(mix(ground, soil, bare), rock, rocky))
      grassy.assign(rocky.max(bare).oneMinus())
      // Water stands in the hollows of level soil.
      const depth = strata.y.add(grain.x.mul(0.35)).add(world.wetness.mul(0.4)).sub(0.44)
      const puddle = smoothstep(0, 0.05, depth)
        .mul(smoothstep(0.97, 0.995, state.pixel.w))
        .mul(bare)
      gloss.assign(mix(grassy.oneMinus().mul(0.22), 1, puddle).mul(world.wetness))
      ground.mulAssign(puddle.mul(world.wetness).mul(-0.5).add(1))
    })
    snow.assign(snowLying(world, state.pixel.w, grain.y))
    gloss.mulAssign(snow.oneMinus())
    return vec4(weathered(world, ground, snow).mul(grain.x.add(grain.y).mul(snow).mul(0.22).add(1)), 1)
  })()
  material.normalNode = normal.pixel.xyz.normalize()
  material.sunlitNode = turf.pixel.w
  material.translucencyNode = grassy.mul(snow.oneMinus()).mul(normal.pixel.w).mul(TURF_TRANSLUCENCY)
  material.sheenNode = gloss.mul(0.6)
  const grazing = normalView.dot(positionViewDirection).saturate().oneMinus()
  material.emissiveNode = world.horizonColor.rgb.mul(gloss).mul(grazing.pow3().mul(0.85).add(0.04))
  return material
}
