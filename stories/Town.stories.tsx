import type { Meta, StoryObj } from '@storybook/react-vite'
import { Crowd, Player, Town } from 'backlot'
import { WEATHERS } from '../demo/choices.js'
import { Outdoors, type Day } from './support/Outdoors.js'
import { slider } from './support/controls.js'
import { Yours } from './town/Yours.js'

export default {
  title: 'Town',
  argTypes: { hour: slider(0, 24, 0.05), weather: { control: 'select', options: WEATHERS } },
} satisfies Meta

const STREET = { position: [0, 1.7, 6], target: [0, 1.7, 0] } as const

export const Noon: StoryObj<Day> = {
  args: { hour: 12.5, weather: 'clear' },
  parameters: { camera: STREET, shotTime: 2 },
  render: (day) => (
    <Outdoors {...day}>
      <Town>
        <Crowd />
      </Town>
    </Outdoors>
  ),
}

export const Night: StoryObj<Day> = { ...Noon, args: { hour: 22, weather: 'clear' } }

export const Rain: StoryObj<Day> = { ...Noon, args: { hour: 17, weather: 'rain' } }

export const OnFoot: StoryObj<Day> = {
  args: { hour: 17, weather: 'clear' },
  parameters: { orbit: false, shotTime: 2 },
  render: (day) => (
    <Outdoors {...day}>
      <Town>
        <Crowd />
      </Town>
      <Player />
    </Outdoors>
  ),
}

export const YourOwn: StoryObj<Day> = {
  args: { hour: 15, weather: 'clear' },
  parameters: { camera: { position: [30, 45, 60], target: [0, 0, 0] } },
  render: (day) => (
    <Outdoors {...day}>
      <Yours />
    </Outdoors>
  ),
}
