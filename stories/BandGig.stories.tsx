import type { Meta, StoryObj } from '@storybook/react-vite'
import { BandGig, Crowd, GrassField, Player, ScreenGrade, Sky, Terrain, Town, type GigHandle } from 'backlot'
import { useRef, type ReactElement } from 'react'
import { Players, type PlayersProps } from './gig/Players.js'
import { Sound } from './gig/Sound.js'
import { Viewpoint, type View } from './gig/Viewpoint.js'
import { slider } from './support/controls.js'

interface Night {
  hour: number
  audience: number
}

export default {
  title: 'BandGig',
  argTypes: { hour: slider(0, 24, 0.05), audience: slider(0, 20, 1) },
} satisfies Meta

export const Alone: StoryObj = {
  parameters: { shotTime: 1 },
  render: () => <BandGig />,
}

function Meadow({ hour, audience }: Night): ReactElement {
  const gig = useRef<GigHandle>(null)
  return (
    <>
      <Sky hour={hour} />
      <Terrain />
      <GrassField />
      <Sound>{(audio) => <BandGig ref={gig} audience={audience} audio={audio} />}</Sound>
      <Viewpoint gig={gig} view={{ of: 'stage', from: [-6, 2.6, -20], to: [0, 2.6, 0] }} />
      <ScreenGrade />
    </>
  )
}

export const Festival: StoryObj<Night> = {
  args: { hour: 19.6, audience: 5000 },
  argTypes: { audience: slider(0, 20_000, 50) },
  parameters: { orbit: false, shotTime: 1.05 },
  render: (night) => <Meadow {...night} />,
}

function NightOut({ hour, audience, view }: Night & { view?: View }): ReactElement {
  const gig = useRef<GigHandle>(null)
  const admit = (
    <button type="button" onClick={() => gig.current?.admitOne()}>
      Let one in
    </button>
  )
  return (
    <>
      <Sky hour={hour} />
      <Town>
        <Crowd />
        <Sound controls={admit}>{(audio) => <BandGig ref={gig} audience={audience} audio={audio} />}</Sound>
      </Town>
      {view ? <Viewpoint gig={gig} view={view} /> : <Player />}
      <ScreenGrade />
    </>
  )
}

export const Pub: StoryObj<Night> = {
  args: { hour: 21, audience: 8 },
  parameters: { orbit: false, shotTime: 1.05 },
  render: (night) => <NightOut {...night} view={{ of: 'stage', from: [1.5, 1.9, -3.9], to: [-0.1, 0.9, 1] }} />,
}

export const Street: StoryObj<Night> = {
  ...Pub,
  args: { hour: 20, audience: 8 },
  render: (night) => <NightOut {...night} view={{ of: 'door', from: [-3.5, 1.8, -7.5], to: [0, 1.5, 0] }} />,
}

export const OnFoot: StoryObj<Night> = { ...Street, render: (night) => <NightOut {...night} /> }

export const CloseUp: StoryObj<PlayersProps> = {
  args: { role: 'guitar', from: 'front', seed: 1 },
  argTypes: {
    role: { control: 'inline-radio', options: ['singer', 'guitar', 'bass', 'drums'] },
    from: { control: 'inline-radio', options: ['front', 'side'] },
    seed: slider(1, 100, 1),
  },
  parameters: { orbit: false, shotTime: 1.05 },
  render: (args) => <Players {...args} />,
}
