import { Check } from '../base/check.js'
import type { Seed } from '../world/world.js'

export interface PursuitOptions {
  /** With false the craft peel away, and no more come. Default true. Live. */
  active?: boolean
  /**
   * A call sign for each support craft, at most 4. With none the drone is never stopped. Default `['Kestrel',
   * 'Osprey', 'Harrier']`. Rebuilds.
   */
  units?: readonly string[]
  /** A number or a string, for other waves in the same world. Rebuilds. */
  seed?: Seed
}

export const check = /* @__PURE__ */ new Check('<Pursuit>')

export const MOST_UNITS = 4
export const DRONE_SIGN = 'Drone'
const CALL_SIGNS = ['Kestrel', 'Osprey', 'Harrier'] as const

export function resolvePursuit({
  active = true,
  units = CALL_SIGNS,
  seed = '',
}: PursuitOptions): Required<PursuitOptions> {
  check.flag('active', active)
  check.list('units', units, MOST_UNITS).forEach((sign, i) => {
    if (check.name(`units[${i}]`, sign) === DRONE_SIGN || units.indexOf(sign as string) < i)
      check.refuse(`units[${i}]`, sign, 'Another craft has that call sign. Give each its own.')
  })
  if (typeof seed !== 'string' && !Number.isFinite(seed))
    check.refuse('seed', seed, 'Give a finite number or a string.')
  return { active, units, seed }
}

/** Changes when an option that rebuilds does. */
export function pursuitKey(options: PursuitOptions): string {
  const { units, seed } = resolvePursuit(options)
  return JSON.stringify([units, String(seed)])
}
