import { MARKING } from '../../../shaders/town/floorLayout.js'
import type { Region } from '../../base/region.js'
import type { Layout } from '../../plan/layout.js'
import type { Spot } from '../../plan/plan.js'
import { between, distance } from '../../plan/polygon.js'
import { ShapeIndex } from './shapeIndex.js'
import { Fillet, LAYER, Outline, Strip, type Shape } from './shapes.js'
import { fillSlivers } from './slivers.js'

/** A way that paving and markings line up with. */
export interface Guide {
  strip: Strip
  bounds: Region
  /** What its pattern is measured along, if not the strip itself. */
  axis?: Strip
  marking: number
  /** Metres along it between which it is marked. */
  from: number
  to: number
}

/** A layout as shapes. */
export interface Tracing {
  /** The outlines' edges too. */
  shapes: Shape[]
  outlines: Outline[]
  guides: Guide[]
}

/** Metres: the radius of a kerb at a corner, and the most of each kerb that the curve may take. */
const CORNER = { radius: 2.2, longest: 3 } as const
/** The cosine of the sharpest bend that counts as straight on, and the most metres worth following. */
const RUN = { straight: 0.985, longest: 30 } as const
/** The cosine of the sharpest bend within one crossing. */
const ONE_CROSSING = 0.85
/** Metres: the most to each side of an island, and how near the roads are that it lies between. The cosine to them. */
const REFUGE = { radius: 1.1, reach: 1.5, along: 0.9 } as const
/** The sine of the slightest bend or fork that is rounded. */
const LEAST_TURN = 0.2
/** Metres: the narrowest road with a centre line, and how far short of a junction's mouth the line stops. */
const LINED = { width: 5.5, clearance: 4 } as const
/** Metres of paving beside a carriageway with no pavement, and beside any walk. */
const VERGE = { road: 0.6, walk: 0.15 } as const

const STREET_LAYERS = {
  high: LAYER.road,
  street: LAYER.road,
  motorway: LAYER.road,
  lane: LAYER.lane,
  path: LAYER.path,
  crossing: LAYER.path,
  rail: LAYER.rail,
} as const

/** A road as it leaves a node. */
interface Arm {
  strip: Strip
  way: Spot
  /** The node at its other end. */
  far: number
}

export function trace({ nodes, streets, corners, walks, buildings, areas }: Layout): Tracing {
  const shapes: Shape[] = []
  const guides: Guide[] = []
  const arms = nodes.map((): Arm[] => [])
  const strips = streets.map(({ from, to, kind, width }) => {
    const strip = new Strip(STREET_LAYERS[kind], nodes[from], nodes[to], width / 2)
    if (strip.layer === LAYER.road && strip.length > 0) {
      arms[from].push({ strip, way: [strip.alongX, strip.alongZ], far: to })
      arms[to].push({ strip, way: [-strip.alongX, -strip.alongZ], far: from })
    }
    return strip
  })
  const mouth = (node: number): number =>
    arms[node].length === 2 ? -Infinity : Math.max(0, ...arms[node].map(({ strip }) => strip.radius)) + LINED.clearance

  streets.forEach(({ from, to, kind, width, pavement }, i) => {
    const strip = strips[i]
    shapes.push(strip)
    if (strip.layer === LAYER.road) {
      const [left, right] = pavement.map((metres) => Math.max(metres, VERGE.road))
      const shift = (right - left) / 2
      shapes.push(
        new Strip(LAYER.footway, strip.at(0, shift), strip.at(strip.length, shift), (width + left + right) / 2),
      )
      const marking = width >= LINED.width ? MARKING.dashes : MARKING.none
      guides.push({ strip, bounds: strip.bounds, marking, from: mouth(from), to: strip.length - mouth(to) })
    } else if (kind === 'rail' || kind === 'path') {
      guides.push({
        strip,
        bounds: strip.bounds,
        marking: kind === 'rail' ? MARKING.track : MARKING.none,
        from: -Infinity,
        to: Infinity,
      })
    }
  })
  /** Metres for which a road runs straight on, which a map may have cut into many pieces. */
  const runOf = (arm: Arm): number => {
    let run = 0
    for (let next: Arm | undefined = arm; next && run < RUN.longest;) {
      run += next.strip.length
      next = arms[next.far].find(({ way }) => way[0] * arm.way[0] + way[1] * arm.way[1] > RUN.straight)
    }
    return run
  }
  arms.forEach((around, node) => shapes.push(...roundCorners(nodes[node], around, runOf)))

  const carriageways = strips.filter(({ layer, length }) => layer === LAYER.road && length > 0)
  for (const fill of fillSlivers(carriageways)) shapes.push(fill)
  const roads = new ShapeIndex(carriageways, REFUGE.reach, RUN.longest)
  const axes = new Map<number, Strip>()
  const islands = new Set(
    walks.filter(
      ({ from, to, crossing }) =>
        crossing && runsWithTraffic(new Strip(LAYER.refuge, corners[from], corners[to], 0), roads),
    ),
  )
  const onIsland = new Set([...islands].flatMap(({ from, to }) => [from, to]))
  for (const walk of walks) {
    const { from, to, halfWidth, crossing } = walk
    if (!crossing || islands.has(walk)) {
      const [layer, radius] = crossing
        ? [LAYER.refuge, Math.min(halfWidth, REFUGE.radius)]
        : [LAYER.footway, halfWidth + VERGE.walk]
      shapes.push(new Strip(layer, corners[from], corners[to], radius))
      continue
    }
    // A crossing stops short on an island, or its round end would reach the road beyond.
    const short = Math.min(halfWidth / distance(corners[from], corners[to]), 0.4)
    const start = onIsland.has(from) ? between(corners[from], corners[to], short) : corners[from]
    const end = onIsland.has(to) ? between(corners[to], corners[from], short) : corners[to]
    const strip = new Strip(LAYER.crossing, start, end, halfWidth)
    shapes.push(strip)
    // The pieces of one crossing share an axis, so that its stripes run on unbroken.
    const inLine = (other?: Strip): boolean =>
      !!other && Math.abs(other.alongX * strip.alongX + other.alongZ * strip.alongZ) > ONE_CROSSING
    const axis = [axes.get(from), axes.get(to)].find(inLine) ?? strip
    axes.set(from, axis).set(to, axis)
    guides.push({ strip, bounds: strip.bounds, axis, marking: MARKING.zebra, from: -Infinity, to: Infinity })
  }

  const outlines = [
    ...buildings.map(({ outline, holes = [] }) => new Outline(LAYER.building, [outline, ...holes])),
    ...areas.map(({ kind, outline, holes = [] }) => new Outline(LAYER[kind], [outline, ...holes])),
  ]
  return { shapes: shapes.concat(outlines.flatMap(({ edges }) => edges)), outlines, guides }
}

/** The middle of a staggered crossing does, and is an island: stripes there would lie across those of both halves. */
function runsWithTraffic(walk: Strip, roads: ShapeIndex<Strip>): boolean {
  const middle = walk.at(walk.length / 2, 0)
  const under = roads.near(...middle).filter((road) => road.distance(...middle) < REFUGE.reach)
  const isAlong = ({ alongX, alongZ }: Strip): boolean =>
    Math.abs(alongX * walk.alongX + alongZ * walk.alongZ) > REFUGE.along
  return under.length > 0 && under.every(isAlong)
}

/** Fits a circle between the kerbs of each two roads that are neighbours round a node. */
function roundCorners(node: Spot, arms: Arm[], runOf: (arm: Arm) => number): Fillet[] {
  const angleOf = ({ way }: Arm): number => Math.atan2(way[1], way[0])
  arms.sort((a, b) => angleOf(a) - angleOf(b))
  return arms.flatMap((first, i) => {
    const second = arms[(i + 1) % arms.length]
    const [a, b] = [first.way, second.way]
    const sine = a[0] * b[1] - a[1] * b[0]
    const cosine = a[0] * b[0] + a[1] * b[1]
    if (sine < LEAST_TURN) return []
    const [halfA, halfB] = [first.strip.radius, second.strip.radius]
    // Metres along each road at which the two kerbs meet.
    const [meetA, meetB] = [(halfB + halfA * cosine) / sine, (halfA + halfB * cosine) / sine]
    const room = Math.min(CORNER.longest, runOf(first) - meetA, runOf(second) - meetB)
    const radius = Math.min(CORNER.radius, (room * sine) / (1 + cosine))
    if (radius <= 0 || meetA < 0 || meetB < 0) return []
    const [onA, onB] = [(halfB + radius) / sine, (halfA + radius) / sine]
    return new Fillet(node, [node[0] + a[0] * onA + b[0] * onB, node[1] + a[1] * onA + b[1] * onB], radius, a, b)
  })
}
