import type { Meta, StoryObj } from '@storybook/react-vite'
import {
  ContactShadow,
  GrassField,
  ScreenGrade,
  Shelter,
  Sky,
  Terrain,
  useWorldUniforms,
  Weather,
  type WeatherProps,
} from 'backlot'
import { weatherSurface, windAt } from 'backlot/shaders'
import { useMemo } from 'react'
import { color, positionLocal, vec3 } from 'three/tsl'
import { MeshStandardNodeMaterial } from 'three/webgpu'
import { WEATHERS } from '../demo/choices.js'
import { slider } from './support/controls.js'
import { Meadow, MEADOW_VIEW } from './support/Meadow.js'

type Story = StoryObj<WeatherProps & { hour: number }>

export default {
  title: 'Weather',
  argTypes: {
    state: { control: 'select', options: [...WEATHERS, 'auto'] },
    intensity: slider(0, 1),
    wind: slider(0, 1),
    windHeading: slider(0, 6.28),
    transition: slider(0, 30, 1),
    hour: slider(0, 24, 0.05),
  },
} satisfies Meta

export const States: Story = {
  args: { state: 'rain', intensity: 0.7, transition: 4, hour: 15 },
  parameters: { camera: MEADOW_VIEW, shotTime: 1 },
  render: ({ hour, ...weather }) => (
    <>
      <Sky hour={hour} />
      <Weather {...weather} />
      <Meadow />
      <ScreenGrade />
    </>
  ),
}

export const Sheltered: Story = {
  args: { state: 'rain', intensity: 1 },
  parameters: { camera: { position: [0, 1.6, 4.5], target: [0, 1.4, 0] }, shotTime: 1 },
  render: (weather) => (
    <>
      <Sky />
      <Weather {...weather} />
      <Meadow />
      <ScreenGrade />
      <Shelter position={[0, 1.5, 3]} size={[6, 3, 8]}>
        {[-2.9, 2.9].map((x) => (
          <mesh key={x} position={[x, 0, -3.9]} castShadow>
            <boxGeometry args={[0.18, 3, 0.18]} />
            <meshStandardMaterial color="#6b4f35" />
          </mesh>
        ))}
        <mesh position-y={1.6} castShadow>
          <boxGeometry args={[6.4, 0.2, 8.4]} />
          <meshStandardMaterial color="#6b4f35" />
        </mesh>
      </Shelter>
    </>
  ),
}

export const YourOwnProps: Story = {
  args: { state: 'snow', intensity: 0.4, wind: 0.8 },
  parameters: { shotTime: 1 },
  render: function Scene(weather) {
    const world = useWorldUniforms()
    const material = useMemo(() => {
      const lean = windAt(world, vec3(0)).mul(positionLocal.y.add(1.3).pow2().mul(0.08))
      return new MeshStandardNodeMaterial({
        ...weatherSurface(world, { color: color('#2c5a38').rgb }),
        positionNode: positionLocal.add(lean),
      })
    }, [world])
    return (
      <>
        <Sky />
        <Weather {...weather} />
        <Terrain />
        <GrassField />
        <ScreenGrade />
        <mesh position-y={1.3} material={material} castShadow>
          <capsuleGeometry args={[0.8, 1.1, 12, 32, 8]} />
          <ContactShadow radius={1.4} />
        </mesh>
      </>
    )
  },
}
