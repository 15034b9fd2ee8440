import { float, Fn, If, mix, positionGeometry, smoothstep, texture, uint, varying, vec2, vec3, vec4 } from 'three/tsl'
import type { Node, Texture } from 'three/webgpu'
import { fractions, scramble } from '../hash.js'
import { motionBetween } from '../motion.js'
import { filteredNoise, noiseAt } from '../noise.js'
import type { WorldUniforms } from '../uniforms.js'
import { distanceColor, throughAir } from './air.js'
import { districtAt, vigourOf } from './district.js'
import { cycles, line, stripes } from './filters.js'
import {
  AVENUE,
  EXPRESSWAYS,
  FEWEST_BLOCKS,
  LAMP,
  RIVER,
  ROADWAY,
  STREET,
  WARD,
  WARD_PERIOD,
  WAVE_UNIT,
  type Ribbon,
} from './layout.js'
import { skyLight, SolidMaterial } from './solid.js'
import { WINDOW_MAP } from './towers.js'
import type { CityUniforms } from './uniforms.js'

type Float = Node<'float'>

export const HEADLIGHT = [1, 0.82, 0.55] as const
export const TAIL_LIGHT = [1, 0.07, 0.03] as const

/** Metres across a ribbon's axis from its middle. `ribbonOffset` in the systems is the same function. */
function ribbonOffset({ along, spacing, shift, slope, waves }: Ribbon, at: Node<'vec2'>): Float {
  const [run, across] = along === 'x' ? [at.x, at.y] : [at.y, at.x]
  const drift = waves.reduce(
    (sum, [swing, count]) =>
      sum.add(
        run
          .mul(count * WAVE_UNIT)
          .sin()
          .mul(swing),
      ),
    run.mul(slope) as Float,
  )
  return across.add(drift).add(shift).div(spacing).add(0.5).fract().sub(0.5).mul(spacing).toVar()
}

/** The ground, for a unit disc that follows the camera: avenues, side streets, expressways and the river. */
export function createStreetMaterial(world: WorldUniforms, city: CityUniforms, windows: Texture): SolidMaterial {
  const material = new SolidMaterial('Backlot megacity streets')
  const vertex = positionGeometry.mul(city.reach.mul(1.05)).add(world.eye.mul(vec3(1, 0, 1)))
  material.positionNode = vertex
  material.motionNode = motionBetween(world, vec4(vertex, 1), vec4(vertex, 1))
  const point = varying(vertex)
  const light = varying(skyLight(world, city, vec3(0, 1, 0)))

  /** The lights of a road's traffic, as clumps that move along it. `across` is from its middle. */
  const stream = (
    along: Float,
    across: Float,
    inner: number,
    width: number,
    blur: Float,
    which: Float,
  ): Node<'vec3'> => {
    const side = across.sign()
    const lane = across.div(ROADWAY.lane).floor().add(which.mul(16)).add(0.5)
    const travel = along.div(WINDOW_MAP * 16).add(cycles(world, 1 / 170).mul(side))
    const cars = texture(windows, vec2(travel, lane.div(WINDOW_MAP))).level(
      blur
        .div(ROADWAY.lane * 2)
        .max(1)
        .log2(),
    ).y
    const lanes = stripes(across.div(ROADWAY.lane), 0.4, blur.div(ROADWAY.lane)).div(0.4)
    const road = line(across.abs().sub(inner + width / 2), width / 2, blur)
    const hue = mix(vec3(...TAIL_LIGHT), vec3(...HEADLIGHT), across.step(0))
    return hue.mul(cars.mul(4.5).add(0.15).mul(lanes).mul(road).mul(city.traffic))
  }

  material.colorNode = Fn(() => {
    const at = point.xz.add(city.inWard).toVar()
    const blur = at.fwidth().max(0.002).toVar()
    const widest = blur.x.max(blur.y).toVar()
    const offset = point.sub(world.eye).toVar()
    const view = offset.normalize().toVar()
    const whole = at.add(city.ward.mul(WARD)).toVar()
    const wards = at.div(WARD).toVar()
    const ward = wards.floor().add(city.ward).mod(WARD_PERIOD)
    const traits = fractions(scramble(ward.dot(vec2(1, WARD_PERIOD)).toUint().add(city.key).add(uint(1))))
    const blockSize = float(WARD - 2 * AVENUE + 2 * STREET)
      .div(traits.xy.mul(3).floor().add(FEWEST_BLOCKS))
      .toVar()
    const toStreet = wards
      .fract()
      .mul(WARD)
      .sub(AVENUE - STREET)
      .div(blockSize)
      .add(0.5)
      .fract()
      .sub(0.5)
      .mul(blockSize)
      .toVar()
    const toAvenue = wards.add(0.5).fract().sub(0.5).mul(WARD).toVar()
    const district = districtAt(world, city, point).toVar()
    const vigour = vigourOf(district).toVar()

    // The nearer avenue, with x across it and y along it.
    const runsAlongZ = toAvenue.y.abs().step(toAvenue.x.abs()).toVar()
    const turn = (pair: Node<'vec2'>): Node<'vec2'> => mix(pair.yx, pair, runsAlongZ).toVar()
    const [road, soft] = [turn(toAvenue), turn(blur)]
    const which = turn(wards.add(0.5).floor().add(city.ward)).x.mod(16).toVar()
    const avenue = line(road.x, AVENUE, soft.x).toVar()
    const busy = which.mul(0.618).add(0.8).fract().pow2().mul(1.7).add(0.45).mul(vigour).toVar()

    const pools = (along: Float, across: Float): Float =>
      mix(
        along.div(LAMP.pitch).fract().sub(0.5).mul(LAMP.pitch).pow2().add(across.pow2()).div(-70).exp(),
        across.pow2().div(-70).exp().mul(0.46),
        smoothstep(4, 14, widest),
      )
    const streets = line(toStreet.x, STREET - 2, blur.x)
      .mul(pools(at.y, toStreet.x))
      .max(line(toStreet.y, STREET - 2, blur.y).mul(pools(at.x, toStreet.y)))
    const lamps = mix(
      streets.mul(vigour.pow2().mul(2.6)),
      pools(road.y, road.x.abs().sub(LAMP.offset)).mul(1.5).add(0.03),
      avenue,
    )
    // From far off the lamps themselves outshine the road that they light.
    const glare = smoothstep(1.5, 7, widest).mul(1.3).add(2.6)
    const lampColor = mix(
      city.street.rgb,
      mix(city.neon[0].rgb, vec3(0.7), 0.45),
      smoothstep(0.53, 0.58, district.y).mul(avenue.oneMinus()),
    ).toVar()

    const { inner, lanes, lane } = ROADWAY
    const tarmac = line(road.x.abs().sub(inner + (lanes * lane) / 2), (lanes * lane) / 2, soft.x).toVar()
    const crossing = line(road.y, AVENUE - 8, soft.y).toVar()
    const dashes = stripes(road.x.abs().sub(inner).div(lane).add(0.5), 0.04, soft.x.div(lane)).mul(
      stripes(road.y.div(8), 0.4, soft.y.div(8)),
    )
    const zebra = line(road.y.abs().sub(AVENUE - 4), 2, soft.y).mul(stripes(road.x, 0.5, soft.x))
    const slabs = stripes(at.x.div(2), 0.96, blur.x.div(2)).mul(stripes(at.y.div(2), 0.96, blur.y.div(2)))
    const paint = dashes.add(zebra).mul(crossing.oneMinus())
    const albedo = mix(slabs.mul(0.04).add(0.06), paint.mul(0.4).add(0.035), tarmac).mul(world.wetness.mul(-0.3).add(1))
    const color = light
      .add(lampColor.mul(lamps.mul(glare).add(0.1).mul(city.night)))
      .mul(albedo)
      .toVar()
    // Near the camera the cars are drawn one by one.
    const afar = smoothstep(250, 1100, offset.length()).mul(city.night.mul(0.8).add(0.2))
    color.addAssign(stream(turn(whole).y, road.x, inner, lanes * lane, soft.x, which).mul(afar.mul(busy)))

    // Studs of light edge the promenade.
    const studs = line(road.x.abs().sub(inner - 0.6), 0.07, soft.x).mul(stripes(road.y.div(4), 0.6, soft.y.div(4)))
    color.addAssign(city.neon[0].rgb.mul(studs.mul(crossing.oneMinus()).mul(city.night).mul(2)))

    const distant = distanceColor(world, city, view).toVar()
    const toRiver = ribbonOffset(RIVER, whole)
    If(toRiver.abs().lessThan(widest.add(RIVER.half)), () => {
      const shore = float(RIVER.half).sub(toRiver.abs())
      const ripples = noiseAt(world, whole.div(vec2(128, 1024))).x
      const shine = mix(city.street.rgb, city.neon[1].rgb, district.z).mul(
        shore.div(-28).exp().mul(ripples.pow2()).mul(0.7),
      )
      const quay = city.street.rgb.mul(line(shore.sub(4), 1.5, widest).mul(2))
      const water = distant
        .mul(0.5)
        .add(light.mul(vec3(0.04, 0.14, 0.2)))
        .add(shine.add(quay).mul(city.night))
      color.assign(mix(color, water, shore.div(widest).clamp().mul(avenue.oneMinus())))
    })
    EXPRESSWAYS.forEach((way, i) => {
      const across = ribbonOffset(way, whole)
      If(across.abs().lessThan(widest.add(way.half)), () => {
        const cars = stream(way.along === 'x' ? whole.x : whole.y, across, 1, way.half - 4, widest, float(i))
        const deck = light
          .mul(0.1)
          .add(city.street.rgb.mul(0.2).add(cars.mul(1.6)).mul(afar.mul(0.7).add(0.3)).mul(city.night))
        color.assign(mix(color, deck, line(across, way.half, widest)))
      })
    })
    // The lights ahead lie on the road as streaks toward the eye, the more so when it is wet.
    const gloss = view.y.add(1).clamp().pow4().mul(world.wetness.mul(0.6).add(0.3))
    const bearing = noiseAt(
      world,
      view.xz.div(view.xz.length().max(0.01)).mul(0.9).add(whole.sub(offset.xz).div(2048)),
    ).toVar()
    const mirrored = mix(
      city.street.rgb,
      mix(city.neon[0].rgb, city.neon[1].rgb, smoothstep(0.45, 0.55, bearing.z)),
      smoothstep(0.45, 0.6, bearing.y),
    )
    const streaks = mirrored
      .mul(smoothstep(0.45, 0.8, bearing.x.add(filteredNoise(world, point.xz, 16, widest).x.mul(0.45))))
      .mul(smoothstep(20, 120, world.eye.y).oneMinus().mul(city.night).mul(0.3))
    color.addAssign(distant.mul(0.25).add(streaks).mul(gloss))
    return vec4(throughAir(world, city, color, point, distant, vigour), 1)
  })()
  return material
}
