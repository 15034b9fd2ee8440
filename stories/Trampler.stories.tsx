import type { Meta, StoryObj } from '@storybook/react-vite'
import { ContactShadow, GrassField, ScreenGrade, Sky, Terrain, Trampler, useTick, useWorld } from 'backlot'
import { useRef } from 'react'
import type { Mesh } from 'three/webgpu'
import { slider } from './support/controls.js'

export default { title: 'Trampler' } satisfies Meta

export const Ball: StoryObj<{ radius: number; shadow: number }> = {
  args: { radius: 0.9, shadow: 0.8 },
  argTypes: { radius: slider(0.3, 3), shadow: slider(0.1, 2) },
  parameters: { camera: { position: [0, 2.6, 5.5], target: [0, 0.5, -1.5] }, shotTime: 3 },
  render: function Scene({ radius, shadow }) {
    const { clock } = useWorld()
    const ball = useRef<Mesh>(null)
    useTick('update', () =>
      ball.current?.position.set(Math.cos(clock.time * 0.7) * 3.5, 0.5, Math.sin(clock.time * 0.7) * 2 - 1.5),
    )
    return (
      <>
        <Sky />
        <Terrain />
        <GrassField flowers />
        <ScreenGrade />
        <mesh ref={ball} castShadow>
          <sphereGeometry args={[0.5, 48, 32]} />
          <meshStandardMaterial color="#c8402c" roughness={0.4} />
          <Trampler radius={radius} />
          <ContactShadow radius={shadow} />
        </mesh>
      </>
    )
  },
}
