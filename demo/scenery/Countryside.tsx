import { GrassField, Terrain, type TownPlan } from 'backlot'
import { useMemo, type ReactElement } from 'react'
import { MathUtils } from 'three/webgpu'
import { Rocks } from './Rocks.js'
import type { Spot } from './Scatter.js'
import { Trees } from './Trees.js'

/** Metres out from the town's gate, metres to the right of someone who walks toward it, and a scale. */
const TREES: Spot[] = [
  [128, -13, 1.15],
  [117, -21, 0.85],
  [104, 15, 1.25],
  [96, 24, 0.9],
  [78, -17, 1.05],
  [62, 12, 0.95],
  [50, -10, 1.1],
  [38, 17, 1.2],
  [30, -24, 1.3],
  [22, 9.5, 0.9],
  [18, -9, 0.85],
]
const ROCKS: Spot[] = [
  [137, 6.5, 0.9],
  [135.6, 7.8, 0.45],
  [122, -8.5, 0.7],
  [109, 7, 1.2],
  [107, 5.4, 0.5],
  [70, -6, 0.9],
]
/** Metres out from the gate, where the town's own lawn ends, and half the track's width. */
const TRACK = { from: 26, narrowing: 16, to: 260, half: 1.05 } as const
/** Metres from a street within which no distant tree stands. */
const TOWN_MARGIN = 45
const { smoothstep } = MathUtils

/** Lays things out along the line on which the high street runs on into the open. */
function survey({ nodes, streets }: TownPlan) {
  const high = streets
    .filter(({ kind }) => kind === 'high')
    .map(({ from, to }) => [nodes[from], nodes[to]].toSorted((a, b) => b[0] - a[0]))
  const [[gateX, gateZ], [innerX, innerZ]] = high.toSorted(([a], [b]) => b[0] - a[0])[0]
  const length = Math.hypot(gateX - innerX, gateZ - innerZ)
  const [outX, outZ] = [(gateX - innerX) / length, (gateZ - innerZ) / length]
  const outOf = (x: number, z: number): number => (x - gateX) * outX + (z - gateZ) * outZ
  const rightOf = (x: number, z: number): number => (x - gateX) * outZ - (z - gateZ) * outX
  const place = ([out, right, scale]: Spot): Spot => [
    gateX + out * outX + right * outZ,
    gateZ + out * outZ - right * outX,
    scale,
  ]

  function offTrack(x: number, z: number): boolean {
    const out = outOf(x, z)
    const half = TRACK.half * smoothstep(out, TRACK.from, TRACK.from + TRACK.narrowing)
    return out > TRACK.to || Math.abs(rightOf(x, z) - Math.sin(out / 13) * 2.6) >= half
  }
  const inOpen = (x: number, z: number): boolean =>
    (outOf(x, z) < 0 || Math.abs(rightOf(x, z)) > 30) &&
    nodes.every((node) => Math.hypot(node[0] - x, node[1] - z) > TOWN_MARGIN)
  return { trees: TREES.map(place), rocks: ROCKS.map(place), offTrack, inOpen }
}

interface CountrysideProps {
  plan: TownPlan
  /** Metres. */
  grass: number
  flowers: number
}

/** Hills and a meadow round a town, with a track that winds toward its gate. */
export function Countryside({ plan, grass, flowers }: CountrysideProps): ReactElement {
  const { trees, rocks, offTrack, inOpen } = useMemo(() => survey(plan), [plan])
  return (
    <>
      <Terrain />
      <GrassField height={[0.55 * grass, grass]} flowers={flowers} accept={offTrack} />
      <Trees near={trees} accept={inOpen} />
      <Rocks spots={rocks} />
    </>
  )
}
