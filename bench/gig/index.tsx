import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { BandGig, loadModel, type GigHandle } from 'backlot'
import { createRef } from 'react'
import { openSquare, timeFrames, type Timing } from '../crowd/measure.js'
import type { BenchOptions, Report } from '../report.js'
import { Dancers } from './dancers.js'

/** The lightest of the test rigs for clones to draw. */
const MODEL = 'cesium-man.glb'
const COUNT = { full: 5000, quick: 1000 } as const
/** The camera stands at the origin, in the middle of the audience. */
const STAGE = [0, -30] as const

export async function benchGig(options: BenchOptions): Promise<Report> {
  const count = COUNT[options.quick ? 'quick' : 'full']
  const file = readFileSync(resolve(process.env.BACKLOT_CORPUS ?? '../shared', 'rigs', MODEL))
  const gig = createRef<GigHandle>()
  const errors: Error[] = []
  const show = await openSquare(
    <BandGig ref={gig} position={STAGE} audience={count} cast={[file]} onError={(error) => errors.push(error)} />,
    options,
  )
  if (errors.length > 0) throw errors[0]
  const people = gig.current!.people()
  if (people.length !== count) throw new Error(`${people.length} of ${count} came, so the comparison would be unfair.`)
  const scenes = [
    await openSquare(<Dancers model={await loadModel(file, { name: MODEL })} people={people} />, options),
    show,
    await openSquare(<BandGig position={STAGE} audience={count} />, options),
    await openSquare(null, options),
  ]
  const [peer, ours, builtIn, bare] = await timeFrames(scenes, options)
  const { adapter } = await show.stats()
  for (const scene of scenes) await scene.unmount()

  const row = (name: string, key: keyof Timing): (string | number)[] => [
    name,
    peer[key],
    ours[key],
    peer[key] / ours[key],
    builtIn[key],
    bare[key],
  ]
  return {
    adapter,
    speedup: peer.mainTime / ours.mainTime,
    figures: { frameSpeedup: peer.frameTime / ours.frameTime, peer, ours, builtIn, nobody: bare },
    tables: [
      [
        [`${count} of ${MODEL}`, 'clones alone', 'whole gig', 'ratio', 'built-in people', 'nobody'],
        row('main thread, ms', 'mainTime'),
        row('frame, ms', 'frameTime'),
        row('draws', 'draws'),
        row('triangles', 'triangles'),
      ],
    ],
  }
}
