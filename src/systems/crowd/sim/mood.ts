import { clamp, lerp, smoothstep, wrap } from '../../base/math.js'
import type { WorldHandle } from '../../world/world.js'

/** The share of people who are out on an ordinary street at night, and where a place stays open late. */
const NIGHT = { ordinary: 0.1, late: 0.5 } as const
/** The hours between which the streets fill, and empty. */
const DAY = { wakes: 5, full: 9, thins: 19, asleep: 23.5 } as const
/** The share that each takes off the street, and the climate's value from which it counts in full. */
const RAIN = { takes: 0.56, full: 0.15, hurries: 0.14 } as const
const OVERCAST = { takes: 0.1, full: 0.65 } as const
/** Rain also sends more indoors. So many more are let out where there are places, to leave the street its share. */
const SHELTERING = 0.1
/** The levels of threat between which people begin to hurry and hurry most, and how much faster that is. */
const THREAT = { from: 0.3, to: 0.9, hurries: 0.45 } as const
/** The most players that people make way for. */
const MOST_PLAYERS = 8
/** Metres in a step past which a player has been put somewhere else. */
const TELEPORT = 1

/** What the crowd knows of the world in this step. */
export class Mood {
  readonly focus = { x: 0.5, z: 0.5 }
  /** From 0 to 1. */
  wet = 0.5
  fear = 0.5
  /** Multiplies everyone's pace. */
  haste = 0.5
  /** Each player's X and Z, and then the metres that it moved along them in this step. */
  readonly players = new Float64Array(4 * MOST_PLAYERS)
  playerCount = 0
  /** The share of a chunk's people who are out, without and with a late place, and how many more where all can shelter. */
  readonly shares = new Float64Array(2).fill(1)
  sheltering = 0

  constructor(
    private readonly world: WorldHandle,
    private readonly steady: boolean,
  ) {}

  read(): void {
    const { climate, conductor, scope } = this.world
    this.wet = clamp(climate.rain / RAIN.full, 0, 1)
    this.fear = smoothstep(THREAT.from, THREAT.to, conductor.threat)
    this.haste = (1 + RAIN.hurries * this.wet) * (1 + THREAT.hurries * this.fear)
    this.playerCount = Math.min(scope.players.length, MOST_PLAYERS)
    for (let k = 0; k < this.playerCount; k++) {
      const { x, z } = scope.players[k].stepped
      const byX = x - this.players[4 * k]
      const byZ = z - this.players[4 * k + 1]
      const walked = Math.abs(byX) + Math.abs(byZ) < TELEPORT
      this.players[4 * k] = x
      this.players[4 * k + 1] = z
      this.players[4 * k + 2] = walked ? byX : 0
      this.players[4 * k + 3] = walked ? byZ : 0
    }
    if (this.steady) return
    const hour = wrap(climate.hour, 24)
    const asleep = 1 - smoothstep(DAY.wakes, DAY.full, hour) + smoothstep(DAY.thins, DAY.asleep, hour)
    // Rain comes with cloud, and its share includes the cloud's.
    const weather = 1 - lerp(OVERCAST.takes * clamp(climate.overcast / OVERCAST.full, 0, 1), RAIN.takes, this.wet)
    this.shares[0] = lerp(1, NIGHT.ordinary, asleep) * weather
    this.shares[1] = lerp(1, NIGHT.late, asleep) * weather
    this.sheltering = SHELTERING * this.wet
  }
}
