import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, Player, ScreenGrade, Sky, Terrain, TouchControls, type TouchButton } from 'backlot'
import { Trees } from '../demo/scenery/Trees.js'
import { LiveInput } from './input/LiveInput.js'
import { Rebinding } from './input/Rebinding.js'
import { SavedBindings } from './input/SavedBindings.js'
import { Panel } from './support/Panel.js'
import './input/input.css'

export default { title: 'Input' } satisfies Meta

const BUTTONS: TouchButton[] = [
  { label: 'Jump', key: 'Space' },
  { label: 'Walk', key: 'KeyC' },
]

export const LiveAndRebinding: StoryObj<{ touchControls: 'auto' | 'always' | 'never' }> = {
  args: { touchControls: 'auto' },
  argTypes: { touchControls: { control: 'inline-radio', options: ['auto', 'always', 'never'] } },
  parameters: { orbit: false },
  render: ({ touchControls }) => (
    <>
      <Sky hour={16} />
      <Terrain />
      <GrassField preset="lawn" />
      <Trees />
      <ScreenGrade />
      <Player />
      <TouchControls show={touchControls} buttons={BUTTONS} />
      <Panel title="Input">
        <LiveInput />
        <Rebinding />
        <SavedBindings />
      </Panel>
    </>
  ),
}
