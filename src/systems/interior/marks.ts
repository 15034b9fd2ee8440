import type { Check } from '../base/check.js'
import { worldX, worldZ, type Mark } from '../base/frame.js'
import { headingOf } from '../base/math.js'
import type { RoomMarks, RoomShape, StageMark } from '../world/room.js'

/** A point on the floor in metres, in the room's frame, and the radians about Y that are faced there. At 0 that is the street. */
export type InteriorMark = readonly [x: number, z: number, heading?: number]

export interface InteriorMarks {
  /** Where the keeper stands. Default heading: toward the door. */
  counter?: InteriorMark
  /** Where occupants stand. Default heading: toward the nearest wall. */
  browse?: readonly InteriorMark[]
  /** `at` is the middle of the front edge, by default facing the street. Metres. Default: 4.4 by 3.2, level with the floor. */
  stage?: { at: InteriorMark; width?: number; depth?: number; rise?: number }
  /** Where an audience stands, the front row first. Default heading: toward the stage. */
  watch?: readonly InteriorMark[]
}

const NAMES = ['counter', 'browse', 'stage', 'watch'] as const
const STAGE = { width: 4.4, depth: 3.2, rise: 0 } as const
/** Metres between two marks of a list, below which people would stand in each other. */
const APART = 0.45
const MOST_MARKS = 1000
/** Metres that a stage leaves under the ceiling. */
const HEADROOM = 2
const ROUNDING = 1e-6
const UNBOUNDED = { minX: -Infinity, maxX: Infinity, minZ: -Infinity, maxZ: Infinity, height: Infinity } as const

/** Checks the user's marks, against their room if that is known, and fills in their defaults. */
export function resolveMarks(check: Check, marks: InteriorMarks, shape: RoomShape | null): RoomMarks {
  if (typeof marks !== 'object' || marks === null || Array.isArray(marks))
    check.refuse('marks', marks, `Give an object with any of ${NAMES.join(', ')}.`)
  for (const name of Object.keys(marks)) check.oneOf('a key of marks', name, NAMES)
  const { minX, maxX, minZ, maxZ, height } = shape ?? UNBOUNDED

  const within = (name: string, value: unknown, x: number, z: number): void => {
    if (Math.min(x - minX, maxX - x, z - minZ, maxZ - z) >= -ROUNDING) return
    const [left, right, near, far] = [minX, maxX, minZ, maxZ].map((bound) => bound.toFixed(2))
    check.refuse(name, value, `Keep it in the room: x from ${left} to ${right}, and z from ${near} to ${far}.`)
  }
  const one = (name: string, value: InteriorMark, face: (x: number, z: number) => number): Mark => {
    const headed = Array.isArray(value) && value[2] !== undefined
    const [x, z, heading] = check.numbers(name, value, headed ? ['x', 'z', 'heading'] : ['x', 'z'])
    within(name, value, x, z)
    return { x, z, heading: heading ?? face(x, z) }
  }
  const many = (name: 'browse' | 'watch', face: (x: number, z: number) => number): Mark[] => {
    const given = marks[name] ?? []
    if (!Array.isArray(given) || given.length > MOST_MARKS)
      check.refuse(`marks.${name}`, given, `Give a list of at most ${MOST_MARKS} [x, z] points.`)
    const list = given.map((value, i) => one(`marks.${name}[${i}]`, value, face))
    list.forEach(({ x, z }, i) => {
      const other = list.findIndex((mark) => Math.hypot(mark.x - x, mark.z - z) < APART)
      if (other < i) check.refuse(`marks.${name}[${i}]`, given[i], `Keep it ${APART} m from marks.${name}[${other}].`)
    })
    return list
  }

  let stage: StageMark | null = null
  if (marks.stage !== undefined) {
    if (!marks.stage?.at) check.refuse('marks.stage', marks.stage, 'Give { at: [x, z], width, depth, rise }.')
    const { at, width = STAGE.width, depth = STAGE.depth, rise = STAGE.rise } = marks.stage
    stage = {
      ...one('marks.stage.at', at, () => 0),
      width: check.number('marks.stage.width', width, { above: 0 }),
      depth: check.number('marks.stage.depth', depth, { above: 0 }),
      rise: check.number('marks.stage.rise', rise, { min: 0, max: shape ? height - HEADROOM : undefined }),
    }
    const frame = { ...stage, y: 0 }
    for (const x of [-width / 2, width / 2])
      for (const z of [0, depth]) {
        const corner = [worldX(frame, x, z), worldZ(frame, x, z)]
        within(
          'a corner of marks.stage',
          corner.map((metres) => Number(metres.toFixed(2))),
          corner[0],
          corner[1],
        )
      }
  }
  const towardWall = (x: number, z: number): number => {
    const gaps = [z - minZ, x - minX, maxZ - z, maxX - x]
    return (gaps.indexOf(Math.min(...gaps)) * Math.PI) / 2
  }
  return {
    counter: marks.counter === undefined ? null : one('marks.counter', marks.counter, (x, z) => headingOf(-x, -z)),
    browse: many('browse', towardWall),
    stage,
    watch: many('watch', (x, z) => {
      if (!stage) return Math.PI
      const middle = { ...stage, y: 0 }
      return headingOf(worldX(middle, 0, stage.depth / 2) - x, worldZ(middle, 0, stage.depth / 2) - z)
    }),
  }
}
