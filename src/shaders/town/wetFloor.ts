import { float, If, int, Loop, mix, positionLocal, smoothstep, vec2, vec3 } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { airColor } from '../haze.js'
import { LAMP_COLOR } from '../lampLight.js'
import type { WorldUniforms } from '../uniforms.js'
import type { FloorUniforms } from './floorField.js'
import { LAMP_HEIGHT, MIRRORED_LAMPS, WINDOW_HEIGHT } from './floorLayout.js'

/** Drops to a metre, and a second. */
const RIPPLES = { density: 2, rate: 1.25 } as const
/** How tightly a lamp's reflection gathers across and along its streak: on wet stone, and on standing water. */
const STREAK = { across: [1300, 3200], along: [16, 130], strength: [0.75, 2.4] } as const
/** A shop's window: half its width in metres, its height over its width, and its brightness beside a lamp's. */
const WINDOW = { radius: 1.7, aspect: 0.5, strength: 0.22 } as const
/** The share of the low sky that a street's buildings hide from its puddles. */
const SKYLINE = 0.45

/** The slope of rings that spread where drops fall. */
export function ripples(world: WorldUniforms, fixed: Node<'vec2'>): Node<'vec2'> {
  const scaled = fixed.mul(RIPPLES.density).toVar()
  const mixed = scaled.floor().mod(64).mul(vec2(0.1031, 0.2973)).add(0.37).fract().toVar()
  const chance = mixed.mul(mixed.yx.add(3.33)).mul(mixed.x.add(mixed.y).add(33.33)).fract().toVar()
  const out = scaled.fract().sub(chance.mul(0.3).add(0.35)).toVar()
  const age = world.time.mul(RIPPLES.rate).add(chance.x.add(chance.y).mul(7)).fract().toVar()
  const front = out.length().sub(age.mul(0.32)).toVar()
  const wave = front
    .mul(70)
    .sin()
    .mul(smoothstep(0, 0.08, front.abs()).oneMinus())
    .mul(age.oneMinus())
  return out.div(out.length().max(1e-3)).mul(wave)
}

/**
 * What wet ground mirrors: the sky, and the nearest lamps and shopfronts as streaks.
 * @param slope Of its surface.
 * @param still From 0 on wet stone to 1 on standing water.
 * @param enclosed From 0 in the open to 1 between walls.
 */
export function mirrored(
  world: WorldUniforms,
  floor: FloorUniforms,
  slope: Node<'vec2'>,
  still: Node<'float'>,
  enclosed: Node<'float'>,
): Node<'vec3'> {
  const sight = positionLocal.sub(world.eye).normalize().toVar()
  const ray = sight.reflect(vec3(slope.x, 1, slope.y).normalize()).toVar()
  const grazing = sight.y.abs().oneMinus().toVar()
  const hidden = smoothstep(0.15, 0.55, ray.y).oneMinus().mul(enclosed).mul(SKYLINE)
  const light = airColor(world, ray)
    .mul(hidden.oneMinus())
    .mul(grazing.pow3().mul(0.85).add(0.08))
    .mul(mix(0.5, 1, still))
    .toVar()

  If(floor.lampArray.element(int(0)).w.greaterThan(0), () => {
    const [across, along, strength] = Object.values(STREAK).map(([rough, smooth]) => mix(rough, smooth, still).toVar())
    const glow = float(0).toVar()
    Loop(MIRRORED_LAMPS, ({ i }) => {
      const lamp = floor.lampArray.element(i)
      const toLamp = lamp.xyz.sub(positionLocal).normalize().toVar()
      const aside = toLamp.x.mul(ray.z).sub(toLamp.z.mul(ray.x))
      // A window is broad and dim, where a lamp is a bright point.
      const isWindow = lamp.y
        .sub(floor.ground.x)
        .step((LAMP_HEIGHT + WINDOW_HEIGHT) / 2)
        .oneMinus()
        .toVar()
      const breadth = isWindow.mul(WINDOW.radius).div(lamp.xyz.distance(positionLocal)).pow2().toVar()
      const widened = (tightness: Node<'float'>, share: number): Node<'float'> =>
        tightness.div(tightness.mul(breadth).mul(share).add(1))
      const miss = aside
        .pow2()
        .mul(widened(across, 1))
        .add(
          toLamp.y
            .sub(ray.y)
            .pow2()
            .mul(widened(along, WINDOW.aspect ** 2)),
        )
      const brightness = mix(world.lamps.place.w, WINDOW.strength, isWindow).mul(lamp.w)
      glow.addAssign(miss.negate().exp().mul(brightness).mul(toLamp.xz.dot(ray.xz).step(0)))
    })
    light.addAssign(vec3(...LAMP_COLOR).mul(glow.mul(strength).mul(grazing.mul(0.8).add(0.2))))
  })
  return light
}
