import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, ScreenGrade, Sky, Terrain } from 'backlot'
import { Trees } from '../demo/scenery/Trees.js'
import { Bench } from './retargeting/Bench.js'
import { Floor, FLOOR_RADIUS } from './retargeting/Floor.js'
import { KeepWidth } from './support/KeepWidth.js'

export default { title: 'Retargeting' } satisfies Meta

export const YourOwnFiles: StoryObj = {
  parameters: { camera: { position: [0, 1.6, 5.8], target: [0, 0.9, 0], fov: 32 }, shotTime: 0.6 },
  render: () => (
    <>
      <Sky hour={16} />
      <Terrain relief={0} />
      <GrassField preset="lawn" accept={(x, z) => Math.hypot(x, z) > FLOOR_RADIUS} />
      <Trees />
      <ScreenGrade />
      <Floor />
      <Bench />
      <KeepWidth aspect={1.2} />
    </>
  ),
}
