import { GrassField, type GrassFieldHandle, type GrassFieldProps } from 'backlot'
import { createRef } from 'react'
import type { BenchOptions, Report } from '../report.js'
import { BASELINE_TILE, BaselineGrass } from './baseline.js'
import { Herd } from './herd.js'
import { alongPath, atRest, BANDS, coverage, openMeadow, travel, type Contender, type Coverage } from './measure.js'

type Row = (string | number)[]

const COUNTS = {
  considered: 'blades considered',
  drawn: 'blades drawn',
  triangles: 'triangles',
  draws: 'draws',
  bytes: 'GPU bytes',
}

/** The camera's height in metres and its pitch for each mask. From above, far grass fills most of the picture. */
const MASK_VIEWS = { 'eye level': [1.6, -0.09], '12 m up': [12, -0.5] } as const

async function openBaseline(options: BenchOptions): Promise<Contender> {
  const scene = await openMeadow(<BaselineGrass />, options)
  const field = scene.scene.getObjectByName('baseline')!
  const count = async (): Promise<Record<string, number>> => {
    const whole = await scene.stats()
    field.visible = false
    await scene.step(1, { delta: 0 })
    const backdrop = await scene.stats()
    field.visible = true
    const [draws, triangles] = [whole.draws - backdrop.draws, whole.triangles - backdrop.triangles]
    const blades = draws * BASELINE_TILE.blades
    return { considered: blades, drawn: blades, triangles, draws, bytes: BASELINE_TILE.poolBytes }
  }
  return { scene, count }
}

async function openOurs(options: BenchOptions, props: GrassFieldProps = {}): Promise<Contender> {
  const field = createRef<GrassFieldHandle>()
  const count = async (): Promise<Record<string, number>> => {
    const { considered, drawn, triangles, draws, bytes, dropped } = await field.current!.stats()
    if (dropped > 0) throw new Error(`${dropped} blades were dropped, so the comparison would be unfair.`)
    return { considered, drawn, triangles, draws, bytes }
  }
  return { scene: await openMeadow(<GrassField ref={field} {...props} />, options), count }
}

async function compareMasks(baseline: Contender, backlot: Contender): Promise<Row[]> {
  const rows: Row[] = []
  for (const [view, [height, pitch]] of Object.entries(MASK_VIEWS)) {
    const [theirs, ours] = [await coverage(baseline.scene, height, pitch), await coverage(backlot.scene, height, pitch)]
    for (const band of Object.keys(BANDS) as (keyof Coverage)[]) {
      if (theirs[band] + ours[band] === 0) continue
      rows.push([
        `${view}, ${BANDS[band].join(' to ')} m`,
        theirs[band],
        ours[band],
        Math.abs(ours[band] - theirs[band]),
      ])
    }
  }
  return rows
}

async function compareHerds(options: BenchOptions): Promise<{ frameTime: number; mainTime: number }[]> {
  const open = (count: number): ReturnType<typeof openMeadow> =>
    openMeadow([<GrassField key="grass" />, <Herd key="herd" count={count} />], options)
  const scenes = [await open(1), await open(500)]
  const results = await atRest(scenes, options)
  for (const scene of scenes) await scene.unmount()
  return results
}

export async function benchGrass(options: BenchOptions): Promise<Report> {
  const [baseline, backlot] = [await openBaseline(options), await openOurs(options)]
  const tenfold = await openOurs(options, { showRadius: 60 * Math.sqrt(10) })
  const backdrop = { scene: await openMeadow(null, options), count: async () => ({}) }
  const { adapter } = await backlot.scene.stats()

  const [peer, ours, wide, bare] = await alongPath([baseline, backlot, tenfold, backdrop], options)
  const masks = await compareMasks(baseline, backlot)
  const [peerMain, ourMain, bareMain] = await travel([baseline.scene, backlot.scene, backdrop.scene], options)
  for (const { scene } of [baseline, backlot, tenfold, backdrop]) await scene.unmount()
  const [one, many] = await compareHerds(options)

  const gain = (name: string, theirs: number, our: number, ...rest: number[]): Row => [
    name,
    theirs,
    our,
    theirs / our,
    ...rest,
  ]
  const cost = (name: string, before: number, after: number): Row => [name, before, after, after / before]
  const counts = Object.entries(COUNTS)
  return {
    adapter,
    speedup: peer.frameTime / ours.frameTime,
    figures: {
      mainThreadSpeedup: peerMain.worst / ourMain.worst,
      areaCost: wide.frameTime / ours.frameTime,
      coverageGap: Math.max(...masks.map((row) => row[3] as number)),
      peer: { ...peer, main: peerMain },
      ours: { ...ours, main: ourMain },
      noGrass: { ...bare, main: bareMain },
      tenTimesArea: wide,
      tramplers: { one, many },
    },
    tables: [
      [
        ['', 'baseline', 'Backlot', 'ratio', 'no grass'],
        gain('frame, ms', peer.frameTime, ours.frameTime, bare.frameTime),
        gain('frame less the one with no grass, ms', peer.frameTime - bare.frameTime, ours.frameTime - bare.frameTime),
        gain('main thread at 20 m/s, worst ms', peerMain.worst, ourMain.worst, bareMain.worst),
        gain('main thread at 20 m/s, median ms', peerMain.typical, ourMain.typical, bareMain.typical),
        ...counts.map(([key, name]) => gain(name, peer[key], ours[key])),
      ],
      [['% of the picture under blades', 'baseline', 'Backlot', 'points apart'], ...masks],
      [
        ['', 'default', '10 × the area', 'ratio'],
        cost('frame, ms', ours.frameTime, wide.frameTime),
        ...counts.map(([key, name]) => cost(name, ours[key], wide[key])),
      ],
      [
        ['', '1 trampler', '500', 'ratio'],
        cost('frame, ms', one.frameTime, many.frameTime),
        cost('main thread, median ms', one.mainTime, many.mainTime),
      ],
    ],
  }
}
