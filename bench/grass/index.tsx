import { GrassField, type GrassFieldHandle } from 'backlot'
import type { HeadlessScene } from 'backlot/headless'
import { createRef, type ReactNode } from 'react'
import { mainThreadTimes } from '../mainThread.js'
import { median, type BenchOptions, type Report } from '../report.js'
import { BASELINE_TILE, BaselineGrass } from './baseline.js'
import { Herd } from './herd.js'
import { alongPath, BANDS, coverage, openMeadow, travel, type Coverage } from './measure.js'

type Counts = Record<'considered' | 'drawn' | 'triangles' | 'draws' | 'bytes', number>

interface Result extends Counts {
  frameTime: number
  main: { typical: number; worst: number }
  eyeLevel: Coverage
  raised: Coverage
}

/** The camera's height in metres and its pitch for the second mask, where far grass fills most of the picture. */
const RAISED = [12, -0.5] as const

async function inMeadow<T>(
  grass: ReactNode,
  options: BenchOptions,
  measure: (scene: HeadlessScene) => Promise<T>,
): Promise<T> {
  const scene = await openMeadow(grass, options)
  try {
    return await measure(scene)
  } finally {
    await scene.unmount()
  }
}

async function measureAll(scene: HeadlessScene, options: BenchOptions, count: () => Promise<Counts>): Promise<Result> {
  const path = await alongPath(scene, options, count)
  return {
    ...path,
    eyeLevel: await coverage(scene),
    raised: await coverage(scene, ...RAISED),
    main: await travel(scene, options),
  }
}

async function baselineCounts(scene: HeadlessScene): Promise<Counts> {
  const field = scene.scene.getObjectByName('baseline')!
  const whole = await scene.stats()
  field.visible = false
  await scene.step(1, { delta: 0 })
  const backdrop = await scene.stats()
  field.visible = true
  const [draws, triangles] = [whole.draws - backdrop.draws, whole.triangles - backdrop.triangles]
  const blades = draws * BASELINE_TILE.blades
  return { considered: blades, drawn: blades, triangles, draws, bytes: BASELINE_TILE.poolBytes }
}

async function withHerd(count: number, options: BenchOptions): Promise<{ frameTime: number; mainTime: number }> {
  const grass = (
    <>
      <GrassField />
      <Herd count={count} />
    </>
  )
  return inMeadow(grass, options, async (scene) => {
    const mainTime = median((await mainThreadTimes(scene, options.quick ? 60 : 900, () => {})).slice(-300))
    const times: number[] = []
    for (let frame = 0; frame < (options.quick ? 2 : 9); frame++) times.push((await scene.step()).frameTime)
    return { mainTime, frameTime: median(times) }
  })
}

export async function benchGrass(options: BenchOptions): Promise<Report> {
  const field = createRef<GrassFieldHandle>()
  const ourCounts = async (): Promise<Counts> => {
    const { considered, drawn, triangles, draws, bytes, dropped } = await field.current!.stats()
    if (dropped > 0) throw new Error(`${dropped} blades were dropped, so the comparison would be unfair.`)
    return { considered, drawn, triangles, draws, bytes }
  }

  let adapter = ''
  const peer = await inMeadow(<BaselineGrass />, options, (scene) =>
    measureAll(scene, options, () => baselineCounts(scene)),
  )
  const ours = await inMeadow(<GrassField ref={field} />, options, async (scene) => {
    adapter = (await scene.stats()).adapter
    return measureAll(scene, options, ourCounts)
  })
  const wide = await inMeadow(<GrassField ref={field} showRadius={60 * Math.sqrt(10)} />, options, (scene) =>
    alongPath(scene, options, ourCounts),
  )
  const bare = await inMeadow(null, options, async (scene) => ({
    ...(await alongPath(scene, options, async () => ({}))),
    main: await travel(scene, options),
  }))
  const [one, many] = [await withHerd(1, options), await withHerd(500, options)]

  const versus = (name: string, pick: (result: Result) => number): (string | number)[] => [
    name,
    pick(peer),
    pick(ours),
    pick(peer) / pick(ours),
  ]
  const masks = (['eyeLevel', 'raised'] as const).flatMap((view) =>
    (Object.keys(BANDS) as (keyof Coverage)[]).map((band) => {
      const [theirs, our] = [peer[view][band], ours[view][band]]
      return [
        `${view === 'raised' ? `${RAISED[0]} m up` : 'eye level'}, ${BANDS[band].join(' to ')} m`,
        theirs,
        our,
        Math.abs(our - theirs),
      ]
    }),
  )

  return {
    adapter,
    speedup: peer.frameTime / ours.frameTime,
    figures: {
      mainThreadSpeedup: peer.main.worst / ours.main.worst,
      areaCost: wide.frameTime / ours.frameTime,
      peer,
      ours,
      noGrass: bare,
      tenTimesArea: wide,
      tramplers: { one, many },
    },
    tables: [
      [
        ['', 'baseline', 'Backlot', 'ratio', 'no grass'],
        [...versus('frame, ms', (result) => result.frameTime), bare.frameTime],
        [...versus('main thread at 20 m/s, worst ms', (result) => result.main.worst), bare.main.worst],
        [...versus('main thread at 20 m/s, median ms', (result) => result.main.typical), bare.main.typical],
        versus('blades considered', (result) => result.considered),
        versus('blades drawn', (result) => result.drawn),
        versus('triangles', (result) => result.triangles),
        versus('draws', (result) => result.draws),
        versus('GPU bytes', (result) => result.bytes),
      ],
      [['% of the picture under blades', 'baseline', 'Backlot', 'points apart'], ...masks],
      [
        ['', 'default', '10 × the area', 'ratio'],
        ...(['frameTime', 'considered', 'drawn', 'triangles', 'draws', 'bytes'] as const).map((name) => [
          name === 'frameTime' ? 'frame, ms' : name,
          ours[name],
          wide[name],
          wide[name] / ours[name],
        ]),
      ],
      [
        ['', '1 trampler', '500', 'ratio'],
        ['frame, ms', one.frameTime, many.frameTime, many.frameTime / one.frameTime],
        ['main thread, median ms', one.mainTime, many.mainTime, many.mainTime / one.mainTime],
      ],
    ],
  }
}
