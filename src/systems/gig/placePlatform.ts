import { worldMark, worldX, worldZ } from '../base/frame.js'
import type { Ground } from '../ground/ground.js'
import type { Spot } from '../plan/plan.js'
import type { Room } from '../world/room.js'
import { outdoorSize, type Platform } from './platform.js'
import { spaceFor, type Role } from './stagePlot.js'

/** From each least audience, an outdoor stage is built for this one. Steps keep a changing audience from rebuilding it. */
const STEPS = [
  { from: 1000, builtFor: 2000 },
  { from: 100, builtFor: 450 },
  { from: 0, builtFor: 0 },
] as const
/** Metres of outdoor stage beyond what the players take, for the amps and the towers. */
const WINGS = 2.4
/** Metres that a deck stands over the highest ground under it. */
const CLEARANCE = 0.25
/** Samples of the ground along each side of a deck. */
const SAMPLES = 5

export function roomPlatform(room: Room): Platform | null {
  const { stage } = room.marks
  if (!stage) return null
  const { width, depth, rise } = stage
  const frame = { ...worldMark(room.frame, stage), y: room.frame.y + rise }
  return { frame, width, depth, rise, headroom: room.height - rise, room }
}

export function outdoorPlatform(
  ground: Ground,
  [x, z]: Spot,
  heading: number,
  audience: number,
  roles: readonly Role[],
): Platform {
  const size = outdoorSize(STEPS.find(({ from }) => audience >= from)!.builtFor)
  const width = Math.max(size.width, spaceFor(roles).width + WINGS)
  const frame = { x, y: 0, z, heading }
  // Over a hole it stands as on the plane.
  const heightAt = (across: number, back: number): number =>
    ground.heightAt(worldX(frame, across, back), worldZ(frame, across, back)) || 0
  const floor = heightAt(0, 0)
  frame.y = floor + size.rise
  for (let i = 0; i < SAMPLES; i++)
    for (let j = 0; j < SAMPLES; j++) {
      const under = heightAt((i / (SAMPLES - 1) - 0.5) * width, (j / (SAMPLES - 1)) * size.depth)
      frame.y = Math.max(frame.y, under + CLEARANCE)
    }
  return { ...size, frame, width, rise: frame.y - floor, room: null }
}
