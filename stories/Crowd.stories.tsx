import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Crowd,
  FollowCamera,
  GrassField,
  ScreenGrade,
  Sky,
  Terrain,
  Town,
  useCrowd,
  useWorld,
  type Followed,
  type Spot,
} from 'backlot'
import { useEffect, useState, type ReactElement } from 'react'
import { slider } from './support/controls.js'
import { Panel } from './support/Panel.js'
import { plazaPlan, squareOf } from './town/plaza.js'

export default { title: 'Crowd' } satisfies Meta

export const Square: StoryObj<{ count: number; hour: number }> = {
  args: { count: 2000, hour: 16 },
  argTypes: { count: slider(0, 50_000, 100), hour: slider(0, 24, 0.05) },
  parameters: { camera: { position: [0, 3.2, 12], target: [0, 1.4, 0] }, shotTime: 2 },
  render: ({ count, hour }) => {
    const half = Math.max(Math.ceil(Math.sqrt(count / 0.16) / 20), 2) * 10
    return (
      <>
        <Sky hour={hour} />
        <Terrain />
        <Town plan={plazaPlan(half)} />
        <Crowd count={count} area={{ outline: squareOf(half - 1) }} steady />
        <ScreenGrade />
      </>
    )
  },
}

const BUSKER: Spot = [0, -3]

function Directions({ followed, onRelease }: { followed: Followed | null; onRelease(): void }): ReactElement {
  const { events } = useWorld()
  const crowd = useCrowd()
  const [outcome, setOutcome] = useState('')
  const send = (id: string): void => {
    setOutcome('On the way…')
    void crowd?.send(id, [BUSKER[0], BUSKER[1] + 5]).then((result) => setOutcome(`${id}: ${result}`))
  }
  return (
    <>
      <p>Click someone to follow them.</p>
      <button onClick={() => events.emit({ kind: 'impact', position: [BUSKER[0], 0, BUSKER[1]] })}>Startle them</button>
      <button disabled={!followed} onClick={() => send(followed!.id)}>
        Send to the middle
      </button>
      <button disabled={!followed} onClick={onRelease}>
        Let go
      </button>
      <p role="status">{outcome}</p>
    </>
  )
}

function Fete({ gathering }: { gathering: boolean }): ReactElement {
  const crowd = useCrowd()
  const [followed, follow] = useState<Followed | null>(null)
  useEffect(() => followed?.release, [followed])
  return (
    <>
      <Sky hour={17} />
      <Terrain />
      <GrassField preset="lawn" />
      <Crowd
        count={300}
        steady
        attractions={gathering ? [{ at: BUSKER, reach: 14, clip: 'clap' }] : []}
        behaviours={[{ name: 'waving', clip: 'wave', chance: 0.04, duration: [2, 4] }]}
        onClick={({ person }) => follow(crowd!.follow(person.id))}
      />
      {followed && <FollowCamera target={followed.position} pointerLock={false} />}
      <ScreenGrade />
      <Panel title="Directing a crowd">
        <Directions followed={followed} onRelease={() => follow(null)} />
      </Panel>
    </>
  )
}

export const Directing: StoryObj<{ gathering: boolean }> = {
  args: { gathering: true },
  parameters: { camera: { position: [0, 5, 11], target: [0, 1, -3] }, orbit: false, shotTime: 20 },
  render: (args) => <Fete {...args} />,
}
