import { attribute, float, mix, positionGeometry, smoothstep, varying, vec2, vec3, vec4 } from 'three/tsl'
import { CustomBlending, OneFactor, OneMinusSrcAlphaFactor, type Node } from 'three/webgpu'
import { noiseAt } from '../noise.js'
import { OverlayMaterial } from '../overlay.js'
import { pixelSizeAt } from '../pixel.js'
import type { WorldUniforms } from '../uniforms.js'

/**
 * A capsule that faces the eye, in local space:
 * - its head, and the radius there
 * - the way to its tail, and the radius there
 * - the light that it gives, and how much it hides
 * - its `SHAPE`, its strength at the tail, and for a puff a number of its own and the share of its life that is over
 */
export const SPRITE_ATTRIBUTES = ['spriteHead', 'spriteTail', 'spriteColor', 'spriteMore'] as const

/** A ribbon is a glow with no ends, so that many join into a trail. A puff's red is its heat, and its green its paleness. */
export const SHAPE = { glow: 0, ribbon: 1, ring: 2, puff: 3 } as const

/** Fire from its coolest to its hottest. */
const FIRE = { dull: [0.55, 0.05, 0.005], bright: [1.9, 0.42, 0.015], core: [4.5, 2.3, 0.3] } as const
const SMOKE = { dark: [0.09, 0.08, 0.085], pale: [0.55, 0.48, 0.4] } as const
/** What lights smoke at night. */
const NIGHT_LIGHT = [0.22, 0.15, 0.2] as const
/** Pixels. A thinner sprite is drawn this wide, and fainter. */
const LEAST_RADIUS = 1.1

/** A billow that burns from its middle out, cools to smoke, and frays away. Premultiplied. */
function puff(world: WorldUniforms, at: Node<'vec2'>, color: Node<'vec4'>, more: Node<'vec4'>): Node<'vec4'> {
  const noise = noiseAt(world, at.mul(0.075).add(vec2(more.z, more.z.mul(7).add(more.w.mul(0.04)))))
    .sub(0.5)
    .toVar()
  const body = at.length().oneMinus().toVar()
  const billow = body.add(noise.x.mul(smoothstep(0, 0.35, body)).mul(1.1)).toVar()
  const cover = smoothstep(0, more.w.mul(0.3).add(0.07), billow.sub(more.w.pow2().mul(0.55)).sub(0.1)).mul(color.a)
  const heat = color.r.mul(billow.mul(1.35).add(noise.y.mul(0.9)).sub(0.05)).toVar()
  const fire = mix(
    mix(vec3(...FIRE.dull).mul(smoothstep(0.16, 0.3, heat)), vec3(...FIRE.bright), smoothstep(0.3, 0.55, heat)),
    vec3(...FIRE.core),
    smoothstep(0.62, 1.15, heat),
  )
  const day = smoothstep(-0.1, 0.2, world.sunDirection.y)
  const light = mix(vec3(...NIGHT_LIGHT), world.horizonColor.rgb.mul(0.6).add(0.7), day)
  const shade = at.y.mul(-0.45).add(noise.y.mul(0.9)).add(0.8).max(0.2)
  return vec4(
    mix(vec3(...SMOKE.dark), vec3(...SMOKE.pale), color.g)
      .mul(light)
      .mul(shade)
      .mul(heat.mul(-2).add(1).max(0))
      .add(fire.div(world.exposure)),
    1,
  ).mul(cover)
}

/** The one material of bolts, lamps, trails, sparks, fire and smoke. Its geometry's z is 0 at the head and 1 at the tail. */
export function createSpriteMaterial(world: WorldUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot pursuit sprites')
  const [head, tail, color, more] = SPRITE_ATTRIBUTES.map((name) => attribute<'vec4'>(name, 'vec4'))
  const end = positionGeometry.z
  const offset = head.xyz.add(tail.xyz.mul(end)).sub(world.eye).toVar()
  const distance = offset.length().max(1e-3).toVar()
  const ray = offset.div(distance).toVar()
  const wanted = mix(head.w, tail.w, end).toVar()
  const radius = wanted.max(pixelSizeAt(world, distance).mul(LEAST_RADIUS)).toVar()
  // With no tail it stands upright.
  const aside = ray
    .cross(tail.xyz.add(vec3(1e-6, 1e-4, 0)))
    .normalize()
    .toVar()
  const capped = more.x.sub(SHAPE.ribbon).abs().min(1)
  const corner = vec2(positionGeometry.x, positionGeometry.y.mul(capped)).toVar()
  const spread = aside.mul(corner.x).add(aside.cross(ray).mul(corner.y)).mul(radius)
  // Drawn nearer and smaller, it looks the same and is not cut off by the wall that it lies on.
  const nearer = wanted.mul(0.8).div(distance).min(0.5).oneMinus()
  material.positionNode = world.eye.add(offset.add(spread).mul(nearer))

  const clear = distance.mul(world.hazeDensity).mul(-0.5).exp()
  const near = smoothstep(1, 3, distance.div(wanted.max(0.3)))
  const strength = varying(mix(1, more.y, end).mul(wanted.div(radius)).mul(clear).mul(near))
  const [at, paint, traits] = [varying(corner), varying(color), varying(more)]
  const body = at.length().oneMinus().max(0).toVar()
  const brightest = paint.r.max(paint.g).max(paint.b)
  const glow = vec4(
    paint.rgb.mul(body.pow3()).add(brightest.mul(smoothstep(0.7, 1, body)).mul(0.3)),
    paint.a.mul(smoothstep(0.1, 0.7, body)),
  )
  const ring = paint.mul(smoothstep(0, 0.02, body).mul(body.mul(-32).exp()))
  const isShape = (shape: number): Node<'float'> => float(traits.x.sub(shape).abs().lessThan(0.5))
  const billow = puff(world, vec2(at.x, at.y.negate()), paint, traits)
  material.outputNode = mix(mix(glow, ring, isShape(SHAPE.ring)), billow, isShape(SHAPE.puff)).mul(strength)
  return Object.assign(material, { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor })
}
