import { Fn, int, mix, positionGeometry, smoothstep, vec2, vec3, vec4 } from 'three/tsl'
import { OverlayMaterial } from '../overlay.js'
import { pixelSizeAt } from '../pixel.js'
import { handOver } from '../interpolated.js'
import { castShare, placed, readFigure, turnOf } from './figure.js'
import { FOOTING, LEAST_PIXELS, LIST, MODEL } from './layout.js'
import { blendBones, modelOf, onlyBone, transformed } from './skin.js'
import type { FigureContext } from './source.js'

/** In heights. */
const RADIUS = 0.29
/** The darkness at the middle: alone, and beside a sun shadow, where it is only the sky light that is blocked. */
const OPACITY = { alone: 0.68, besideSun: 0.5 } as const
/** Past the reach of sun shadows, a disc is drawn out to stand in for one: its share of the length, and sizes in heights. */
const STAND_IN = { length: 0.7, longest: 2.5, width: 0.33 } as const
/** Metres above the ground. */
const CLEARANCE = 0.025
/**
 * A disc is drawn nearer along the line of sight, so that blades cannot hide it: until it is this share of the way up
 * them, or by at most these metres.
 */
const THROUGH_GRASS = { rise: 0.85, most: 2.5 } as const
/** The same on bare ground, which is drawn coarsely far off: a share of its distance, reached between these metres. */
const OVER_GROUND = { share: 0.005, from: 45, to: 110 } as const
/** Where the body is over the ground: a point in the chest, in heights. */
const TRUNK = [0, 0.55, 0] as const

/** A soft disc on the ground under each figure. The quad's corners are at ±0.5. */
export function createFigureDiscMaterial(context: FigureContext): OverlayMaterial {
  const { world, uniforms, source, table } = context
  const material = new OverlayMaterial('Backlot figure shadows')
  const darkness = handOver('darkness')

  material.positionNode = Fn(() => {
    const figure = readFigure(context, source.slot(int(LIST.discs)))
    const { place, state, look } = figure
    const footing = vec3(look.w, look.w.div(256), look.w.div(65536)).floor().mod(256).toVar()
    const skeleton = modelOf(table, figure, MODEL.motion)
    const trunk = transformed(blendBones(table, figure, skeleton, onlyBone(skeleton.z)), vec3(...TRUNK), 1)
    const middle = placed(figure, turnOf(state.x), trunk.mul(vec3(1, 0, 1)).toVar())
    const sunlit = castShare(world, figure).mul(uniforms.casting).toVar()
    const standIn = uniforms.casting
      .sub(sunlit)
      .mul(smoothstep(0.1, 0.4, uniforms.shadowDepth))
      .toVar()
    const cast = uniforms.shadow.xz.add(1e-6).toVar()
    const along = cast.normalize().toVar()
    const length = cast.length().mul(STAND_IN.length).min(STAND_IN.longest).mul(standIn).toVar()
    const width = mix(2 * RADIUS, STAND_IN.width, standIn)
    const outward = along
      .mul(positionGeometry.x.mul(length.add(2 * RADIUS)).add(length.mul(0.5)))
      .add(vec2(along.y.negate(), along.x).mul(positionGeometry.y.mul(width)))
      .mul(place.w)
      .toVar()
    const rise = outward.dot(footing.xy.sub(128).mul(FOOTING.gradient)).add(CLEARANCE)
    const position = middle.add(vec3(outward.x, rise, outward.y)).toVar()

    const distance = place.xyz.distance(world.eye).toVar()
    const size = smoothstep(LEAST_PIXELS.disc, LEAST_PIXELS.disc * 1.5, place.w.div(pixelSizeAt(world, distance)))
    const opacity = mix(mix(OPACITY.alone, OPACITY.besideSun, sunlit), uniforms.shadowDepth, standIn)
    darkness.vertex.assign(vec4(opacity.mul(state.y).mul(size).mul(distance.mul(world.hazeDensity).negate().exp())))
    const overBlades = footing.z.mul(FOOTING.grass * THROUGH_GRASS.rise).div(world.eye.y.sub(place.y).max(0.1))
    const nearer = overBlades
      .min(distance.reciprocal().mul(THROUGH_GRASS.most))
      .add(smoothstep(OVER_GROUND.from, OVER_GROUND.to, distance).mul(OVER_GROUND.share))
    return mix(position, world.eye, nearer.min(0.5))
  })()

  const softness = smoothstep(0.1, 0.5, positionGeometry.xy.length()).oneMinus()
  material.colorNode = vec4(vec3(0), darkness.pixel.x.mul(softness))
  return material
}
