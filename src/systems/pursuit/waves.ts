import { Vector3 } from 'three/webgpu'
import type { RandomStream } from '../base/random.js'
import type { Chase } from './chase.js'
import type { Craft } from './craft.js'
import { SIDES } from './guns.js'

/** It acts, and yields the seconds until it next does. Stations are metres right, up and ahead of the quarry's gaze. */
export type Script = Generator<number, never, void>
type Scene = Generator<number, void, void>

/** The chances that a support craft is shot down in a wave, and that the drone is. */
const ODDS = { loss: 0.7, kill: 0.7 } as const
/** Seconds between the shots of a burst. */
const RATE = 0.13
/** Each support craft's station, for a wave that opens on the right. They leave the middle to the drone. */
const FORMATION = [
  [4.4, -2, 10],
  [-6, -1.2, 12.5],
  [9, 3.6, 16],
  [-10, 4, 18],
] as const

/** Wave after wave. Each has the same four scenes, and differs in sides, counts, marks and fates. */
export function* playWaves(chase: Chase, random: RandomStream): Script {
  // The quarry's speed is not known at once.
  yield 0.4
  for (;;) {
    const side = random.pick(SIDES)
    yield* overtake(chase, random, side)
    yield* harry(chase, random, -side)
    if (chase.units.length > 0) yield* dogfight(chase, random, side)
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
function* dogfight(chase: Chase, random: RandomStream, side: number): Scene {
  const { drone, guns, quarry } = chase
  const first = random.int(0, chase.units.length - 1)
  const units = [...chase.units.slice(first), ...chase.units.slice(0, first)]
  drone.pilot.makeFor(-side, 2, 17, 1.3)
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
  yield 0.7
  yield* volley(chase, random, units, 8)
  yield* rake(chase, random, -side, 4)

  const victim = units[0]
  drone.facing = victim.position
  drone.charging = true
  yield 0.7
  drone.charging = false
  guns.firePast(drone, victim, random)
  yield RATE
  // The last one is spared, so that someone sees the drone off.
  if (units.length > 1 && random.next() < ODDS.loss) {
    yield guns.fireAtCraft(drone, units.shift()!)
    const mark = new Vector3()
    guns.findMark(random, side, 3, mark)
    victim.become('stricken')
    victim.pilot.diveAt(mark, 0.75)
  } else guns.firePast(drone, victim, random)
  drone.facing = quarry.position
  yield 1.2
  yield* volley(chase, random, units, 8)
  while (victim.state === 'stricken') yield 0.1
  yield 0.6
  yield* finish(chase, random, units)
}

function* volley({ drone, guns }: Chase, random: RandomStream, units: readonly Craft[], shots: number): Scene {
  for (let shot = 0; shot < shots; shot++) {
    guns.firePast(units[(shot >> 1) % units.length], drone, random)
    yield shot & 1 ? RATE * 2 : RATE
  }
}

function* finish({ drone, guns }: Chase, random: RandomStream, units: readonly Craft[]): Scene {
  const killed = random.next() < ODDS.kill
  for (let hit = 0; hit < (killed ? 3 : 1); hit++) yield guns.fireAtCraft(units[hit % units.length], drone) + RATE
  if (killed) {
    drone.become('stricken')
    drone.pilot.makeFor(random.range(-2, 2), 1.5, 22, 1.6)
  } else drone.leave()
  yield killed ? 3 : 0.8
}
