import type { Meta, StoryObj } from '@storybook/react-vite'
import { FollowCamera, GrassField, Obstacle, Player, ScreenGrade, Sky, Terrain } from 'backlot'
import type { ReactElement } from 'react'
import { slider } from './support/controls.js'
import { Meadow } from './support/Meadow.js'

export default { title: 'Player' } satisfies Meta

export const InTheMeadow: StoryObj<{ seed: number; speed: number; jumpHeight: number }> = {
  args: { seed: 12, speed: 3.8, jumpHeight: 1 },
  argTypes: { seed: slider(0, 200, 1), speed: slider(1, 8), jumpHeight: slider(0, 4) },
  parameters: { orbit: false },
  render: (args) => (
    <>
      <Sky />
      <Meadow />
      <ScreenGrade />
      <Player {...args} />
    </>
  ),
}

type Triple = [number, number, number]

function Block({ at: [x, y, z], size, turn = 0 }: { at: Triple; size: Triple; turn?: number }): ReactElement {
  return (
    <Obstacle position={[x, y + size[1] / 2, z]} rotation-y={turn}>
      <mesh castShadow receiveShadow>
        <boxGeometry args={size} />
        <meshStandardMaterial color="#c9b79a" roughness={0.9} />
      </mesh>
    </Obstacle>
  )
}

/** Level ground, with a hill to the right that is too steep on its near side. */
const hill = (x: number, z: number): number => 4 * Math.exp(-((x - 13) ** 2) / (x < 13 ? 6 : 60) - (z + 6) ** 2 / 50)

export const Course: StoryObj<{ distance: number; damping: number; invertY: boolean }> = {
  args: { distance: 5.5, damping: 0.1, invertY: false },
  argTypes: { distance: slider(1.5, 14), damping: slider(0, 1) },
  parameters: { orbit: false },
  render: (args) => (
    <>
      <Sky hour={15} />
      <Terrain heightAt={hill} />
      <GrassField preset="lawn" />
      <ScreenGrade />
      {[0, 1, 2, 3, 4, 5].map((i) => (
        <Block key={i} at={[-3, 0, -3 - 0.4 * i]} size={[2, 0.2 * (i + 1), 0.4]} />
      ))}
      <Block at={[-3, 0, -6.45]} size={[2, 1.2, 2.5]} />
      <Block at={[0.4, 0, -7]} size={[1.6, 1.5, 1.6]} turn={0.4} />
      <Block at={[2.4, 0, -3]} size={[0.8, 0.8, 0.8]} turn={0.7} />
      <Block at={[3.2, 0, -9]} size={[0.6, 2.6, 0.6]} />
      <Block at={[5.8, 0, -9]} size={[0.6, 2.6, 0.6]} />
      <Block at={[4.5, 2.6, -9]} size={[3.6, 0.5, 0.8]} />
      <Player seed={8} />
      <FollowCamera {...args} />
    </>
  ),
}
