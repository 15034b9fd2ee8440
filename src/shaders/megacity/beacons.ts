import { attribute, mix, positionGeometry, smoothstep, varying, vec3, vec4 } from 'three/tsl'
import { AdditiveBlending } from 'three/webgpu'
import { OverlayMaterial } from '../overlay.js'
import { pixelSizeAt } from '../pixel.js'
import type { WorldUniforms } from '../uniforms.js'
import { clearness } from './air.js'
import { cycles } from './filters.js'
import { BEAM } from './layout.js'
import type { CityUniforms } from './uniforms.js'

const TAU = Math.PI * 2
/** Hertz: a beacon's pulse, and a searchlight's sweep. */
const RATE = { pulse: 0.45, sweep: 0.035 } as const
const RED = [1, 0.04, 0.02] as const

/** The red lights on masts, and the searchlights. Each is a square that faces the eye. */
export function createBeaconMaterial(world: WorldUniforms, city: CityUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot megacity beacons')
  const beacon = attribute<'vec4'>('beacon', 'vec4')
  const [foot, own, beam] = [beacon.xzy, beacon.w.fract(), beacon.w.floor()]
  const corner = positionGeometry.xy
  const offset = foot.sub(world.eye).toVar()
  const distance = offset.length().toVar()
  const ray = offset.div(distance).toVar()
  const radius = pixelSizeAt(world, distance).mul(2.2).max(2.4).toVar()

  const turn = cycles(world, RATE.sweep).fract().mul(city.lively).add(own).mul(TAU).toVar()
  const axis = vec3(
    turn.sin().mul(BEAM.lean),
    1,
    turn
      .mul(2)
      .add(own.mul(40))
      .cos()
      .mul(BEAM.lean * 0.6),
  )
    .normalize()
    .toVar()
  const across = ray.cross(axis).toVar()
  const aside = across.normalize().toVar()
  const gone = corner.y.mul(0.5).add(0.5)
  const width = gone.mul(BEAM.width).add(radius).toVar()
  const shaft = axis.mul(gone.mul(BEAM.length)).add(aside.mul(corner.x.mul(width)))
  const spot = aside.mul(corner.x).add(aside.cross(ray).mul(corner.y)).sub(ray).mul(radius)
  material.positionNode = foot.add(mix(spot, shaft, beam))

  const pulse = mix(
    0.6,
    smoothstep(-0.4, 0.8, cycles(world, RATE.pulse).add(own).fract().mul(TAU).sin()).mul(0.85).add(0.15),
    city.lively,
  )
  const red = vec3(...RED).mul(pulse.mul(14).div(radius))
  // A beam is a flat ribbon, which would show if it were seen from its end.
  const white = mix(city.neon[0].rgb, vec3(1), 0.55).mul(smoothstep(0.15, 0.6, across.length()).mul(0.26))
  const color = varying(
    mix(red, white, beam)
      .mul(clearness(world, city, foot).y)
      .mul(city.night),
  )
  const shape = varying(vec4(corner.x.mul(width), corner.y, width, beam))
  const off = shape.x.div(shape.z).pow2()
  const round = off.add(shape.y.pow2()).oneMinus().max(0).pow3()
  const left = shape.y.mul(-0.5).add(0.5).clamp()
  const soft = off.oneMinus().max(0).pow2().mul(left.pow2().mul(0.45).add(left.pow4().pow4()))
  material.colorNode = vec4(color, mix(round, soft, shape.w))
  material.blending = AdditiveBlending
  return material
}
