import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, ScreenGrade, Sky, Terrain, useQuality, WorldStats, type Quality } from 'backlot'
import { useEffect } from 'react'

export default { title: 'World' } satisfies Meta

export const Meadow: StoryObj<{ quality: Quality | 'auto'; stats: boolean }> = {
  args: { quality: 'auto', stats: false },
  argTypes: { quality: { control: 'inline-radio', options: ['auto', 'minimal', 'low', 'medium', 'high', 'ultra'] } },
  render: function Scene({ quality, stats }) {
    const { pin } = useQuality()
    useEffect(() => pin(quality === 'auto' ? null : quality), [pin, quality])
    return (
      <>
        <Sky />
        <Terrain />
        <GrassField />
        <ScreenGrade />
        {stats && <WorldStats />}
      </>
    )
  },
}
