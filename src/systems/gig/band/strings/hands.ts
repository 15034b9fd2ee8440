import { lerp, smoothstep, TAU, wrap } from '../../../base/math.js'
import { createStream, scramble } from '../../../base/random.js'
import type { Beat } from '../../beat.js'
import type { HandPose } from '../handPose.js'
import type { Physique } from '../physique.js'
import type { Fretboard, StringRole } from './fretboard.js'
import type { Sling } from './sling.js'

const BAR = 4
/** Bars for which one round of four chords is kept. */
const SAME_ROUND = 32
/** Beats before a bar in which the left hand moves to its chord. */
const CHANGE = 0.45
/** Metres at full size to each side of the middle string that a strum goes, when quiet and in a chorus. */
const STRUM = { least: 0.014, most: 0.055 } as const
/** Radians that the left hand points up from the way that the guitar faces, with fingers to curl and without. */
const WRAP = { fingers: 0.45, mitten: 1.05 } as const
/** In hands: how far the palm is off the strings, which curled fingers then touch. */
const HOVER = { guitar: 0.255, bass: 0.175, mitten: 0.05 } as const

/** Where the hands of a guitarist or a bassist are at any moment, in the fretboard's space. */
export class Hands {
  readonly #chords: number

  /** @param gigSeed All of one band change to the same chords. */
  constructor(
    private readonly role: StringRole,
    private readonly body: Physique,
    private readonly board: Fretboard,
    private readonly sling: Sling,
    gigSeed: string,
  ) {
    this.#chords = createStream(gigSeed, 'chords').int(0, 1 << 30)
  }

  fret({ beats, engaged }: Beat, hand: HandPose): HandPose {
    const { board, sling, body } = this
    const bar = Math.floor(beats / BAR)
    const moved = smoothstep(BAR - CHANGE, BAR - 0.05, beats - bar * BAR)
    const chord = lerp(0.3, lerp(this.#chordAt(bar), this.#chordAt(bar + 1), moved), engaged)
    const lifted = lerp(0.5, Math.sin(Math.PI * moved), engaged)
    const angle = body.fingers ? WRAP.fingers : WRAP.mitten
    const size = body.hand / sling.scale
    hand.point.set(
      lerp(sling.far, sling.near, chord),
      -board.neck - (body.fingers ? 0.09 : 0.03) * size,
      body.fingers ? -0.02 * size : 0.004,
    )
    hand.fingers.set(lerp(0.2, -0.1, chord), Math.sin(angle), Math.cos(angle))
    hand.facing.set(0, Math.cos(angle), -Math.sin(angle))
    hand.elbow.set(-0.45, -1, 0.25)
    // A bassist fingers single notes, where a guitarist holds a shape for the bar.
    const walk = this.role === 'bass' ? 0.12 * engaged * Math.sin(Math.PI * beats) : lerp(0.06, -0.04, chord)
    return hand.close(0.58 + walk - 0.2 * lifted, 0.55, 0.53 - walk - 0.15 * lifted)
  }

  /** A guitar's strings are crossed downward on each beat and upward between. A bass is plucked on each half beat. */
  strike(beat: Beat, hand: HandPose): HandPose {
    const { board, sling, body, role } = this
    const { beats, engaged, energy } = beat
    const size = body.hand / sling.scale
    const hover = size * (body.fingers ? HOVER[role] : HOVER.mitten)
    const swing = engaged * Math.sin(TAU * beats)
    if (role === 'guitar') {
      const stroke = swing * lerp(STRUM.least, STRUM.most, energy ** 1.5)
      hand.point.set(board.pick - 0.1 * size - 0.3 * stroke, 0.06 * size - stroke, hover)
      hand.fingers.set(0.8, -0.55 - 5 * stroke, -0.2)
      hand.facing.set(0, 0.12, -1)
      hand.elbow.set(1, 0.1, 0.05)
      return hand.close(0.55, 0.5, 0.66)
    }
    const pull = engaged * lerp(0.004, 0.011, energy) * Math.sin(2 * TAU * beats)
    const string = engaged * 0.008 * Math.sin((TAU * beats) / (2 * BAR))
    hand.point.set(board.pick - 0.2 * size, (body.fingers ? 0.28 : 0.15) * size + pull + string, hover)
    hand.fingers.set(0.62, -0.78, -0.04)
    hand.facing.set(0, 0, -1)
    hand.elbow.set(1, 0, 0.1)
    return hand.close(0.3 - 0.2 * swing, 0.25, 0.3 + 0.2 * swing)
  }

  /** From 0 by the nut to 1 by the body. Bars go low and high by turns, so that each is a change. */
  #chordAt(bar: number): number {
    const bits = scramble(this.#chords + BAR * Math.floor(bar / SAME_ROUND) + wrap(bar, BAR))
    return (wrap(bar, 2) === 1 ? 0.5 : 0) + (bits % 3) * 0.14
  }
}
