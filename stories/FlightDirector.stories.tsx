import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  Actor,
  Crowd,
  Film,
  FlightDirector,
  FlightPath,
  GrassField,
  Location,
  Megacity,
  ScreenGrade,
  Sky,
  Terrain,
  Town,
  type Speed,
} from 'backlot'
import type { ReactElement } from 'react'
import { FilmPanel, ManoeuvrePanel, ShotPanel, SetOff } from './director/Panels.js'
import { Runner } from './director/Runner.js'
import { slider } from './support/controls.js'

export default { title: 'FlightDirector' } satisfies Meta

function Meadow({ hour = 17.5 }: { hour?: number }): ReactElement {
  return (
    <>
      <Sky hour={hour} />
      <Terrain />
      <GrassField flowers />
    </>
  )
}

export const Manoeuvres: StoryObj<{ parallax: number; shake: number }> = {
  args: { parallax: 0, shake: 0 },
  argTypes: { parallax: slider(0, 3), shake: slider(0, 0.02, 0.001) },
  parameters: { camera: { position: [0, 2.4, 7], target: [0, 1.2, 0] } },
  render: (args) => (
    <>
      <Meadow />
      <Actor play="wave" rotation-y={Math.PI} grounded />
      <FlightDirector {...args} />
      <ScreenGrade />
      <ManoeuvrePanel />
    </>
  ),
}

export const Shots: StoryObj = {
  parameters: { camera: { position: [0, 4, 16], target: [0, 1, 0] } },
  render: () => (
    <>
      <Meadow />
      <Actor play="dance2" rotation-y={Math.PI} grounded />
      <Runner>{(runner) => <ShotPanel runner={runner} />}</Runner>
      <ScreenGrade />
    </>
  ),
}

export const Autopilot: StoryObj<{ speed: Speed }> = {
  args: { speed: 'norm' },
  argTypes: { speed: { control: 'inline-radio', options: ['slow', 'norm', 'fast'] } },
  parameters: { orbit: false, shotTime: 6 },
  render: ({ speed }) => (
    <>
      <Meadow />
      <Town>
        <Crowd />
      </Town>
      <FlightDirector autopilot speed={speed} />
      <ScreenGrade />
    </>
  ),
}

// prettier-ignore
const SWOOP = [[0, 2, 30], [-14, 3, 8], [-4, 2, -12], [22, 9, -26], [46, 28, 4], [20, 12, 44]] as const

export const Scrolled: StoryObj<{ progress: number }> = {
  args: { progress: 0.2 },
  argTypes: { progress: slider(0, 1, 0.001) },
  parameters: { orbit: false },
  render: ({ progress }) => (
    <>
      <Meadow />
      <FlightPath points={SWOOP} closed progress={progress} />
      <ScreenGrade />
    </>
  ),
}

function TwoWorlds({ playing }: { playing: boolean }): ReactElement {
  return (
    <>
      <Film itinerary={playing}>
        <Location name="meadow">
          <Meadow hour={19} />
          <FlightPath />
        </Location>
        <Location name="city">
          <Sky hour={0} />
          <Megacity />
          <FlightPath />
        </Location>
      </Film>
      <FlightDirector />
      <ScreenGrade />
      <FilmPanel locations={['meadow', 'city']} />
    </>
  )
}

export const Transition: StoryObj = {
  parameters: { orbit: false, shotTime: 9 },
  render: () => (
    <>
      <TwoWorlds playing={false} />
      <SetOff to="city" after={2} />
    </>
  ),
}

export const EndlessFilm: StoryObj = {
  parameters: { orbit: false, shotTime: 4 },
  render: () => <TwoWorlds playing />,
}
