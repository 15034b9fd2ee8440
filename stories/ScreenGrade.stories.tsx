import type { Meta, StoryObj } from '@storybook/react-vite'
import { parseCube, ScreenGrade, Sky, type ScreenGradeProps } from 'backlot'
import { luminance, mix, vec3 } from 'three/tsl'
import { LOOKS } from '../demo/choices.js'
import { slider } from './support/controls.js'
import { Meadow, MEADOW_VIEW } from './support/Meadow.js'

export default { title: 'ScreenGrade', argTypes: { amount: slider(0, 1) } } satisfies Meta

export const Looks: StoryObj<ScreenGradeProps> = {
  args: { look: 'dusk', amount: 1 },
  argTypes: {
    look: { control: 'inline-radio', options: LOOKS },
    bloom: slider(0, 2),
    vignette: slider(0, 2),
    aberration: slider(0, 2),
    grain: slider(0, 1),
  },
  parameters: { camera: MEADOW_VIEW },
  render: (props) => (
    <>
      <Sky hour={17.6} heading={1.2} />
      <Meadow />
      <ScreenGrade looks={LOOKS} {...props} />
    </>
  ),
}

export const DepthOfField: StoryObj<{ distance: number; range: number; blur: number }> = {
  args: { distance: 2.2, range: 7, blur: 1 },
  argTypes: { distance: slider(0.5, 40, 0.1), range: slider(0.5, 40, 0.1), blur: slider(0, 3) },
  parameters: { camera: { position: [-2, 0.75, 6], target: [-2.6, 0.7, 0] } },
  render: (lens) => (
    <>
      <Sky />
      <Meadow />
      <ScreenGrade depthOfField={lens} />
    </>
  ),
}

/** Lifted, teal blacks and warm whites. The URL of a file does as well. */
const faded = parseCube(`LUT_3D_SIZE 2
0.04 0.10 0.13
0.95 0.20 0.12
0.25 0.80 0.30
1.00 0.90 0.30
0.00 0.25 0.75
0.85 0.30 0.75
0.20 0.90 0.85
1.00 0.96 0.86`)

export const LookupTable: StoryObj<{ lutAmount: number }> = {
  args: { lutAmount: 1 },
  argTypes: { lutAmount: slider(0, 1) },
  parameters: { camera: MEADOW_VIEW },
  render: ({ lutAmount }) => (
    <>
      <Sky />
      <Meadow />
      <ScreenGrade lut={faded} lutAmount={lutAmount} />
    </>
  ),
}

export const YourOwn: StoryObj<{ amount: number }> = {
  args: { amount: 1 },
  parameters: { camera: MEADOW_VIEW },
  render: ({ amount }) => (
    <>
      <Sky />
      <Meadow />
      <ScreenGrade
        amount={amount}
        grade={(color, share) => mix(color, vec3(1.25, 0.95, 0.6).mul(luminance(color)), share)}
      />
    </>
  ),
}
