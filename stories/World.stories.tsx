import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, ScreenGrade, Sky, Terrain, useWeather, type WeatherValues } from 'backlot'
import { useEffect } from 'react'
import { slider } from './support/controls.js'

export default { title: 'World' } satisfies Meta

export const Meadow: StoryObj = {
  render: () => (
    <>
      <Sky />
      <Terrain />
      <GrassField />
      <ScreenGrade />
    </>
  ),
}

export const Weather: StoryObj<Omit<WeatherValues, 'sunDirection'>> = {
  args: { windStrength: 0.9, windHeading: 1.1, wetness: 0, snowCover: 0 },
  argTypes: {
    windStrength: slider(0, 1),
    windHeading: slider(0, 6.28),
    wetness: slider(0, 1),
    snowCover: slider(0, 1),
  },
  parameters: { camera: { position: [0, 3.2, 8], target: [0, 1, -4] } },
  render: function Scene(values) {
    const set = useWeather((weather) => weather.set)
    useEffect(() => set(values), [set, values])
    return (
      <>
        <Sky />
        <Terrain />
        <GrassField />
        <ScreenGrade />
      </>
    )
  },
}
