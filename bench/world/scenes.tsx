import {
  BandGig,
  Crowd,
  GrassField,
  ScreenGrade,
  Sky,
  Terrain,
  Town,
  useTick,
  useWorld,
  Weather,
  type CrowdHandle,
  type GigHandle,
  type Model,
  type Quality,
} from 'backlot'
import { renderScene, type HeadlessScene } from 'backlot/headless'
import { useThree } from '@react-three/fiber'
import { createRef, type ReactNode } from 'react'
import { Vector3 } from 'three/webgpu'
import { Clones } from '../crowd/clones.js'
import { BaselineGrass } from '../grass/baseline.js'
import { unexecuted } from '../mainThread.js'
import type { BenchOptions } from '../report.js'

export const PEOPLE = 2000
/** What `<Crowd>` is asked for. On streets its `count` is only a guide, and this gives a little over `PEOPLE` outdoors. */
const ASKED = 2400
/** Metres round the camera in which people walk. The clones have a square of the same area. */
const RADIUS = 140
/** The pub is open and the lamps are lit. */
const HOUR = 20

/** Metres, and metres a second: the camera goes to and fro outside the pub, and looks past its door along the street. */
const STROLL = { height: 1.7, out: 4.5, reach: 12, pace: 1.4 } as const
const UP = new Vector3(0, 1, 0)

interface Door {
  x: number
  y: number
  z: number
  heading: number
}

function Stroll({ door }: { door: () => Door | undefined }): null {
  const camera = useThree((state) => state.camera)
  const { clock } = useWorld()
  useTick('camera', () => {
    const frame = door()
    if (!frame) return
    const along = Math.sin((clock.time * STROLL.pace) / STROLL.reach) * STROLL.reach
    camera.position
      .set(along - STROLL.reach, STROLL.height, -STROLL.out)
      .applyAxisAngle(UP, frame.heading)
      .add(frame)
    camera.rotation.set(-0.05, frame.heading - 0.65 * Math.PI, 0, 'YXZ')
  })
  return null
}

const outdoors = (content: ReactNode): ReactNode => (
  <>
    <Sky hour={HOUR} />
    <Terrain />
    {content}
  </>
)

function open(content: ReactNode, quality: Quality, { quick }: BenchOptions): Promise<HeadlessScene> {
  const [width, height] = quick ? [320, 180] : [960, 540]
  return renderScene(outdoors(content), { width, height, seed: 7, quality, budgeted: true, timeout: 600_000 })
}

export interface FullScene {
  scene: HeadlessScene
  door: Door
  /** How many are simulated out of doors now. */
  people(): Promise<number>
}

/** Grass, a town, its people, a gig in its pub, rain and a grade. */
export async function openWorld(quality: Quality, options: BenchOptions): Promise<FullScene> {
  const [crowd, gig] = [createRef<CrowdHandle>(), createRef<GigHandle>()]
  const door = (): Door | undefined => gig.current?.platform?.room?.frame
  const content = (
    <>
      <Weather state="rain" intensity={0.6} />
      <GrassField />
      <Town>
        <Crowd ref={crowd} count={ASKED} radius={RADIUS} steady />
        <BandGig ref={gig} />
      </Town>
      <ScreenGrade />
      <Stroll door={door} />
    </>
  )
  const scene = await open(content, quality, options)
  if (!gig.current!.on) throw new Error('The gig is not on, so the comparison would be unfair.')
  return { scene, door: door()!, people: async () => (await crowd.current!.stats()).outdoors }
}

/** The baselines for grass and crowd under the same sky and camera. They have no town, gig, rain or grade to pay for. */
export async function openBaselines(
  model: Model,
  door: Door,
  quality: Quality,
  options: BenchOptions,
): Promise<HeadlessScene> {
  const parts = [
    <Stroll key="camera" door={() => door} />,
    <BaselineGrass key="grass" />,
    <group key="people" position={[door.x, door.y, door.z]}>
      <Clones model={model} count={PEOPLE} side={Math.sqrt(Math.PI) * RADIUS} />
    </group>,
  ]
  // Mounted at once, every clone would be compiled and then drawn, in view or not, which takes minutes.
  const scene = await open(parts.slice(0, 1), quality, options)
  for (const count of [2, 3]) await unexecuted(scene, () => scene.rerender(outdoors(parts.slice(0, count))))
  return scene
}
