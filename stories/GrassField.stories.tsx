import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, ScreenGrade, Sky, Terrain, type GrassFieldProps } from 'backlot'
import { useRef } from 'react'
import type { Mesh } from 'three/webgpu'
import { slider } from './support/controls.js'

type Story = StoryObj<GrassFieldProps>

export default {
  title: 'GrassField',
  argTypes: {
    preset: { control: 'inline-radio', options: ['meadow', 'lawn', 'wheat'] },
    flowers: slider(0, 1),
    dryness: slider(0, 1),
    lean: slider(0, 1.5),
    width: slider(0.005, 0.05, 0.001),
    maxSlope: slider(0.1, 1.57),
    color: { control: 'color' },
    dryColor: { control: 'color' },
  },
} satisfies Meta

export const Flowers: Story = {
  args: { preset: 'meadow', flowers: 0.6 },
  parameters: { camera: { position: [0, 0.85, 4], target: [0, 0.35, 0] } },
  render: (props) => (
    <>
      <Sky />
      <Terrain />
      <GrassField {...props} />
      <ScreenGrade />
    </>
  ),
}

export const Lawn: Story = {
  args: { preset: 'lawn', flowers: 0.08 },
  parameters: Flowers.parameters,
  render: (props) => (
    <>
      <Sky />
      <Terrain />
      <GrassField {...props} />
      <ScreenGrade />
    </>
  ),
}

export const Wheat: Story = {
  args: { preset: 'wheat' },
  parameters: { camera: { position: [0, 1.8, 6], target: [0, 1.2, 0] } },
  render: (props) => (
    <>
      <Sky />
      <Terrain />
      <GrassField {...props} />
      <ScreenGrade />
    </>
  ),
}

export const Track: Story = {
  parameters: { camera: { position: [2, 3, 9], target: [0, 1, -4] } },
  render: (props) => (
    <>
      <Sky />
      <Terrain />
      <GrassField {...props} accept={(x, z) => Math.abs(x - Math.sin(z / 9) * 3) > 1.4} />
      <GrassField preset="wheat" bounds={[6, -34, 40, -4]} />
      <ScreenGrade />
    </>
  ),
}

export const OnYourMesh: Story = {
  args: { flowers: 0.8, maxSlope: 1.05 },
  parameters: { camera: { position: [0, 4.2, 8.5], target: [0, 1, 0] } },
  render: function Scene(props) {
    const boulder = useRef<Mesh>(null)
    return (
      <>
        <Sky />
        <Terrain />
        <mesh ref={boulder} scale={[3.4, 2, 3]} rotation-y={0.4}>
          <icosahedronGeometry args={[1, 1]} />
          <meshStandardMaterial color="#59683a" flatShading />
        </mesh>
        <GrassField {...props} surface={boulder} spacing={0.075} bounds={[-4, -4, 4, 4]} />
        <GrassField preset="lawn" />
        <ScreenGrade />
      </>
    )
  },
}

export const Alone: Story = { render: (props) => <GrassField {...props} /> }
