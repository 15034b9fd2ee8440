import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, ScreenGrade, Sky, Terrain, type SkyProps } from 'backlot'
import { slider } from './support/controls.js'

export default { title: 'Sky' } satisfies Meta

export const Hour: StoryObj<SkyProps> = {
  args: { hour: 18.6, heading: 1.3, clouds: 0.4, haze: 1 },
  argTypes: { hour: slider(0, 24, 0.05), heading: slider(-3.14, 3.14), clouds: slider(0, 1), haze: slider(0, 10, 0.1) },
  parameters: { camera: { target: [0, 1.7, 0] } },
  render: (props) => (
    <>
      <Sky {...props} />
      <Terrain />
      <GrassField />
      <ScreenGrade />
    </>
  ),
}
