import type { Meta, StoryObj } from '@storybook/react-vite'
import { FollowCamera, Megacity, Player, ScreenGrade, Sky, Weather, type MegacityProps } from 'backlot'
import { slider } from './support/controls.js'
import { Far } from './support/Far.js'

export default {
  title: 'Megacity',
  argTypes: {
    hour: slider(0, 24),
    seed: slider(0, 100, 1),
    height: slider(0.25, 2, 0.05),
    density: slider(0, 1, 0.05),
    traffic: slider(0, 1),
    haze: slider(0, 4),
    streetColor: { control: 'color' },
    glowColor: { control: 'color' },
  },
} satisfies Meta

type Triple = [number, number, number]
type Story = StoryObj<MegacityProps & { hour: number }>

function seenFrom(position: Triple, target: Triple, fov: number, far = 4000): Story {
  return {
    args: { hour: 0, height: 1, density: 0.8, traffic: 0.7, haze: 1 },
    parameters: { camera: { position, target, fov } },
    render: ({ hour, ...props }) => (
      <>
        <Sky hour={hour} />
        <Megacity {...props} />
        <ScreenGrade />
        <Far metres={far} />
      </>
    ),
  }
}

export const Skyline = seenFrom([0, 230, 470], [25, 268, 90], 66)
export const Avenue = seenFrom([512, 130, -300], [512, 120, -650], 62)
export const FromAbove = seenFrom([0, 2200, 1], [0, 1850, 0], 80, 8000)

export const OnFootInTheRain: Story = {
  parameters: { orbit: false, shotTime: 4 },
  render: (props) => (
    <>
      <Sky hour={0} />
      <Weather state="rain" />
      <Megacity {...props} />
      <ScreenGrade />
      <Player position={[0, 0, 60]} />
      <FollowCamera />
      <Far metres={3000} />
    </>
  ),
}

export const Alone: Story = {
  parameters: { camera: { position: [0, 190, 420], target: [0, 190, 50], fov: 62 } },
  render: (props) => (
    <>
      <Megacity {...props} />
      <Far metres={4000} />
    </>
  ),
}
