import type { Meta, StoryObj } from '@storybook/react-vite'
import { ScreenGrade, Sky, useReaction, useTick, useWorld, Weather } from 'backlot'
import { useEffect } from 'react'
import { slider } from './support/controls.js'
import { Meadow, MEADOW_VIEW } from './support/Meadow.js'

export default { title: 'Events' } satisfies Meta

export const ThreatAndEvents: StoryObj<{
  threat: number
  kind: 'lightning' | 'gust' | 'impact'
  every: number
  calm: boolean
  hour: number
}> = {
  args: { threat: 0.5, kind: 'lightning', every: 4, calm: false, hour: 19.5 },
  argTypes: {
    threat: slider(0, 1),
    kind: { control: 'inline-radio', options: ['gust', 'lightning', 'impact'] },
    every: slider(2, 10, 1),
    hour: slider(0, 24, 0.05),
  },
  parameters: { camera: MEADOW_VIEW, shotTime: 4.05 },
  render: function Scene({ threat, kind, every, calm, hour }) {
    const world = useWorld()
    useEffect(() => world.threat.getState().set({ target: threat }), [world, threat])
    useEffect(() => world.settings.getState().set({ calm: calm || null }), [world, calm])
    useReaction('gust', { duration: 3, shape: 'swell', targets: { wind: 2, fog: 1.5 } })
    useTick('simulate', () => world.clock.tick % (every * 60) === 0 && world.events.emit({ kind }))
    return (
      <>
        <Sky hour={hour} />
        <Weather state="overcast" />
        <Meadow />
        <ScreenGrade />
      </>
    )
  },
}
