import { Matrix4, Plane, Vector3 } from 'three/webgpu'
import { lerp, smoothstep, TAU, wrap } from '../../../base/math.js'
import { createStream } from '../../../base/random.js'
import { PropBuilder } from '../../../props/propBuilder.js'
import type { Stage } from '../../../stage/stage.js'
import type { Beat } from '../../beat.js'
import type { GigContext } from '../../context.js'
import { HandPose } from '../handPose.js'
import { Musician, type MusicianOptions } from '../musician.js'
import type { Physique } from '../physique.js'
import type { Poser } from '../poser.js'
import { Stance, vigourOf, type Manner } from '../stance.js'
import type { StringRole } from './fretboard.js'
import { GuitarShape } from './guitarShape.js'
import { Hands } from './hands.js'
import { measureGuitar } from './ownGuitar.js'
import { slingOn } from './sling.js'
import { PART, Strap } from './strap.js'

const MANNERS: Record<StringRole, Manner> = {
  guitar: { apart: 0.15, stagger: 0.09, dip: 0.06, sway: 0.05, turn: 0.15, rock: 0.11, lean: 0.02, aside: 0.18 },
  bass: { apart: 0.12, stagger: 0.05, dip: 0.045, sway: 0.07, turn: 0.14, rock: 0.06, lean: 0, aside: 0.14 },
}
/** Radians that the neck points up: the least and the most that a player likes, and how far they swing it in a chorus. */
const TILT = { least: 0.38, most: 0.55, swing: 0.07 } as const
/** Radians: a nod in a chorus, and a look down at the left hand. */
const NOD = 0.17
const LOOK = { pitch: 0.3, yaw: 0.6 } as const
const STRAPS = ['#2a2024', '#5a3320', '#7d2228', '#c9b48c'] as const
/** Metres from the mark that no part of it goes beyond. */
const REACH = 2.4

/** A standing player with a guitar or a bass on a strap. */
export class Guitarist extends Musician {
  #hands!: Hands
  #elbow = 0
  /** From the fretboard's space to the player's at rest, and back, and from the user's model to the player's at rest. */
  readonly #slung = new Matrix4()
  readonly #unslung = new Matrix4()
  readonly #own = new Matrix4()
  readonly #stance: Stance
  readonly #left = new HandPose('left')
  readonly #right = new HandPose('right')
  readonly #raised = new HandPose('right')
  readonly #held = new Matrix4()
  readonly #bridge = new Vector3()
  readonly #face = new Plane()
  readonly #swing = new Matrix4()

  constructor(
    stage: Stage,
    gig: GigContext,
    options: MusicianOptions,
    private readonly role: StringRole,
  ) {
    super(stage, gig, options)
    this.#stance = new Stance(options.seed, MANNERS[role])
    this.begin()
  }

  protected refit(body: Physique): void {
    const { role, instrument, poser } = this
    const random = createStream(this.options.seed, 'sling')
    const shape = new GuitarShape(role, this.options.seed)
    const own = instrument && measureGuitar(instrument, role)
    const board = own?.fretboard ?? shape.fretboard
    const skin = this.skinThrough((beat) => this.#stand(poser, beat, 0), poser.waist)
    const sling = slingOn(body, skin, board, random.range(TILT.least, TILT.most))
    this.#hands = new Hands(role, body, board, sling, this.gig.seed)
    this.#elbow = sling.elbow
    this.#unslung.copy(this.#slung.copy(sling.matrix)).invert()

    const builder = new PropBuilder()
    const strap = new Strap(body, board, sling.matrix)
    strap.addTo(builder, { color: random.pick(STRAPS), roughness: 0.75 })
    if (own) {
      this.#own.multiplyMatrices(sling.matrix, own.matrix)
      this.carried.add(instrument.object)
      instrument.object.matrixAutoUpdate = false
    } else shape.addTo(builder, sling.matrix)
    const props = this.equip(builder, this.carried, role === 'guitar' ? 'Guitar' : 'Bass', REACH)
    strap.bind(props.mesh.geometry)
    for (const [name, part] of Object.entries(PART)) Object.assign(props.parts[part], { name, matrixAutoUpdate: false })
  }

  protected play(poser: Poser): void {
    const { beat, platform } = this.gig
    const { parts } = this.props
    this.#stand(poser, beat, this.stage.world.clock.time)
    poser.motion(poser.chest, parts[PART.strapHigh].matrix)
    const waist = poser.motion(poser.waist, parts[PART.strapLow].matrix)
    const swing = TILT.swing * vigourOf(beat) * Math.sin(TAU * (beat.beats / 4 + this.#stance.phase))
    const held = this.#held.multiplyMatrices(waist, this.#slung).multiply(this.#swing.makeRotationZ(swing))
    const moved = parts[PART.instrument].matrix.multiplyMatrices(held, this.#unslung)
    this.instrument?.object.matrix.multiplyMatrices(moved, this.#own)

    this.#hands.fret(beat, this.#left).carry(held).apply(poser)
    const right = this.#hands.strike(beat, this.#right).carry(held)
    const cheer = smoothstep(0.15, 0.9, beat.cheer)
    right.blend(this.#raised.aloft(poser, beat.beats / 2 + this.#stance.phase, platform.headroom), cheer)
    const face = this.#face
    face.normal.setFromMatrixColumn(held, 2).normalize()
    face.constant = cheer * poser.body.arm - this.#elbow - face.normal.dot(this.#bridge.setFromMatrixPosition(held))
    right.apply(poser, face)
  }

  #stand(poser: Poser, beat: Beat, time: number): void {
    const stance = this.#stance
    const { beats, engaged } = beat
    stance.stand(poser, beat, time)
    // They watch the neck through every other change of chord.
    const turn = wrap(beats + (stance.phase < 0.5 ? 2.5 : 6.5), 8)
    const look = engaged * smoothstep(0, 1, turn) * smoothstep(4.5, 3.3, turn)
    const nod = NOD * vigourOf(beat) * Math.cos(TAU * (beats - 0.14))
    const gaze = lerp(0.3, 0.12, engaged) * Math.sin(TAU * (time / 11 + stance.phase))
    poser.head(0.05 * engaged + LOOK.pitch * look + nod, stance.yaw + lerp(gaze, LOOK.yaw, look), -stance.roll)
  }
}
