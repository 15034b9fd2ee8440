import type { Meta, StoryObj } from '@storybook/react-vite'
import { GrassField, ImageMap, ScreenGrade, Sky, Terrain, type TerrainProps } from 'backlot'
import { useState } from 'react'
import { Vector3 } from 'three/webgpu'
import { slider } from './support/controls.js'

export default { title: 'Terrain' } satisfies Meta

export const Hills: StoryObj<TerrainProps> = {
  args: { relief: 1 },
  argTypes: { relief: slider(0, 3), color: { control: 'color' }, rockColor: { control: 'color' } },
  parameters: { camera: { position: [0, 22, 40], target: [0, 8, -40] } },
  render: (props) => (
    <>
      <Sky />
      <Terrain {...props} />
      <GrassField />
      <ScreenGrade />
    </>
  ),
}

export const ClickToMark: StoryObj<{ swell: number }> = {
  args: { swell: 3 },
  argTypes: { swell: slider(0, 8) },
  parameters: { camera: { position: [0, 7, 20], target: [0, 2, -10] } },
  render: function Scene({ swell }) {
    const [mark, setMark] = useState(new Vector3())
    return (
      <>
        <Sky />
        <Terrain
          key={swell}
          heightAt={(x, z) => Math.sin(x / 11) * Math.sin(z / 14) * swell}
          onClick={(event) => setMark(event.point)}
        />
        <GrassField />
        <ScreenGrade />
        <mesh position={mark}>
          <cylinderGeometry args={[0.12, 0.12, 4]} />
          <meshStandardMaterial color="#c8402c" />
        </mesh>
      </>
    )
  },
}

const SIDE = 257
/** A ring of hills round a hollow. A URL of an image does as well. */
const crater = new ImageMap({
  width: SIDE,
  height: SIDE,
  data: Float32Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [x, z] = [(i % SIDE) / 128 - 1, Math.floor(i / SIDE) / 128 - 1]
    const around = Math.atan2(z, x)
    return (
      Math.exp(-(((Math.hypot(x, z) - 0.55) / 0.17) ** 2)) *
      (0.7 + 0.2 * Math.sin(around * 5) + 0.1 * Math.sin(around * 13))
    )
  }),
})

export const Heightmap: StoryObj<{ size: number; top: number }> = {
  args: { size: 400, top: 42 },
  argTypes: { size: slider(100, 1000, 10), top: slider(0, 100, 1) },
  parameters: { camera: { position: [0, 5, 30], target: [0, 8, -30] } },
  render: ({ size, top }) => (
    <>
      <Sky />
      <Terrain heightmap={crater} size={size} range={[0, top]} />
      <GrassField />
      <ScreenGrade />
    </>
  ),
}
