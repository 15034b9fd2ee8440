import {
  attribute,
  diffuseColor,
  float,
  Fn,
  If,
  mix,
  positionGeometry,
  positionLocal,
  property,
  smoothstep,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import type { Node, Texture } from 'three/webgpu'
import { sunlitAt } from '../clouds.js'
import { FoliageMaterial, viewNormal } from '../foliage.js'
import { handOver } from '../interpolated.js'
import { lampLight, treeShade } from '../lampLight.js'
import { filteredNoise, noiseAt, patternUV } from '../noise.js'
import { groundUnderGrass, remoteness, TURF_TRANSLUCENCY } from '../turf.js'
import { TIME_PERIOD, type WorldUniforms } from '../uniforms.js'
import { snowLying, weathered } from '../weather/surface.js'
import { TileReader, type FloorUniforms } from './floorField.js'
import { BEYOND, KERB, PIECE_ATTRIBUTES, RELIEF_FADE, STREET_BOUNCE, WATER_DEPTH } from './floorLayout.js'
import { carriageway, flagstones, gravel, inside, KERB_WIDTH, kerbstone, railway, setts, type Spot } from './paving.js'
import { mirrored, ripples } from './wetFloor.js'

/** Metres: how near a kerb or a bank corners move onto it (a cell's diagonal), their second move, and its face's lean. */
const SNAP = { reach: 0.72, second: 0.3, batter: 0.012 } as const
const WATER_COLOR = [0.018, 0.06, 0.062] as const
/** Metres of stone along a bank. */
const COPING = 0.45
/** How much of its light the ground loses at the foot of a wall, under a tree, and on the face of a kerb. */
const SHADE = { wall: 0.38, tree: 0.42, face: 0.38 } as const
/** Mown grass lets more light down to its roots, as if it were this far off. */
const MOWN_REMOTENESS = 0.6

/** Metres below the pavement. `kerbDrop` in the systems is the same function, and must stay so. */
function depthOf(edges: Node<'vec4'>): Node<'float'> {
  const drop = edges.x.div(KERB.ramp).oneMinus().saturate().mul(edges.w.div(KERB.flare).oneMinus().saturate())
  const dry = edges.x.lessThan(0).select(float(KERB.height), drop.mul(KERB.height - KERB.lip))
  return edges.z.lessThan(0).select(float(WATER_DEPTH), dry)
}

/**
 * The ground of a town, from tiles of signed distances. Near the camera, the corners of a fine grid move onto the
 * nearest kerb or bank from either side, and the cells between them stand up as its face.
 */
export function createFloorMaterial(world: WorldUniforms, floor: FloorUniforms, atlas: Texture): FoliageMaterial {
  const material = new FoliageMaterial('Backlot town floor', world)
  material.hazeAtVertices = false
  const source = handOver('floorTileAndSlot')
  const step = handOver('outwardAndRaised')

  material.positionNode = Fn(() => {
    const [piece, tile] = PIECE_ATTRIBUTES.map((name) => attribute(name, 'vec4'))
    source.vertex.assign(vec4(tile.xyz, piece.w))
    step.vertex.assign(vec4(0, 0, 1, 0))
    const reader = new TileReader(atlas, source.vertex)
    const xz = piece.xy.add(positionGeometry.xz.mul(piece.z)).toVar()
    const depth = float(0).toVar()
    If(tile.w.greaterThan(0), () => {
      const brink = (edges: Node<'vec4'>): Node<'float'> => edges.x.min(edges.z)
      const rise = (x: number, z: number): Node<'float'> =>
        brink(reader.edges(xz.add(vec2(x, z)))).sub(brink(reader.edges(xz.sub(vec2(x, z)))))
      const edges = reader.edges(xz)
      const distance = brink(edges).toVar()
      const raised = distance.step(0).toVar()
      const gradient = vec2(rise(0.25, 0), rise(0, 0.25)).mul(2).toVar()
      const inward = gradient.div(gradient.length().max(1e-3)).toVar()
      If(distance.abs().lessThan(SNAP.reach).and(gradient.length().greaterThan(0.6)), () => {
        const aim = raised.mul(2).sub(1).mul(SNAP.batter)
        xz.subAssign(inward.mul(distance.sub(aim)))
        // Round a tight corner the first move falls short.
        xz.subAssign(inward.mul(brink(reader.edges(xz)).sub(aim).clamp(-SNAP.second, SNAP.second)))
        edges.assign(vec4(edges.x.lessThan(edges.z).select(aim, edges.x), 0, edges.z, reader.edges(xz).w))
      })
      const fade = smoothstep(...RELIEF_FADE, vec3(xz.x, floor.ground.x, xz.y).distance(world.eye))
      depth.assign(depthOf(edges).mul(fade.oneMinus()))
      step.vertex.assign(vec4(inward.negate(), raised, 0))
    })
    return vec3(xz.x, floor.ground.x.sub(depth), xz.y)
  })()

  const xz = positionLocal.xz
  const reader = new TileReader(atlas, source.pixel)
  const edges = reader.edges(xz)
  // Only a face has corners on both sides of the brink.
  const face = step.pixel.z.sub(0.5).abs().step(0.499).oneMinus()
  const [leafy, gloss] = ['leafy', 'gloss'].map((name) => property('float', name))
  const reflection = property('vec3', 'reflection')

  material.maskNode = edges.y.lessThan(BEYOND * 0.9).or(floor.ground.y.greaterThan(0))
  material.colorNode = Fn(() => {
    const [road, paving, water, crossing] = [edges.x, edges.y, edges.z, edges.w]
    const grounds = reader.grounds(xz)
    const footprint = xz.fwidth().length().toVar()
    // At a glancing angle a pixel is far longer than wide. Blurring by its length would wipe out every line.
    const blur = xz.dFdx().length().mul(xz.dFdy().length()).sqrt().max(footprint.mul(0.25)).max(1e-3).toVar()
    const [broad, grain, grit] = [64, 8, 1].map((metres) => filteredNoise(world, xz, metres, footprint))
    const spot: Spot = { frame: reader.frame(xz), fixed: xz.add(world.patternOffset).toVar(), blur, broad, grain, grit }
    const [onRoad, paved, onWater] = [road, paving, water].map((distance) => inside(distance, blur).toVar())
    onRoad.mulAssign(face.oneMinus())
    onWater.mulAssign(face.oneMinus())

    const color = vec3(0).toVar()
    const lay = (share: Node<'float'>, surface: () => Node<'vec3'>): void =>
      void If(share.greaterThan(0), () => void color.assign(mix(color, surface(), share)))
    const unpaved = paved.oneMinus().toVar()
    leafy.assign(0)
    If(unpaved.greaterThan(0), () => {
      const far = remoteness(positionLocal.distance(world.eye), floor.turf.y.max(1e-3))
      const remote = mix(1, mix(far, 1, grounds.y.step(0).oneMinus().mul(MOWN_REMOTENESS)), spot.frame.grassy).toVar()
      const palette = { color: floor.color.rgb, dryColor: floor.dryColor.rgb, dryness: floor.turf.x }
      color.assign(groundUnderGrass(world, palette, xz, remote).mul(grain.y.mul(0.6).add(1)))
      leafy.assign(remote.mul(unpaved))
    })
    If(paved.greaterThan(0).and(onRoad.max(onWater).lessThan(1)), () => {
      const turf = color.toVar()
      color.assign(flagstones(spot, inside(crossing.add(0.2).max(road.sub(0.95)), blur)))
      lay(inside(grounds.y.max(float(4).sub(road)), blur), () => gravel(spot))
      lay(inside(grounds.x, blur), () => setts(spot))
      lay(inside(grounds.w, blur), () => railway(spot))
      const border = grounds.x
        .abs()
        .sub(KERB_WIDTH / 2)
        .max(paving.add(KERB_WIDTH))
      lay(inside(road.sub(KERB_WIDTH).min(water.sub(COPING)).min(border), blur).max(face), () => kerbstone(spot))
      color.assign(mix(turf, color, paved))
    })
    lay(onRoad, () => carriageway(spot, road, crossing))
    const underWall = smoothstep(-0.3, 1.6, grounds.z).oneMinus().pow2().mul(SHADE.wall)
    color.mulAssign(underWall.add(face.mul(SHADE.face)).oneMinus())

    // Tyres keep the middle of a road grey.
    const trodden = smoothstep(0.4, 1.6, road.negate()).mul(grain.x.mul(0.5).add(0.6))
    const snow = snowLying(world, face.mul(-0.6).add(1), grain.y).mul(trodden.oneMinus()).toVar()
    const hollow = broad.y.add(grain.x.mul(0.3)).add(smoothstep(-1, 0, road).mul(onRoad).mul(0.14))
    const puddle = smoothstep(0, 0.05, hollow.add(world.wetness.mul(0.4)).sub(0.52))
      .mul(paved)
      .toVar()
    gloss.assign(world.wetness.mul(paved).mul(snow.max(face).oneMinus()))
    color.mulAssign(mix(0.25, 0.55, puddle).mul(gloss).oneMinus())
    color.assign(mix(weathered(world, color, snow), vec3(...WATER_COLOR), onWater))
    leafy.mulAssign(snow.oneMinus())
    gloss.assign(gloss.max(onWater))

    reflection.assign(vec3(0))
    If(gloss.greaterThan(0), () => {
      const still = puddle.max(onWater).toVar()
      const drift = world.time.mul(72 / TIME_PERIOD)
      const swell = (metres: number, way: number): Node<'vec2'> =>
        noiseAt(world, patternUV(world, xz, metres).add(drift.mul(way))).xy.sub(0.5)
      const waves = swell(16, 1)
        .add(swell(8, -1))
        .mul(smoothstep(0.1, 1.5, footprint).oneMinus())
        .mul(onWater.mul(0.2))
      const raining = world.wetness
        .mul(smoothstep(0.5, 0.9, world.overcast))
        .mul(smoothstep(0.02, 0.08, blur).oneMinus())
      const slope = grit.xy
        .add(grain.yx.mul(0.4))
        .mul(still.oneMinus().mul(0.09))
        .add(waves)
        .add(ripples(world, spot.fixed).mul(still).mul(raining).mul(0.09))
      reflection.assign(mirrored(world, floor, slope.toVar(), still, onWater.mul(-0.5).add(1)).mul(gloss))
    })
    return vec4(color.mul(treeShade(world, xz).mul(SHADE.tree).oneMinus()), 1)
  })()
  material.normalNode = viewNormal(mix(vec3(0, 1, 0), vec3(step.pixel.x, 0.25, step.pixel.y), face)).normalize()
  material.ambientNode = mix(
    vec3(...STREET_BOUNCE),
    vec3(1),
    edges.y.step(0).max(world.snowCover).max(world.overcast.max(world.lamps.place.w).mul(0.6)),
  )
  material.sunlitNode = sunlitAt(world, xz)
  material.translucencyNode = leafy.mul(TURF_TRANSLUCENCY)
  material.sheenNode = gloss.mul(world.wetness).mul(0.25)
  material.emissiveNode = reflection.add(diffuseColor.rgb.mul(lampLight(world, xz)).mul(1 / Math.PI))
  return material
}
