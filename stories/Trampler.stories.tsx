import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, ScreenGrade, Sky, Terrain } from 'backlot'
import { RollingBall } from '../demo/RollingBall.js'
import { slider } from './support/controls.js'

export default { title: 'Trampler' } satisfies Meta

export const Ball: StoryObj<{ radius: number }> = {
  args: { radius: 0.9 },
  argTypes: { radius: slider(0.3, 3) },
  parameters: { camera: { position: [0, 2.6, 5.5], target: [0, 0.5, -1.5] }, shotTime: 8.3 },
  render: ({ radius }) => (
    <>
      <Sky />
      <Terrain />
      <GrassField flowers />
      <ScreenGrade />
      {/* A <Trampler> with a sphere in it, moved in a useTick. */}
      <RollingBall radius={radius} />
    </>
  ),
}
