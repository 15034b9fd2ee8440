import { Mesh, PlaneGeometry, type ColorRepresentation } from 'three/webgpu'
import { createScreenMaterial, createScreenUniforms } from '../../../shaders/gig/screen.js'
import { isCalm } from '../../../stores/settings.js'
import { checkColor } from '../../base/color.js'
import { worldX, worldZ } from '../../base/frame.js'
import { lerp, smoothstep, wrap } from '../../base/math.js'
import { createStream } from '../../base/random.js'
import { MovingProps } from '../../props/movingProps.js'
import { PropBuilder } from '../../props/propBuilder.js'
import { leasePropMaterial } from '../../props/propMaterial.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { ORDER } from '../../world/phases.js'
import { check, type GigContext } from '../context.js'
import type { Role } from '../stagePlot.js'
import { buildBackline, planBackline } from './backline.js'
import { Beams } from './beams.js'
import { LightDesk } from './desk.js'
import { footprintOf } from './footprint.js'
import { Lighting } from './lighting.js'
import { buildOutdoorStage } from './outdoorStage.js'
import { buildRig, planKeyLights, planRig } from './rig.js'
import { roofOf, shelterOf, solidsOf } from './solids.js'

export interface StageSetOptions {
  roles: readonly Role[]
  /** The colours that the lights go through, two at a time. Default: a seeded pair for each song. Live. */
  colors?: readonly ColorRepresentation[]
}

/** Metres from its origin that a set, and its beams, may reach for each metre of its width. */
const REACH = 3.5
/** How well beams show in full daylight. */
const DAY_HAZE = 0.45
/** The shares of a stage's width and headroom that its screen takes, and beats in which the screen's picture repeats. */
const SCREEN = { width: 0.78, height: 0.66, middle: 0.53, period: 256 } as const

/** All that stands round a band: its amps and its lights, and outdoors the stage itself. */
export class StageSet extends Feature {
  readonly #gig: GigContext
  readonly #desk: LightDesk
  readonly #lighting: Lighting
  readonly #props: MovingProps
  readonly #beams: Beams
  readonly #screen = createScreenUniforms()
  #beats = NaN

  constructor(stage: Stage, gig: GigContext, options: StageSetOptions) {
    super(stage, check.owner)
    const { scope } = stage.world
    const { platform } = gig
    const { frame, room, width } = platform
    const random = createStream(gig.seed, 'set')
    const [gear, movers, keys] = [planBackline(options.roles, platform), planRig(platform), planKeyLights(platform)]
    this.#gig = gig
    this.#desk = new LightDesk(movers, random.int(0, 0x7fffffff))
    this.set(options)

    const builder = new PropBuilder()
    const groundAt = (x: number, z: number): number =>
      scope.ground.heightAt(worldX(frame, x, z), worldZ(frame, x, z)) - frame.y || -platform.rise
    buildBackline(builder, gear, random)
    buildRig(builder, platform, movers, keys)
    if (!room) buildOutdoorStage(builder, platform, groundAt, random)
    const material = leasePropMaterial(stage)
    this.onDispose(() => material.release())
    this.#props = this.own(new MovingProps(builder, material.value, REACH * width))
    this.#props.mesh.castShadow = !room
    this.#beams = new Beams(stage.uniforms, REACH * width)
    this.#lighting = new Lighting(platform, movers, keys, this.#props.parts.slice(1), this.#beams)
    this.object.position.set(frame.x, frame.y, frame.z)
    this.object.rotation.y = frame.heading
    this.object.add(this.#props.object)
    this.#show(this.#beams.mesh)
    if (!room) this.#equipOutdoors()

    for (const solid of solidsOf(platform, gear, groundAt)) this.onDispose(scope.obstacles.add(solid))
    for (const light of this.#lighting.lights) scope.lights.add(light)
    this.onDispose(() => this.#lighting.lights.forEach((light) => scope.lights.delete(light)))
    this.tick('late', ORDER.indoors, () => this.#update())
    this.enter()
  }

  set({ colors }: StageSetOptions): void {
    if (colors !== undefined && !(Array.isArray(colors) && colors.length > 0))
      check.refuse('colors', colors, 'Give a list of one or more colours.')
    this.#desk.setColors(colors?.map((color, i) => checkColor(check, `colors[${i}]`, color)) ?? null)
  }

  #show(mesh: Mesh): void {
    this.object.add(mesh)
    for (const resource of [mesh, mesh.geometry, mesh.material].flat()) this.own(resource)
  }

  #equipOutdoors(): void {
    const { platform } = this.#gig
    const { shelters, overhead, ground } = this.stage.world.scope
    const [width, height] = [platform.width * SCREEN.width, platform.headroom * SCREEN.height]
    const panel = new PlaneGeometry(width, height).rotateY(Math.PI)
    const screen = new Mesh(panel, createScreenMaterial(this.#screen))
    screen.position.set(0, platform.headroom * SCREEN.middle, platform.depth - 0.03)
    this.#screen.size.value.set(width, height)
    this.#show(screen)
    const shelter = shelterOf(platform)
    this.object.add(shelter)
    shelters.add(shelter)
    this.onDispose(() => shelters.delete(shelter))
    this.onDispose(ground.build(footprintOf(platform)))
    this.onDispose(overhead.add(roofOf(platform)))
  }

  #update(): void {
    const { world, uniforms } = this.stage
    const { beat, on, shown, platform } = this.#gig
    const { delta, elapsed } = world.clock
    const desk = this.#desk
    const calm = isCalm(world.settings.getState())
    // Audio may play on in a paused world, and a clock that is sped up must not speed up the flashes.
    desk.update(beat, on, calm, beat.beats === this.#beats ? Math.min(delta, elapsed) : elapsed)
    this.#beats = beat.beats
    const day = platform.room ? 0 : smoothstep(-0.05, 0.2, uniforms.sunDirection.value.y)
    this.#lighting.update(desk, lerp(1, DAY_HAZE, day))
    this.#props.object.visible = shown
    this.#beams.mesh.visible = shown && desk.level > 0.002

    const screen = this.#screen
    screen.colors[0].value.copy(desk.colors[0])
    screen.colors[1].value.copy(desk.colors[1])
    screen.level.value = desk.level
    screen.flash.value = desk.flash
    screen.turn.value = wrap(screen.turn.value + (calm ? 0.15 : 1) * Math.min(delta, elapsed) * 2, SCREEN.period)
    if (desk.power > 0.002 && shown && world.clock.running) world.invalidate()
  }
}
