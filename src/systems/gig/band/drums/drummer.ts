import { clamp } from '../../../base/math.js'
import { createStream } from '../../../base/random.js'
import type { Stage } from '../../../stage/stage.js'
import type { Beat } from '../../beat.js'
import type { GigContext } from '../../context.js'
import { Musician, type MusicianOptions } from '../musician.js'
import type { Physique } from '../physique.js'
import type { Poser } from '../poser.js'
import { Surface } from '../surface.js'
import { Kit } from './kit.js'
import { shapeKit, STOOL } from './kitShape.js'
import { layKit, type KitLayout } from './layout.js'
import { fitOwnKit } from './ownKit.js'
import { Posture } from './posture.js'
import { Segue } from './segue.js'
import { createHold, Strokes } from './strokes.js'

/** In heights: the least and the most that is believed to be between the hip joints and the seat. A coat may hang lower. */
const FLESH = { least: 0.025, most: 0.085 } as const
/** Metres that a cushion gives. */
const GIVE = 0.008
/** Metres from the stool that nothing goes beyond, a raised stick included. */
const REACH = 2.4
/** The moment at which a drummer is measured, so that the kit is the same whenever it is fitted. */
// prettier-ignore
const PLAYING: Beat = {
  bpm: 120, beats: 0, playing: true, song: 0, section: 'verse', sectionStart: 0, engaged: 1, energy: 0, cheer: 0,
}

/** A seated player and their kit. */
export class Drummer extends Musician {
  /** Seated, that is under 1.5 m. A model may be nearly all head and trunk. */
  protected override readonly tallest = this.options.model ? 1.66 : 1.76
  #kit!: Kit
  #layout!: KitLayout
  #strokes!: Strokes
  readonly #posture: Posture
  readonly #segue = new Segue()
  readonly #left = createHold()
  readonly #right = createHold()

  constructor(stage: Stage, gig: GigContext, options: MusicianOptions) {
    super(stage, gig, options)
    this.#posture = new Posture(createStream(options.seed, 'drumming').next())
    this.begin()
  }

  protected refit(body: Physique): void {
    const fitted = layKit(body)
    const own = this.instrument && fitOwnKit(this.instrument, fitted)
    const layout = (this.#layout = own?.layout ?? fitted)
    const flesh = this.#measureFlesh(body)
    if (own?.seat) layout.hips = own.seat + flesh
    this.#strokes = new Strokes(layout, body)

    const shape = shapeKit(fitted, layout.hips - flesh, this.#strokes.length, `${this.gig.seed} ${this.options.seed}`)
    this.#kit = new Kit(this.equip(shape, this.gear, 'Drum kit', REACH), fitted)
    if (own) this.#kit.strip(!own.seat)
  }

  protected play(poser: Poser): void {
    const { beat } = this.gig
    const kit = this.#kit
    const left = this.#strokes.at(beat, 'left', this.#left)
    const right = this.#strokes.at(beat, 'right', this.#right)
    const crossed = this.#segue.follow(beat)
    if (crossed < 1) {
      this.#strokes.crossFrom(this.#segue.before, 'left', crossed, left)
      this.#strokes.crossFrom(this.#segue.before, 'right', crossed, right)
    }
    this.#posture.sit(poser, this.#layout, beat, (left.grip.x + right.grip.x) / 2)
    this.#posture.grasp(poser, 'left', left)
    this.#posture.grasp(poser, 'right', right)
    kit.hold('left', left)
    kit.hold('right', right)
    kit.play(beat)
  }

  protected override vacate(): void {
    this.#kit.vacate()
  }

  /** Seats the figure, to find how far below its hip joints the stool must be. */
  #measureFlesh({ height }: Physique): number {
    const { hips, scale } = this.#layout
    this.#posture.sit(this.poser, this.#layout, PLAYING, 0)
    const { trunk } = new Surface(this.poser.figure, this.object.matrix.clone().invert()).corners
    const over = trunk.filter(({ x, z }) => Math.hypot(x, z - STOOL.back * scale) < STOOL.radius * scale)
    const lowest = over.reduce((least, { y }) => Math.min(least, y), hips)
    return clamp(hips - lowest - GIVE, FLESH.least * height, FLESH.most * height)
  }
}
