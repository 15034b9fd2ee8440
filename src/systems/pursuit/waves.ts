import { Vector3 } from 'three/webgpu'
import type { RandomStream } from '../base/random.js'
import type { Chase } from './chase.js'
import type { Craft } from './craft.js'
import { SIDES } from './guns.js'

/** It acts, and yields the seconds until it next does. Stations are metres right, up and ahead of the quarry's gaze. */
export type Script = Generator<number, never, void>
type Scene = Generator<number, void, void>

/**
 * Whether a support craft is shot down in a wave, and whether the drone is. The first wave has both, as it may be
 * all that a film shows.
 */
const FATES = [
  { loss: true, kill: true },
  { loss: false, kill: true },
  { loss: true, kill: false },
] as const

type Fate = (typeof FATES)[number]

/** Metres ahead within which a craft does not choose to come down. */
const CRASH_SITE = 35
/** Seconds between the shots of a burst. */
const RATE = 0.13
/** Each support craft's station, for a wave that opens on the right. They leave the middle to the drone. */
const FORMATION = [
  [4.2, -2.2, 9.5],
  [-7, -1.4, 15],
  [7, 3.8, 13],
  [-11, 5, 21],
] as const

/** Wave after wave. Each has the same four scenes, and differs in sides, counts, marks and fates. */
export function* playWaves(chase: Chase, random: RandomStream): Script {
  // The quarry's speed is not known at once.
  yield 0.4
  for (let fate: Fate = FATES[0]; ; fate = random.pick(FATES)) {
    const side = random.pick(SIDES)
    yield* overtake(chase, random, side)
    yield* harry(chase, random, -side)
    if (chase.units.length > 0) yield* dogfight(chase, random, side, fate)
    else yield* harry(chase, random, side)
    for (const craft of chase.craft) {
      craft.leave()
      yield 0.3
    }
    while (chase.busy) yield 0.1
    yield random.range(0.3, 1.5)
  }
}

/** The drone fires past the quarry from behind, then passes it close by. */
function* overtake(chase: Chase, random: RandomStream, side: number): Scene {
  const { drone } = chase
  drone.enter(side * 4, 1.6, -16)
  drone.pilot.makeFor(side * 4.4, 1.6, -7, 2)
  chase.announce(drone)
  yield 0.3
  yield* rake(chase, random, side, 3)
  drone.facing = null
  drone.roll(side)
  drone.pilot.makeFor(side * 4, 1.2, 12, 2.2)
  yield 1.3
}

/** It turns to face the quarry, and shoots at that and at what lies ahead by turns. */
function* harry(chase: Chase, random: RandomStream, side: number): Scene {
  const { drone, guns, quarry } = chase
  for (let pass = 0; pass < 2; pass++, side = -side) {
    drone.pilot.makeFor(side * random.range(1, 2.4), random.range(0.3, 1.3), random.range(8, 9.5), 2.4)
    drone.pilot.weave = 1.5
    drone.facing = quarry.position
    yield 0.7
    drone.charging = true
    yield 0.7
    for (let shot = random.int(3, 4); shot > 0; shot--) {
      guns.fireAtQuarry(drone, random, side)
      if (drone.charging) chase.warn(drone, side)
      drone.charging = false
      yield RATE
    }
    yield 0.5
    if (pass === 0) yield* rake(chase, random, -side, random.int(3, 5))
  }
}

/** A burst at a wall or the ground ahead, so that its debris falls in the quarry's way. */
function* rake({ drone, guns }: Chase, random: RandomStream, side: number, shots: number): Scene {
  guns.findMark(random, side, 1.7)
  drone.facing = guns.mark
  yield 0.35
  for (let shot = 0; shot < shots; shot++) {
    guns.fireAtMark(drone, random)
    yield RATE
  }
  yield 0.2
}

/** Support sweeps in and fires on the drone, which may bring one of them down before it is hit or runs. */
function* dogfight(chase: Chase, random: RandomStream, side: number, { loss, kill }: Fate): Scene {
  const { drone, guns, quarry } = chase
  const first = random.int(0, chase.units.length - 1)
  const units = [...chase.units.slice(first), ...chase.units.slice(0, first)]
  drone.pilot.makeFor(-side, 2, 19, 1.3)
  drone.pilot.weave = 3
  drone.facing = quarry.position
  for (const [i, unit] of units.entries()) {
    const [right, up, ahead] = FORMATION[i]
    unit.enter(side * Math.sign(right) * 5, up + 1.5, -18)
    unit.pilot.makeFor(side * right, up, ahead, 1.9)
    unit.pilot.weave = 1.4
    chase.announce(unit)
    yield 0.6
  }
  units.at(-1)!.roll(side)
  yield 0.7
  yield* volley(chase, random, units, 8)
  regroup(units, -side)
  yield* rake(chase, random, -side, 5)
  yield 0.5

  const victim = units[0]
  drone.facing = victim.position
  drone.charging = true
  yield 0.7
  drone.charging = false
  guns.firePast(drone, victim, random)
  yield RATE
  // The last one is spared, so that someone sees the drone off.
  if (units.length > 1 && loss) {
    yield guns.fireAtCraft(drone, units.shift()!)
    yield* bringDown(chase, random, victim, side)
  } else {
    guns.firePast(drone, victim, random)
    victim.roll(-side)
  }
  drone.roll(side)
  yield 0.3
  regroup(units, side)
  yield* rake(chase, random, side, 3)
  drone.facing = quarry.position
  yield* volley(chase, random, units, 8)
  while (victim.state === 'stricken') yield 0.1
  yield 0.6
  yield* finish(chase, random, units, kill)
}

/** It reels across the picture in flames, and then dives at something ahead. */
function* bringDown({ guns }: Chase, random: RandomStream, victim: Craft, side: number): Scene {
  victim.become('stricken')
  victim.pilot.makeFor(-side * 4, 2.5, 17, 1.6)
  yield 0.9
  const mark = new Vector3()
  guns.findMark(random, side, 2, mark, CRASH_SITE)
  // A spring never quite arrives, so it aims beyond.
  victim.pilot.diveAt(mark.lerp(victim.position, -0.3), 0.7)
}

/** Sends them across the picture, to the formation for a side. */
function regroup(units: readonly Craft[], side: number): void {
  units.forEach(({ pilot }, i) => pilot.makeFor(side * FORMATION[i][0], FORMATION[i][1], FORMATION[i][2], 1.7))
}

function* volley({ drone, guns }: Chase, random: RandomStream, units: readonly Craft[], shots: number): Scene {
  for (let shot = 0; shot < shots; shot++) {
    guns.firePast(units[(shot >> 1) % units.length], drone, random)
    yield shot & 1 ? RATE * 2 : RATE
  }
}

function* finish({ drone, guns }: Chase, random: RandomStream, units: readonly Craft[], killed: boolean): Scene {
  for (let hit = 0; hit < (killed ? 3 : 1); hit++) yield guns.fireAtCraft(units[hit % units.length], drone) + RATE
  if (killed) {
    drone.become('stricken')
    drone.pilot.makeFor(random.range(-2, 2), 1.5, 22, 1.6)
  } else drone.leave()
  yield killed ? 3 : 0.8
}
