import { GOLDEN, wrap } from '../../base/math.js'
import { draw, mix } from '../../base/random.js'
import { BEAT } from '../../cast/motion/beat.js'
import { FIGURE_CLIPS, type FigureClip, type Poses } from '../../figures/poses.js'
import type { Beat } from '../beat.js'

/** What a move keeps time by. */
const BY = { beat: 0, halfTime: 1, clock: 2, stride: 3 } as const

const moveOf = (clip: FigureClip, by: number): number => FIGURE_CLIPS.indexOf(clip) * 4 + by
const DANCES = /* @__PURE__ */ (['dance4', 'dance2', 'dance1', 'dance2', 'dance3'] as const).map((clip) =>
  moveOf(clip, BY.beat),
)
const SWAY = /* @__PURE__ */ moveOf('sway', BY.beat)
const CLAP = /* @__PURE__ */ moveOf('clap', BY.beat)
const CHEER = /* @__PURE__ */ moveOf('cheer', BY.clock)
const APPLAUD = /* @__PURE__ */ moveOf('clap', BY.clock)
const IDLE = /* @__PURE__ */ moveOf('idle', BY.clock)
const LOOK = /* @__PURE__ */ moveOf('lookAround', BY.clock)
const TALK = /* @__PURE__ */ moveOf('talk', BY.clock)
const WALK = /* @__PURE__ */ moveOf('walk', BY.stride)
const NONE = 255

/** A slot's random streams. A number is never reused or changed. */
const STREAM = { dances: 1, lag: 2, offset: 3, temper: 4, phrase: 5, favourite: 6, rate: 7, rest: 8 } as const
const DANCERS = 1 / 3
/** Beats by which someone may be early or late. */
const LAG = 0.09
/** Beats after which each thinks again about what to do. */
const PHRASE = 32
/** The share of the others who clap, with no energy in the music and with all. */
const CLAPPING = [0.05, 0.45] as const
/** Beats a minute over which the first, and the last, go to half time. */
const HALF_TIME = [135, 190] as const
/** Seconds from one move to the next. */
const CROSSFADE = 0.45
/** Beats, and seconds, after which a count starts again to keep its precision. Each built-in clip fits it. */
const PERIOD = 3840

export type Doing = 'dancing' | 'swaying' | 'clapping' | 'cheering' | 'waiting' | 'walking'

/** How each of an audience moves to the music. */
export class Moves {
  /** Metres that each has walked, or less than 0 while they stand. The owner writes it. */
  readonly walked: Float32Array
  readonly #key: Int32Array
  readonly #dances: Uint8Array
  /** Whole beats, which put neighbours at other points of one clip, plus their lag. */
  readonly #shift: Float32Array
  /** From 0, for the first to start and the last to stop, to 1. */
  readonly #temper: Float32Array
  readonly #rate: Float32Array
  /** What each does to the music, and the count of beats between which that holds. */
  readonly #groove: Uint8Array
  readonly #phrase: Float64Array
  readonly #move: Uint8Array
  readonly #lastMove: Uint8Array
  /** The weight that the last move still has. */
  readonly #left: Float32Array
  readonly #clocks = new Float64Array(3)
  #section = ''

  constructor(
    capacity: number,
    private readonly seed: number,
  ) {
    const floats = (): Float32Array => new Float32Array(capacity)
    const bytes = (): Uint8Array => new Uint8Array(capacity)
    this.walked = floats().fill(-1)
    this.#key = new Int32Array(capacity)
    this.#phrase = new Float64Array(capacity)
    ;[this.#shift, this.#temper, this.#rate, this.#left] = [floats(), floats(), floats(), floats()]
    ;[this.#dances, this.#groove, this.#move, this.#lastMove] = [bytes(), bytes(), bytes(), bytes()]
  }

  /** Gives figure `i` the style of a slot. */
  cast(i: number, slot: number): void {
    const key = (this.#key[i] = mix(this.seed, slot))
    this.#dances[i] = Number((draw(this.seed, STREAM.dances, 0) + slot * GOLDEN) % 1 < DANCERS)
    this.#shift[i] = Math.floor(draw(key, STREAM.offset, 0) * PHRASE) + LAG * (2 * draw(key, STREAM.lag, 0) - 1)
    this.#temper[i] = 0.05 + 0.85 * draw(key, STREAM.temper, 0)
    this.#rate[i] = 0.85 + 0.4 * draw(key, STREAM.rate, 0)
    this.#phrase[i] = NaN
    this.#move[i] = NONE
  }

  doing(i: number): Doing {
    const move = this.#move[i]
    if (move === WALK) return 'walking'
    if (move === CHEER || move === APPLAUD) return 'cheering'
    if ((move & 3) >= BY.clock) return 'waiting'
    return this.#dances[i] ? 'dancing' : move >> 2 === CLAP >> 2 ? 'clapping' : 'swaying'
  }

  /** Writes the clips of the first `poses.count`. */
  write(poses: Poses, beat: Beat, time: number, delta: number): void {
    const { beats, engaged, cheer, section } = beat
    const { walked } = this
    const { clip, along, lastClip, lastAlong, lastWeight, count } = poses
    const shift = this.#shift
    const temper = this.#temper
    const moves = this.#move
    const lefts = this.#left
    const phrases = this.#phrase
    const clocks = this.#clocks
    clocks[BY.beat] = wrap(beats, PERIOD) * BEAT
    clocks[BY.halfTime] = wrap(beats / 2, PERIOD) * BEAT
    clocks[BY.clock] = wrap(time, PERIOD)
    if (section !== this.#section) phrases.fill(NaN)
    this.#section = section
    const fade = delta / CROSSFADE

    for (let i = 0; i < count; i++) {
      const phrase = Math.floor((beats + shift[i]) / PHRASE)
      if (phrase !== phrases[i]) {
        phrases[i] = phrase
        this.#groove[i] = this.#chooseGroove(i, beat)
      }
      const wanted =
        walked[i] >= 0
          ? WALK
          : cheer > temper[i] * 0.8
            ? this.#key[i] & 1 || this.#dances[i]
              ? CHEER
              : APPLAUD
            : engaged > temper[i]
              ? this.#groove[i]
              : this.#chooseRest(i, beat)
      lefts[i] = lefts[i] > fade ? lefts[i] - fade : 0
      if (wanted !== moves[i] && (lefts[i] === 0 || wanted === WALK || moves[i] === NONE)) {
        lefts[i] = moves[i] === NONE ? 0 : 1
        this.#lastMove[i] = moves[i]
        lastAlong[i] = along[i]
        moves[i] = wanted
      }
      const by = moves[i] & 3
      clip[i] = moves[i] >> 2
      if (by !== BY.stride) along[i] = clocks[by] * (by === BY.clock ? this.#rate[i] : 1) + shift[i] * BEAT
      else if (walked[i] >= 0) along[i] = walked[i]
      const left = lefts[i]
      lastWeight[i] = left * left * (3 - 2 * left)
      if (left === 0) continue
      const lastBy = this.#lastMove[i] & 3
      lastClip[i] = this.#lastMove[i] >> 2
      if (lastBy !== BY.stride)
        lastAlong[i] = clocks[lastBy] * (lastBy === BY.clock ? this.#rate[i] : 1) + shift[i] * BEAT
    }
  }

  #chooseGroove(i: number, { bpm, section }: Beat): number {
    const key = this.#key[i]
    const chance = draw(key, STREAM.phrase, this.#phrase[i] | 0)
    const by = bpm > HALF_TIME[0] + (HALF_TIME[1] - HALF_TIME[0]) * (1 - this.#temper[i]) ? BY.halfTime : BY.beat
    if (!this.#dances[i]) return (chance < CLAPPING[Number(section === 'chorus')] ? CLAP : SWAY) + by
    // Each comes back to their own dance more often than not.
    const choice = chance < 0.6 ? draw(key, STREAM.favourite, 0) : (chance - 0.6) / 0.4
    return DANCES[Math.floor(choice * DANCES.length)] + by
  }

  #chooseRest(i: number, { song }: Beat): number {
    const chance = draw(this.#key[i], STREAM.rest, song)
    return chance < 0.6 ? IDLE : chance < 0.82 ? LOOK : TALK
  }
}
