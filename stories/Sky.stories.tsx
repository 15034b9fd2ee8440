import type { Meta, StoryObj } from '@storybook/react-vite'
import { ScreenGrade, Sky, type SkyProps } from 'backlot'
import { slider } from './support/controls.js'
import { Meadow, MEADOW_VIEW } from './support/Meadow.js'

export default {
  title: 'Sky',
  argTypes: {
    hour: slider(0, 24, 0.05),
    heading: slider(-3.14, 3.14),
    clouds: slider(0, 1),
    haze: slider(0, 10, 0.1),
    dayLength: slider(10, 600, 1),
  },
} satisfies Meta

export const Hour: StoryObj<SkyProps> = {
  args: { hour: 18.6, heading: 1.5, clouds: 0.4, haze: 1 },
  parameters: { camera: MEADOW_VIEW },
  render: (props) => (
    <>
      <Sky {...props} />
      <Meadow />
      <ScreenGrade />
    </>
  ),
}

export const WholeDay: StoryObj<SkyProps> = {
  args: { hour: 4, dayLength: 60 },
  parameters: { camera: MEADOW_VIEW },
  render: ({ hour, dayLength }) => (
    <>
      <Sky hour={hour} dayLength={dayLength} />
      <Meadow />
      <ScreenGrade />
    </>
  ),
}
