import { clamp, headingOf } from '../../base/math.js'
import { FIXED_STEP } from '../../world/clock.js'
import { draw, STREAM } from './chance.js'
import type { Doorway } from './doorway.js'
import { SITTING } from './errands.js'
import { CLIP, STAGE } from './people.js'
import type { Site } from './site.js'
import { lengthOf, shortest } from './units.js'

/** Ticks that a crossfade takes. */
export const CROSSFADE = 18
/** Metres a second at which a gait begins and ends. Someone who stands has to be pushed harder to take a step. */
const WALK = { from: 0.16, until: 0.08, pushed: 0.35 } as const
const RUN = { from: 2.6, until: 2.3 } as const
/** Seconds over which speed is smoothed, and the head comes round. */
const SPEED_LAG = 0.1
const HEAD_LAG = 0.25
/** Metres or seconds after which a clip is begun again, while Float32 still holds it to half a millimetre. */
const LONGEST = 4096
/** Metres or seconds over which the starts of looping clips are spread. */
const PHASES = 16
/** Radians: the most that a head turns, and past which something is behind them. */
const NECK = { most: 1.15, behind: 2 } as const
/** Metres from which a player is noticed. */
const NOTICE_PLAYER = 4.5
/** Ticks between choices of where to look, a power of two, and that one glance lasts. */
const GAZE = { every: 8, glance: 110 } as const
/** The longest stride at which heads turn. Further off it would not show. */
const GAZE_STRIDE = 2
/** The share of the time that people look at a player, a partner and a window that they pass. */
const INTEREST = { player: 0.6, partner: 0.45, window: 0.4 } as const
/** Seconds that an umbrella takes to open. */
const UMBRELLA = 0.8

/** How someone carries themselves: clip, head, umbrella and presence. Nothing else in the simulation reads these. */
export class Bearing {
  constructor(
    private readonly site: Site,
    private readonly doorway: Doorway,
  ) {}

  /** For someone who has just been placed: no crossfade, and an umbrella already up. */
  start(i: number): void {
    const { people } = this.site
    people.speed[i] = lengthOf(people.vx[i], people.vz[i])
    people.clip[i] = CLIP.idle
    this.#play(i, this.#clipOf(i))
    people.changed[i] = people.tick - CROSSFADE
    people.umbrella[i] = Number(this.#wantsUmbrella(i))
    people.presence[i] = people.stage[i] === STAGE.inside ? 0 : people.fade[i]
  }

  update(i: number): void {
    const { people, mood } = this.site
    const { tick } = people
    const stride = people.stride[i]
    const stage = people.stage[i]
    const seconds = stride * FIXED_STEP
    const byX = people.byX[i]
    const byZ = people.byZ[i]
    const moved = Math.sqrt(byX * byX + byZ * byZ)
    people.odometer[i] -= moved
    // The small addition keeps it from dying away into denormals, which are slow.
    const speed = (people.speed[i] * SPEED_LAG + moved + 1e-9) / (SPEED_LAG + seconds)
    people.speed[i] = speed
    const strolling = stage < STAGE.stand && people.clip[i] === CLIP.walk && speed > WALK.until && speed < RUN.from
    people.byAlong[i] = moved
    if (strolling && tick - people.changed[i] >= CROSSFADE && people.along[i] < LONGEST) people.along[i] += moved
    else this.#animate(i)

    if (stage > STAGE.stand || people.byPresence[i] !== 0 || people.fade[i] < 1 || people.fading[i] < 0) this.#show(i)
    if (stride <= GAZE_STRIDE && ((tick + i) & (GAZE.every - 1)) < stride) this.#look(i)
    const turn = ((people.gaze[i] + 1e-9 - people.headTurn[i]) * seconds) / (HEAD_LAG + seconds)
    people.byHeadTurn[i] = turn
    people.headTurn[i] += turn
    if (mood.wet > 0 || people.umbrella[i] > 0) this.#shelter(i)
  }

  /** Chooses the clip, and moves it and any crossfade on. `byAlong` comes holding the metres that were moved. */
  #animate(i: number): void {
    const { people } = this.site
    const clip = this.#clipOf(i)
    people.byLastAlong[i] = people.byAlong[i]
    if (clip !== people.clip[i] || people.along[i] >= LONGEST) this.#play(i, clip)
    this.#advance(i, clip, people.along, people.byAlong)
    if (people.tick - people.changed[i] < CROSSFADE)
      this.#advance(i, people.lastClip[i], people.lastAlong, people.byLastAlong)
  }

  #shelter(i: number): void {
    const { umbrella, stride } = this.site.people
    const by = ((this.#wantsUmbrella(i) ? 1 : -1) * stride[i] * FIXED_STEP) / UMBRELLA
    umbrella[i] = Math.min(Math.max(umbrella[i] + by, 0), 1)
  }

  /** Moves a clip on, in the unit that `Poses.along` has for it. */
  #advance(i: number, clip: number, along: Float32Array, by: Float32Array): void {
    const seconds = this.site.people.stride[i] * FIXED_STEP
    if (clip === CLIP.sitDown) by[i] = seconds / SITTING.down
    else if (clip === CLIP.standUp) by[i] = seconds / SITTING.up
    else if (clip !== CLIP.walk && clip !== CLIP.run) by[i] = seconds
    along[i] += by[i]
  }

  #show(i: number): void {
    const { people } = this.site
    const stage = people.stage[i]
    const fade = (people.fade[i] = clamp(people.fade[i] + people.fading[i] * people.stride[i], 0, 1))
    const inDoor = stage === STAGE.enter || stage === STAGE.exit
    const presence = Math.fround(stage === STAGE.inside ? 0 : inDoor ? fade * this.doorway.showing(i) : fade)
    people.byPresence[i] = presence - people.presence[i]
    people.presence[i] = presence
  }

  #wantsUmbrella(i: number): boolean {
    const { people, mood } = this.site
    const stage = people.stage[i]
    if (stage === STAGE.enter || stage >= STAGE.inside || people.runUntil[i] > people.tick) return false
    return draw(people.key[i], STREAM.umbrella, 0) > 1 - mood.wet / 2
  }

  #clipOf(i: number): number {
    const { people } = this.site
    const stage = people.stage[i]
    if (stage >= STAGE.sitDown && stage <= STAGE.standUp) return CLIP.sitDown + stage - STAGE.sitDown
    const speed = people.speed[i]
    const clip = people.clip[i]
    if (speed > RUN.from || (clip === CLIP.run && speed > RUN.until)) return CLIP.run
    const walking = clip === CLIP.walk
    if (stage === STAGE.stand || stage === STAGE.led)
      return speed > WALK.pushed || (walking && speed > WALK.from) ? CLIP.walk : people.act[i]
    return speed > WALK.from || (walking && speed > WALK.until) ? CLIP.walk : CLIP.idle
  }

  #play(i: number, clip: number): void {
    const { people } = this.site
    const age = people.tick - people.changed[i]
    const along = people.along[i]
    const back = age < CROSSFADE && clip === people.lastClip[i]
    // The clips of a seat follow on from each other's last frames.
    const fromStart = clip >= CLIP.sitDown && clip <= CLIP.standUp && people.clip[i] !== CLIP.idle
    const spread = fromStart || clip === CLIP.sitDown ? 0 : PHASES * draw(people.key[i], STREAM.phase, people.tick)
    people.along[i] = back ? people.lastAlong[i] : spread
    // A clip that has hardly shown yet is simply replaced.
    if (!back && age < CROSSFADE / 2) return void (people.clip[i] = clip)
    people.changed[i] = people.tick - (back ? CROSSFADE - age : 0)
    people.lastClip[i] = people.clip[i]
    people.lastAlong[i] = along
    people.clip[i] = clip
  }

  #look(i: number): void {
    const { people, mood, doors } = this.site
    const key = people.key[i]
    const stage = people.stage[i]
    const whim = draw(key, STREAM.glance, ((people.tick + (key & 0xff)) / GAZE.glance) | 0)
    const partner = people.partner[i]
    let toX = 0
    let toZ = 0
    if (partner >= 0 && (stage >= STAGE.stand || whim > 1 - INTEREST.partner)) {
      toX = people.x[partner] - people.x[i]
      toZ = people.z[partner] - people.z[i]
    } else if (stage <= STAGE.follow && whim < INTEREST.window) {
      const place = doors.windowBy(people, i)
      toX = place < 0 ? 0 : people.wishX[i] - doors.outX[place]
      toZ = place < 0 ? 0 : people.wishZ[i] - doors.outZ[place]
    }
    for (let k = 0; k < mood.playerCount && whim < INTEREST.player; k++) {
      const x = mood.players[4 * k] - people.x[i]
      const z = mood.players[4 * k + 1] - people.z[i]
      if (lengthOf(x, z) > NOTICE_PLAYER) continue
      toX = x
      toZ = z
    }
    const alarmed = people.runUntil[i] > people.tick
    if (alarmed) {
      toX = stage >= STAGE.stand ? people.alarmX[i] - people.x[i] : 0
      toZ = stage >= STAGE.stand ? people.alarmZ[i] - people.z[i] : 0
    }
    const angle = toX === 0 && toZ === 0 ? 0 : shortest(headingOf(toX, toZ) - people.heading[i])
    const busy = (stage === STAGE.stand || stage === STAGE.led) && people.act[i] === CLIP.lookAround
    people.gaze[i] = busy || (Math.abs(angle) > NECK.behind && !alarmed) ? 0 : clamp(angle, -NECK.most, NECK.most)
  }
}
