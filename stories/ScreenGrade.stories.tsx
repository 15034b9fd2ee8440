import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, ScreenGrade, Sky, Terrain } from 'backlot'
import { luminance, mix, vec3 } from 'three/tsl'
import { slider } from './support/controls.js'

export default { title: 'ScreenGrade' } satisfies Meta

export const YourOwn: StoryObj<{ amount: number }> = {
  args: { amount: 1 },
  argTypes: { amount: slider(0, 1) },
  render: ({ amount }) => (
    <>
      <Sky />
      <Terrain />
      <GrassField />
      <ScreenGrade
        amount={amount}
        grade={(color, share) => mix(color, vec3(1.25, 0.95, 0.6).mul(luminance(color)), share)}
      />
    </>
  ),
}
