import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Captions,
  Crowd,
  FlightDirector,
  FlightPath,
  FollowCamera,
  Megacity,
  Player,
  Pursuit,
  ScreenGrade,
  Sky,
  Terrain,
  Town,
  type PursuitProps,
} from 'backlot'
import type { ReactElement } from 'react'
import { Far } from './support/Far.js'
import { Meadow } from './support/Meadow.js'

export default { title: 'Pursuit', argTypes: { active: { control: 'boolean' } } } satisfies Meta

type Story = StoryObj<PursuitProps>

/** Nothing here is wired to anything else: they meet in the world's events. */
function Chase(props: PursuitProps): ReactElement {
  return (
    <>
      <Pursuit {...props} />
      <FlightDirector />
      <ScreenGrade />
      <Captions />
    </>
  )
}

export const DownTheAvenues: Story = {
  args: { active: true },
  parameters: { orbit: false, camera: { fov: 60 }, shotTime: 12.5 },
  render: (props) => (
    <>
      <Sky hour={0} />
      <Megacity />
      <Far metres={4000} />
      <FlightPath />
      <Chase {...props} />
    </>
  ),
}

export const StillCamera: Story = {
  args: { active: true },
  parameters: { camera: { position: [0, 2.2, 6], target: [0, 2.4, 0] }, shotTime: 12.5 },
  render: (props) => (
    <>
      <Sky hour={16} />
      <Meadow />
      <Chase {...props} />
    </>
  ),
}

export const OnFoot: Story = {
  args: { active: true },
  parameters: { orbit: false, shotTime: 4.6 },
  render: (props) => (
    <>
      <Sky hour={15} />
      <Terrain />
      <Town>
        <Crowd />
      </Town>
      <Player />
      <FollowCamera />
      <Chase {...props} />
    </>
  ),
}
