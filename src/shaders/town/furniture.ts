import {
  attribute,
  diffuseColor,
  float,
  Fn,
  mix,
  normalGeometry,
  positionGeometry,
  positionLocal,
  smoothstep,
  vec3,
  vec4,
} from 'three/tsl'
import { DoubleSide, type Node } from 'three/webgpu'
import { sunlitAt } from '../clouds.js'
import { FoliageMaterial, viewNormal } from '../foliage.js'
import { handOver, interpolated } from '../interpolated.js'
import { LAMP_COLOR, lampLight } from '../lampLight.js'
import { OverlayMaterial } from '../overlay.js'
import { pixelSizeAt } from '../pixel.js'
import type { WorldUniforms } from '../uniforms.js'
import { snowLying, weathered } from '../weather/surface.js'
import { gustAt, oscillate } from '../wind.js'
import { LAMP_HEIGHT, STREET_BOUNCE } from './floorLayout.js'

/** Each item's instance data: (x, y, z, heading) in local space, and (width, height, hue, phase). */
export const ITEM_ATTRIBUTES = ['itemPlace', 'itemLook'] as const
/** For each vertex: how far it bends in the wind, a leaf's own phase or 0, how much it glows, and 1 on foliage. */
export const TRAITS_ATTRIBUTE = 'traits'

/** A lit lantern's radiance, in multiples of the lamps' colour. */
const LANTERN = 5
/** Metres: a halo's radius, and a leaf's flutter. */
const HALO_RADIUS = 1.1
const FLUTTER = 0.06
/** What a tree's hue multiplies its leaves by, from one end of its range to the other. */
const HUES = { cool: [0.72, 0.9, 1], warm: [1.55, 1.2, 0.75] } as const
/** Of the street's bounce: what reaches posts and trunks near the ground, and crowns above it. */
const AMBIENT = { wood: 1.3, leaves: 0.85 } as const

function turned(vector: Node<'vec3'>, heading: Node<'float'>): Node<'vec3'> {
  const [cos, sin] = [heading.cos(), heading.sin()]
  return vec3(vector.x.mul(cos).add(vector.z.mul(sin)), vector.y, vector.z.mul(cos).sub(vector.x.mul(sin)))
}

/** The one material of trees, lamps and benches. */
export function createFurnitureMaterial(world: WorldUniforms): FoliageMaterial {
  const material = new FoliageMaterial('Backlot street furniture', world)
  const [place, look] = ITEM_ATTRIBUTES.map((name) => attribute(name, 'vec4'))
  const traits = attribute(TRAITS_ATTRIBUTE, 'vec4')
  const still = place.xyz.add(turned(positionGeometry.mul(look.xyx), place.w))
  const swayed = (at: WorldUniforms): Node<'vec3'> => {
    const lean = gustAt(at, place.xz)
      .mul(0.6)
      .add(oscillate(at, 0.35, look.w.add(traits.x.mul(0.3))).mul(0.2))
      .add(0.2)
    const flutter = vec3(
      oscillate(at, 1.3, traits.y),
      oscillate(at, 2.1, traits.y.mul(3)),
      oscillate(at, 1.7, traits.y.mul(5)),
    )
    const bend = vec3(at.windDirection.x, 0, at.windDirection.y).mul(lean).mul(traits.x)
    return still.add(bend.add(flutter.mul(traits.y.sign().mul(FLUTTER))).mul(at.windStrength))
  }
  material.positionNode = swayed(world)
  material.motionNode = material.motionFrom(swayed({ ...world, ...world.before }))

  const normal = turned(normalGeometry, place.w)
  const hue = mix(vec3(1), mix(vec3(...HUES.cool), vec3(...HUES.warm), look.z), traits.w)
  const snow = snowLying(world, normal.y.sub(traits.w.mul(0.2)), traits.y.sub(0.5).mul(traits.w))
  material.colorNode = vec4(interpolated(weathered(world, attribute('color', 'vec3').mul(hue), snow)), 1)
  material.normalNode = interpolated(viewNormal(normal)).normalize()
  material.side = DoubleSide

  // Lamps light the underside of a crown and nothing above it.
  const reached = smoothstep(LAMP_HEIGHT - 1, LAMP_HEIGHT + 3, positionLocal.y.sub(place.y)).oneMinus()
  const lit = interpolated(
    vec4(
      lampLight(world, positionLocal.xz)
        .mul(reached)
        .mul(0.8 / Math.PI),
      sunlitAt(world, place.xz),
    ),
  )
  const kind = interpolated(traits)
  material.ambientNode = vec3(...STREET_BOUNCE).mul(mix(AMBIENT.wood, AMBIENT.leaves, kind.w))
  material.sunlitNode = lit.w
  material.translucencyNode = kind.w.mul(0.5)
  material.sheenNode = kind.w.oneMinus().mul(world.wetness.mul(0.3).add(0.05))
  material.emissiveNode = diffuseColor.rgb
    .mul(lit.xyz)
    .add(vec3(...LAMP_COLOR).mul(kind.z.mul(world.lamps.place.w).mul(LANTERN)))
  return material
}

/** The glow in the air round a lit lamp, which also keeps a far one from falling between pixels. */
export function createHaloMaterial(world: WorldUniforms): OverlayMaterial {
  const material = new OverlayMaterial('Backlot lamp halos')
  const sprite = handOver('cornerAndStrength')
  material.positionNode = Fn(() => {
    const light = attribute(ITEM_ATTRIBUTES[0], 'vec4')
      .xyz.add(vec3(0, LAMP_HEIGHT, 0))
      .toVar()
    const distance = light.distance(world.eye).toVar()
    const toEye = world.eye.sub(light).div(distance).toVar()
    const right = vec3(toEye.z, 0, toEye.x.negate()).add(1e-5).normalize().toVar()
    const radius = float(HALO_RADIUS).mul(world.wetness.mul(0.5).add(1)).max(pixelSizeAt(world, distance).mul(3))
    const clear = distance.mul(world.hazeDensity).negate().exp()
    sprite.vertex.assign(vec4(positionGeometry.xy, world.lamps.place.w.mul(clear).mul(smoothstep(1, 4, distance)), 0))
    const spread = right.mul(positionGeometry.x).add(toEye.cross(right).mul(positionGeometry.y))
    return light.add(toEye.mul(0.4)).add(spread.mul(radius))
  })()
  const falloff = sprite.pixel.xy.length().oneMinus().saturate().pow3()
  material.colorNode = vec4(vec3(...LAMP_COLOR).mul(2.4), falloff.mul(sprite.pixel.z).mul(0.55))
  return material
}
