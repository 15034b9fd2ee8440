import { Matrix4, Quaternion, SphereGeometry, Vector3 } from 'three/webgpu'
import { lerp, smoothstep, TAU, wrap } from '../../../base/math.js'
import { scramble } from '../../../base/random.js'
import { castRig } from '../../../cast/castRig.js'
import { CAST_HEIGHT } from '../../../cast/skeleton.js'
import { PropBuilder } from '../../../props/propBuilder.js'
import type { Stage } from '../../../stage/stage.js'
import type { Beat } from '../../beat.js'
import type { GigContext } from '../../context.js'
import { Musician, REHEARSAL, type MusicianOptions } from '../musician.js'
import type { Physique } from '../physique.js'
import type { Poser } from '../poser.js'
import { Stance, vigourOf, type Manner } from '../stance.js'
import { Gestures } from './gestures.js'
import { addMicrophone, addStand, clipOf, measureMicrophone, MIC, PART, placeStand, type Stand } from './microphone.js'

const MANNER: Manner = {
  apart: 0.1,
  stagger: 0.07,
  dip: 0.025,
  sway: 0.075,
  turn: 0.15,
  rock: 0.05,
  lean: 0.08,
  aside: 0,
}
/** Radians that the chin lifts through a line of a chorus. */
const BELT = 0.14
/** Beats: a line, and the breath that ends it. */
const LINE = 8
const BREATH = 1
/** Metres on a built-in face: the radii of the open mouth, and how far its middle is below the lips' line. */
const MOUTH = { wide: 0.021, tall: 0.0135, deep: 0.006, below: 0.004 } as const
/** Metres from the mark that no part of the stand goes beyond. */
const REACH = 2.4
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)

/** From 0 to 1: whether a line is being sung. */
function voiceOf({ beats, engaged, energy }: Beat): number {
  const place = wrap(beats, LINE)
  const line = smoothstep(0, 0.2, place) * smoothstep(LINE - BREATH + 0.3, LINE - BREATH, place)
  // An intro has less energy than this.
  return engaged * line * smoothstep(0.32, 0.45, energy)
}

/** From 0 to 1: syllables come on the half beats, and a line ends on a held note. */
function openingOf(beat: Beat): number {
  const { beats, energy } = beat
  const syllable = lerp(0.45, 1, (scramble(Math.floor(2 * beats)) % 4) / 3) * Math.abs(Math.sin(TAU * beats))
  const held = smoothstep(LINE - 3, LINE - 2.7, wrap(beats, LINE))
  return voiceOf(beat) * lerp(0.7, 1, energy) * lerp(lerp(0.35, 1, syllable), 1, held)
}

/** A standing player at a microphone, who holds it and tips its stand to follow their mouth. */
export class Singer extends Musician {
  #stand!: Stand
  #gestures!: Gestures
  /** Where the mouth is when the stand is upright, and from the user's model to the upright stand. */
  readonly #home = new Vector3()
  readonly #own = new Matrix4()
  readonly #stance: Stance
  readonly #point = new Vector3()
  readonly #tip = new Quaternion()
  readonly #shape = new Matrix4()

  constructor(stage: Stage, gig: GigContext, options: MusicianOptions) {
    super(stage, gig, options)
    this.#stance = new Stance(options.seed, MANNER)
    this.begin()
  }

  protected refit(body: Physique): void {
    const { instrument, poser } = this
    const skin = this.skinThrough((beat) => this.#sing(poser, beat, 0))
    this.#home.set(0, 0, 0)
    for (const beat of REHEARSAL) {
      poser.reset()
      this.#sing(poser, beat, 0)
      this.#home.addScaledVector(poser.carry('head', body.mouth, this.#point), 1 / REHEARSAL.length)
    }
    const stand = (this.#stand = placeStand(body, this.#home.setX(0), skin))
    const own = instrument && measureMicrophone(instrument)
    this.#gestures = new Gestures(body, stand, own?.handle ?? MIC.handle, this.#stance.phase)

    const builder = new PropBuilder()
    addStand(builder, stand)
    if (own) {
      this.#own.multiplyMatrices(clipOf(stand), own.matrix)
      instrument.object.matrixAutoUpdate = false
    } else addMicrophone(builder, stand)
    // A built-in face has no jaw, so its open mouth is a prop.
    if (poser.figure.rig === castRig()) addMouth(builder)
    const { parts } = this.equip(builder, this.gear, 'Microphone', REACH)
    for (const [name, part] of Object.entries(PART)) Object.assign(parts[part], { name, matrixAutoUpdate: false })
    this.vacate()
  }

  protected play(poser: Poser): void {
    const { beat, platform } = this.gig
    const { mouth, height } = poser.body
    this.#sing(poser, beat, this.stage.world.clock.time)
    const strayed = poser.carry('head', mouth, this.#point).sub(this.#home)
    // Between songs they let the stand come upright, but never push their face into it.
    strayed.set(strayed.x * beat.engaged, this.#stand.tip.y, lerp(Math.min(strayed.z, 0), strayed.z, beat.engaged))
    this.#gestures.make(poser, beat, this.#tipStand(strayed.normalize()), platform.headroom)

    const [open, size] = [openingOf(beat), height / CAST_HEIGHT]
    const wide = size * smoothstep(0, 0.25, open)
    const shape = this.#shape.makeScale(wide * lerp(1, 0.85, open), size * open, wide)
    shape.setPosition(mouth.x, mouth.y - MOUTH.below * size * open, mouth.z + 0.3 * MOUTH.deep * size)
    poser.motion('head', this.props.parts[PART.mouth].matrix).multiply(shape)
  }

  protected override vacate(): void {
    this.#tipStand(UP)
    this.props.parts[PART.mouth].matrix.makeScale(0, 0, 0)
  }

  #tipStand(way: Vector3): Matrix4 {
    const { foot } = this.#stand
    const { matrix } = this.props.parts[PART.pole]
    matrix.makeRotationFromQuaternion(this.#tip.setFromUnitVectors(UP, way))
    matrix.setPosition(this.#point.copy(foot).applyQuaternion(this.#tip).negate().add(foot))
    this.instrument?.object.matrix.multiplyMatrices(matrix, this.#own)
    return matrix
  }

  #sing(poser: Poser, beat: Beat, time: number): void {
    const stance = this.#stance
    const { beats, engaged } = beat
    const vigour = vigourOf(beat)
    stance.stand(poser, beat, time)
    const belt = BELT * vigour * Math.sin((Math.PI * wrap(beats, LINE)) / LINE) ** 2
    const nod = 0.035 * vigour * Math.cos(TAU * (beats - 0.14))
    const gaze = 0.35 * (1 - engaged) * Math.sin(TAU * (time / 8 + stance.phase))
    poser.head(0.02 + nod - belt, 0.6 * stance.yaw + gaze, -3 * stance.roll)
  }
}

function addMouth(builder: PropBuilder): void {
  const { wide, tall, deep } = MOUTH
  builder.part = PART.mouth
  builder.add(new SphereGeometry(1, 12, 8).scale(wide, tall, deep), { color: '#3d1218', roughness: 1 })
  const teeth = new SphereGeometry(1, 8, 4).scale(0.62 * wide, 0.22 * tall, 0.5 * deep)
  builder.add(teeth.translate(0, 0.6 * tall, -0.5 * deep), { color: '#f2ece0' })
}
