import { Color, Vector3 } from 'three/webgpu'
import { lerp, TAU, wrap } from '../../base/math.js'
import { draw } from '../../base/random.js'
import type { Beat } from '../beat.js'
import type { Mover } from './rig.js'

/** Pairs that go well together. */
const SCHEMES = [
  ['#ff2a6d', '#19b8ff'],
  ['#ff7a1a', '#8a3cff'],
  ['#16d6c0', '#ff3fa4'],
  ['#ffb020', '#2f6bff'],
] as const
const STREAM = { scheme: 1, figure: 2 } as const

/** Real seconds between flashes at the least, which keeps them under three a second whatever the music does. */
const LEAST_GAP = 0.35
/** Real seconds for which the colours stay, at the least. */
const LEAST_HOLD = 1.9
/** Beats a minute over which only every other beat has a flash. */
const FASTEST = 160
/** Seconds in which a flash dies to 1/e, and in which aim, colour and level follow their cue. */
const EASE = { flash: 0.17, aim: 0.22, color: 0.3, level: 0.4, calm: 4 } as const
/** Beats for which the lights keep one figure, and their colours. */
const HOLD = { figure: 16, color: 8, calmColor: 32 } as const
/** The share of a light's level that flashes at full energy. */
const DEPTH = 0.6
/** Levels between songs, and with no energy in a song. */
const LEVEL = { rest: 0.22, quiet: 0.4 } as const

/** Radians that each row points over the level at rest, and that it swings up and down. */
const TILT = { back: [-0.55, 0.33], floor: [0.95, 0.3], front: [-0.05, 0.42] } as const

/** Figures that a row draws: from a lamp's place and the turn of a cycle, how it pans or tilts, from −1 to 1. */
const FIGURES: readonly Record<'pan' | 'tilt', (along: number, turn: number) => number>[] = [
  // A fan that opens and shuts, crossing pairs, circles, and a wave along the row.
  { pan: (along, turn) => along * (0.35 + 0.65 * Math.cos(turn)), tilt: (_, turn) => Math.sin(turn / 2) },
  {
    pan: (along, turn) => -Math.sign(along) * (0.45 + 0.4 * Math.sin(turn)),
    tilt: (along, turn) => Math.cos(turn + 3 * Math.abs(along)),
  },
  { pan: (along, turn) => 0.6 * Math.cos(turn + 2.6 * along), tilt: (along, turn) => Math.sin(turn + 2.6 * along) },
  {
    pan: (along, turn) => 0.45 * along + 0.5 * Math.sin(turn / 2),
    tilt: (along, turn) => Math.sin(turn + 1.5 * along),
  },
]
/** Radians of the widest pan, and beats of a cycle. */
const PAN = 0.62
const CYCLE = { usual: 8, calm: 32 } as const

/** What one moving light is doing. */
export interface Channel {
  /** A unit vector in the platform's frame. */
  readonly aim: Vector3
  readonly color: Color
  /** From 0 to 1, with its flash. */
  level: number
}

/** Runs a rig's lights to the music. It knows nothing of how they are drawn. */
export class LightDesk {
  readonly channels: Channel[]
  /** The two colours of the moment, and the level of the whole and of its flash, each from 0 to 1. */
  readonly colors = [new Color(), new Color()] as const
  level = 0
  flash = 0
  /** From 0 while the gig is shut to 1 while it is on. */
  power = 0
  #palette: readonly Color[] | null = null
  readonly #schemes = SCHEMES.map((pair) => pair.map((color) => new Color(color)))
  readonly #goal = new Vector3()
  #sinceFlash = Infinity
  #flashes = 0
  #count = NaN
  #change = NaN
  #sinceChange = Infinity
  #started = false

  constructor(
    private readonly movers: readonly Mover[],
    private readonly seed: number,
  ) {
    this.channels = movers.map(() => ({ aim: new Vector3(0, -1, 0), color: new Color(), level: 0 }))
  }

  /** With `null`, each song has a seeded pair. */
  setColors(colors: readonly Color[] | null): void {
    this.#palette = colors
  }

  /** @param seconds Real seconds since the last update. */
  update(beat: Beat, on: boolean, calm: boolean, seconds: number): void {
    const { beats, energy, engaged, song } = beat
    const slowness = calm ? EASE.calm : 1
    const step = this.#started ? -seconds / slowness : -Infinity
    this.#started = true
    this.#strike(beat, calm, seconds)
    this.power = lerp(Number(on), this.power, Math.exp(step / EASE.level))
    const level = Number(on) * lerp(LEVEL.rest, lerp(LEVEL.quiet, 1, energy), engaged)
    this.level = lerp(level, this.level, Math.exp(step / EASE.level))

    const scheme = wrap(Math.floor(draw(this.seed, STREAM.scheme, 0) * SCHEMES.length) + song, SCHEMES.length)
    const palette = this.#palette ?? this.#schemes[scheme]
    this.#recolor(Math.floor(beats / (calm ? HOLD.calmColor : HOLD.color)), seconds)
    for (let i = 0; i < 2; i++)
      this.colors[i].lerp(palette[wrap(this.#change + i, palette.length)], 1 - Math.exp(step / EASE.color))

    const figure = FIGURES[Math.floor(draw(this.seed, STREAM.figure, Math.floor(beats / HOLD.figure)) * FIGURES.length)]
    const turn = (beats / (calm ? CYCLE.calm : CYCLE.usual)) * TAU
    const sweep = lerp(0.25, 1, energy)
    const depth = calm ? 0 : DEPTH * energy
    for (let i = 0; i < this.movers.length; i++) {
      const { along, index, row } = this.movers[i]
      const channel = this.channels[i]
      const pan = PAN * (sweep * figure.pan(along, turn) + (row === 'back' ? -0.25 : 0.35) * along)
      const tilt = TILT[row][0] + TILT[row][1] * sweep * figure.tilt(along, turn)
      this.#goal.set(Math.sin(pan) * Math.cos(tilt), Math.sin(tilt), -Math.cos(pan) * Math.cos(tilt))
      channel.aim.lerp(this.#goal, 1 - Math.exp(step / EASE.aim)).normalize()
      channel.color.copy(this.colors[(index + Number(row === 'front')) % 2])
      // Alternate lamps take alternate beats, and all flash together.
      const share = (index + this.#flashes) % 2 ? 0.45 : 1
      channel.level = this.level * (1 - depth + depth * share * this.flash)
    }
  }

  /** A change of colour is a change of brightness too, so a seek must not bring one after another. */
  #recolor(change: number, seconds: number): void {
    this.#sinceChange += seconds
    if (change === this.#change || this.#sinceChange < LEAST_HOLD) return
    this.#change = change
    this.#sinceChange = 0
  }

  #strike({ beats, bpm, playing }: Beat, calm: boolean, seconds: number): void {
    const count = Math.floor(beats / (bpm > FASTEST ? 2 : 1))
    this.#sinceFlash += seconds
    if (count === this.#count + 1 && playing && !calm && this.#sinceFlash >= LEAST_GAP) {
      this.#sinceFlash = 0
      this.#flashes++
    }
    this.#count = count
    this.flash = Math.exp(-this.#sinceFlash / EASE.flash)
  }
}
