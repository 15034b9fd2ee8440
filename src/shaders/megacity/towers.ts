import {
  attribute,
  float,
  Fn,
  If,
  mix,
  positionGeometry,
  smoothstep,
  texture,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl'
import type { Node, Texture } from 'three/webgpu'
import { fractions, scramble } from '../hash.js'
import { interpolated } from '../interpolated.js'
import { motionBetween } from '../motion.js'
import type { WorldUniforms } from '../uniforms.js'
import { distanceColor, throughAir } from './air.js'
import { screenLight, signLight } from './displays.js'
import { districtAt, vigourOf } from './district.js'
import { line, stripes } from './filters.js'
import { FINISH, PIECE_ATTRIBUTES, TRIM } from './layout.js'
import { skyLight, SolidMaterial } from './solid.js'
import { accentOf, type CityUniforms } from './uniforms.js'

/** Windows along each side of the map of which are lit. */
export const WINDOW_MAP = 256
/** Metres from floor to floor, and up and down a wall that a patch of coloured light spreads. */
const STOREY = 4
const SPILL_HEIGHT = 55
const LAMPLIGHT = { warm: [1, 0.5, 0.17], cool: [0.36, 0.7, 1] } as const
/** The share of its distance by which a screen is drawn nearer, to stay in front of its wall in a coarse depth buffer. */
const SCREEN_BIAS = 0.003

const flat = (value: Node<'vec4'>): Node<'vec4'> =>
  varying(value).setInterpolation('flat', 'either') as unknown as Node<'vec4'>
const is = (value: Node<'float'>, code: number): Node<'float'> => value.sub(code).abs().oneMinus().max(0)

/**
 * Every piece of every building. The geometry is a unit prism with `facet`: its face's normal, and half that face's
 * width. Which windows are lit comes from a map with a texel for each, so that mipmaps filter them far off.
 */
export function createTowerMaterial(world: WorldUniforms, city: CityUniforms, windows: Texture): SolidMaterial {
  const material = new SolidMaterial('Backlot megacity towers')
  const [place, size, ownLook, ownMore] = PIECE_ATTRIBUTES.map((name) => attribute<'vec4'>(name, 'vec4'))
  const facet = attribute<'vec4'>('facet', 'vec4')

  const up = positionGeometry.y
  const faded = smoothstep(0.7, 1, place.xzy.distance(world.eye).div(city.detail)).mul(ownLook.x.floor())
  const half = size.xy.mul(faded.oneMinus()).mul(mix(vec2(1), size.zw, up))
  const offset = positionGeometry.xz.mul(half)
  const top = place.w.sub(ownMore.x.mul(positionGeometry.x.mul(0.5).add(0.5)))
  const vertex = vec3(place.x.add(offset.x), mix(place.z, top, up), place.y.add(offset.y))
  material.positionNode = mix(vertex, world.eye, is(ownLook.y, FINISH.screen).mul(SCREEN_BIAS))
  material.motionNode = motionBetween(world, vec4(vertex, 1), vec4(vertex, 1))

  const tangent = vec2(facet.z, facet.x.negate())
  const wallHalf = tangent.mul(half).length().mul(facet.w)
  // On a wall, metres from its middle and from the ground. On a roof, from its middle. Then the same to its edges.
  const surface = varying(mix(vec4(offset.dot(tangent), vertex.y, wallHalf, top), vec4(offset, half), facet.y))
  const point = interpolated(vertex)
  const distant = interpolated(distanceColor(world, city, vertex.sub(world.eye).normalize()))
  const light = flat(vec4(skyLight(world, city, facet.xyz), facet.y))
  const face = flat(vec4(facet.xz, place.z, facet.x.mul(37).add(facet.z.mul(83)).floor()))
  const [look, more] = [flat(ownLook), flat(ownMore)]
  // For each style: a window's pitch, and the share of a bay's width and height that is glass.
  const styled = (values: number[]): Node<'float'> =>
    values.map((value, i) => is(ownMore.w, i).mul(value)).reduce((a, b) => a.add(b))
  const bay = flat(
    vec4(styled([3, 3.6, 2.6, 4.2]), styled([0.92, 0.56, 0.46, 0.8]), styled([0.46, 0.5, 0.86, 0.66]), 0),
  )
  const district = flat(vec4(accentOf(city, ownLook.z), vigourOf(districtAt(world, city, vec3(place.x, 0, place.y)))))
  const [tint, vigour] = [district.xyz, district.w]

  // What the signs across the street throw on a wall: its colour, and the height at which it is strongest.
  const thrown = ownLook.x
    .mul(vec3(53, 91, 29))
    .add(facet.x.mul(0.37))
    .add(facet.z.mul(0.19))
    .fract()
  const spill = flat(
    vec4(
      mix(city.neon[0].rgb, city.neon[1].rgb, thrown.x.step(0.55))
        .add(city.glow.rgb.mul(0.3))
        .mul(thrown.y.pow2().mul(0.2).mul(city.night)),
      thrown.z.mul(170).add(40),
    ),
  )

  material.colorNode = Fn(() => {
    const [own, finish, lit, roof] = [look.x, look.y, look.w, light.w]
    const at = surface.xy.toVar()
    const [stepX, stepY] = [at.dFdx().toVar(), at.dFdy().toVar()]
    const blur = stepX.abs().add(stepY.abs()).max(0.002).toVar()
    const pitch = vec2(bay.x, STOREY)
    const cell = at.div(pitch).toVar()
    const soft = blur.div(pitch).toVar()
    const shift = vec2(own.mul(4001).floor().add(face.w), own.mul(977).floor()).mod(WINDOW_MAP)
    const sharp = cell
      .add(0.5)
      .floor()
      .add(cell.add(0.5).fract().sub(0.5).div(soft.min(1)).clamp(-0.5, 0.5))
    const rooms = texture(windows, sharp.add(shift).div(WINDOW_MAP))
      .grad(stepX.div(pitch).div(WINDOW_MAP), stepY.div(pitch).div(WINDOW_MAP))
      .toVar()

    const lamps = mix(0.12, 1, city.night)
    const stone = mix(vec3(0.2, 0.22, 0.27), vec3(0.42, 0.37, 0.33), own.mul(7).fract()).toVar()
    // From far off the foot of a wall stands in for the street that it hides.
    const footlight = point.distance(world.eye).div(1500).min(1).pow2().mul(vigour).mul(1.1).add(0.36)
    const fromStreet = city.street.rgb
      .mul(point.y.div(-24).exp().mul(footlight))
      .add(city.glow.rgb.mul(point.y.div(-130).exp().mul(0.07)))
    const color = stone.mul(light.xyz.add(fromStreet.mul(city.night).mul(roof.mul(0.9).oneMinus()))).toVar()
    // Under MSAA a pixel's middle can lie outside its face.
    const toEdge = surface.z.sub(at.x.abs()).max(0).toVar()
    const toTop = surface.w
      .sub(mix(at.y, at.y.abs(), roof))
      .max(0)
      .toVar()
    const trim = more.y

    If(roof.greaterThan(0.5), () => {
      const rim = line(toEdge.sub(1), 0.35, blur.x).max(line(toTop.sub(1), 0.35, blur.y))
      const radius = surface.z.min(surface.w).mul(0.6)
      const landing = own.mul(19).fract().step(0.72).mul(radius.step(4)).mul(is(finish, FINISH.plain))
      const pad = line(at.length().sub(radius), 0.3, blur.x.max(blur.y))
        .mul(2)
        .add(line(at.length(), radius, blur.x).mul(0.03))
        .mul(landing)
      const dots = stripes(cell.x, 0.3, soft.x)
        .mul(stripes(cell.y, 0.3, soft.y))
        .mul(rooms.w)
      const plant = stripes(cell.x, 0.7, soft.x)
        .mul(stripes(cell.y, 0.75, soft.y))
        .mul(rooms.x)
      color.mulAssign(plant.mul(1.1).add(rooms.z.mul(0.12)).add(0.6))
      color.addAssign(
        tint
          .mul(
            rim
              .mul(trim.add(is(finish, FINISH.lantern)).min(1))
              .mul(1.7)
              .add(pad),
          )
          .mul(lamps),
      )
      color.addAssign(
        mix(vec3(...LAMPLIGHT.warm), vec3(...LAMPLIGHT.cool), more.z).mul(dots.mul(vigour).mul(9).mul(city.night)),
      )
    })
      .ElseIf(finish.lessThan(FINISH.plain - 0.5), () => {
        const wall = toEdge.sub(1).div(blur.x).add(0.5).clamp().mul(toTop.sub(2.5).div(blur.y).add(0.5).clamp())
        // Piers and plant floors break a wall into panels, each building in its own measure.
        const panels = vec2(
          own.mul(31).fract().mul(5).floor().add(4),
          own.mul(13).fract().mul(14).floor().add(11),
        ).toVar()
        const open = stripes(
          cell.x.div(panels.x).add(0.5),
          panels.x.sub(own.mul(5).fract().step(0.5).mul(0.7)).div(panels.x),
          soft.x.div(panels.x),
        ).mul(stripes(cell.y.sub(0.5).div(panels.y), panels.y.sub(1).div(panels.y), soft.y.div(panels.y)))
        const glass = stripes(cell.x, bay.y, soft.x)
          .mul(stripes(cell.y, bay.z, soft.y))
          .mul(wall)
          .mul(open)
          .toVar()
        const office = is(more.w, 0).add(is(more.w, 3))
        const on = mix(rooms.y, rooms.x, office).toVar()
        const hue = mix(vec3(...LAMPLIGHT.warm), vec3(...LAMPLIGHT.cool), more.z.add(rooms.z.sub(0.5).mul(0.7)).clamp())
        // Close to, a room shows its lit ceiling, a blind drawn part of the way, its furniture and a glazing bar.
        const pane = cell.fract().sub(0.5).div(bay.yz).add(0.5).toVar()
        const traits = fractions(scramble(cell.floor().add(shift).add(WINDOW_MAP).dot(vec2(1, 1024)).toUint()))
        const blind = pane.y.add(traits.x.pow2()).sub(1).div(soft.y.mul(2)).clamp()
        const desk = line(pane.x.sub(traits.y), 0.22, soft.x).mul(line(pane.y, traits.z.mul(0.4), soft.y))
        const room = mix(pane.y.clamp().pow2().mul(1.5).add(0.4).mul(desk.mul(-0.7).add(1)), 0.62, blind)
        const ceiling = mix(
          room.mul(line(pane.x.sub(0.5), 0.02, soft.x).oneMinus()),
          0.75,
          soft.x.max(soft.y).mul(3.5).min(1),
        )
        const view = point.sub(world.eye).normalize()
        const sheen = view.xz.dot(face.xy).abs().oneMinus().pow3().mul(0.4).add(0.1)
        const spilt = spill.rgb
          .mul(vec2(at.x.mul(1.7).add(surface.z), at.y.sub(spill.w)).div(SPILL_HEIGHT).lengthSq().negate().exp())
          .toVar()
        const mirrored = distant
          .mul(sheen)
          .add(light.xyz.mul(vec3(0.05, 0.09, 0.13)))
          .add(spilt.mul(rooms.z.mul(0.25).add(0.15)))
        color.assign(mix(color.add(stone.mul(spilt)), mirrored, glass))
        color.addAssign(
          hue.mul(
            on.mul(on.mul(1.7).add(0.4)).mul(glass).mul(ceiling).mul(lit).mul(vigour.mul(0.4).add(0.6)).mul(lamps),
          ),
        )

        const shops = line(at.y.sub(2.4), 1.7, blur.y).mul(stripes(cell.x.div(2), 0.84, soft.x.div(2)))
        color.addAssign(
          mix(vec3(...LAMPLIGHT.warm), tint, rooms.z).mul(shops.mul(lamps).mul(rooms.y.add(0.25)).mul(0.8)),
        )
        const cornice = line(toTop.sub(1.2), 0.5, blur.y).mul(trim.min(1))
        const wash = toTop
          .div(-11)
          .exp()
          .mul(is(trim, TRIM.wash))
          .mul(glass.oneMinus())
          .mul(stripes(cell.x.div(2), 0.5, soft.x.div(2)).mul(0.12).add(0.07))
        const edges = line(toEdge.sub(0.6), 0.3, blur.x).add(toEdge.div(-3).exp().mul(0.03)).mul(is(trim, TRIM.edges))
        const rings = stripes(at.y.div(STOREY * 9).add(0.5), 0.025, blur.y.div(STOREY * 9)).mul(is(trim, TRIM.rings))
        color.addAssign(tint.mul(cornice.add(wash).add(edges).add(rings).mul(2.2).mul(lamps)))
      })
      .ElseIf(finish.greaterThan(FINISH.plain + 0.5), () => {
        const halfHeight = surface.w.sub(face.z).mul(0.5)
        const panel = {
          at: vec2(at.x, halfHeight.sub(toTop)),
          half: vec2(surface.z, halfHeight),
          blur,
          own,
          accent: look.z,
        }
        If(finish.lessThan(FINISH.screen - 0.5), () => {
          const fins = stripes(at.x.div(2.4), 0.6, blur.x.div(2.4))
          const fall = toTop.div(halfHeight.mul(2)).clamp().pow2().mul(1.3).add(0.14)
          color.addAssign(mix(tint, vec3(1, 0.9, 0.75), 0.15).mul(fins.mul(fall).mul(lamps).mul(lit)))
        })
          .ElseIf(surface.z.lessThan(1), () => void color.mulAssign(float(0.4)))
          .ElseIf(finish.lessThan(FINISH.sign - 0.5), () => void color.assign(screenLight(world, city, panel).mul(lit)))
          .Else(() => void color.assign(signLight(city, panel).mul(lamps.sqrt())))
      })
    return vec4(throughAir(world, city, color, point, distant, vigour), 1)
  })()
  return material
}
