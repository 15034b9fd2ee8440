import type { Meta, StoryObj } from '@storybook/react-vite'
import { Actor, Attach, GrassField, ScreenGrade, Sky, Terrain, useTick, useWorld, type ActorHandle } from 'backlot'
import { CAST_CLIP_NAMES } from 'backlot/systems'
import { useRef, type ReactElement } from 'react'
import type { Mesh } from 'three/webgpu'
import { Trees } from '../demo/scenery/Trees.js'
import { slider } from './support/controls.js'

export default { title: 'Actor' } satisfies Meta

const clip = { control: 'select', options: CAST_CLIP_NAMES } as const

function Lawn(): ReactElement {
  return (
    <>
      <Sky hour={16} />
      <Terrain />
      <GrassField preset="lawn" />
      <Trees />
      <ScreenGrade />
    </>
  )
}

export const Person: StoryObj<{ seed: number; play: string; rate: number }> = {
  args: { seed: 3, play: 'wave', rate: 1 },
  argTypes: { seed: slider(0, 200, 1), play: clip, rate: slider(0, 2) },
  parameters: { camera: { position: [0.9, 1.3, 3.6], target: [0, 0.95, 0], fov: 35 }, shotTime: 1 },
  render: (args) => (
    <>
      <Lawn />
      <Actor {...args} rotation-y={Math.PI} />
    </>
  ),
}

const PASTIMES = ['idle', 'talk', 'wave', 'lookAround', 'idle', 'clap', 'talk']

export const Cast: StoryObj<{ first: number; play: string }> = {
  args: { first: 1, play: 'mixed' },
  argTypes: { first: slider(1, 200, 1), play: { ...clip, options: ['mixed', ...CAST_CLIP_NAMES] } },
  parameters: { camera: { position: [0, 2.6, 10], target: [0, 1, 0], fov: 27 }, shotTime: 1 },
  render: ({ first, play }) => (
    <>
      <Lawn />
      {Array.from({ length: 20 }, (_, i) => (
        <Actor
          key={i}
          seed={first + i}
          play={play === 'mixed' ? PASTIMES[i % PASTIMES.length] : play}
          position={[(i - 9.5) * 0.4, 0, i % 2 ? -1.4 : 0.4]}
          rotation-y={Math.PI - (i - 9.5) * 0.04}
        />
      ))}
    </>
  ),
}

const RING = 3

export const Gait: StoryObj<{ speed: number; upper: string; lantern: boolean }> = {
  args: { speed: 1.4, upper: 'none', lantern: true },
  argTypes: { speed: slider(0, 6), upper: { ...clip, options: ['none', 'wave', 'talk', 'clap'] } },
  parameters: { camera: { position: [0, 2, 8], target: [0, 0.9, 0], fov: 35 }, shotTime: 0.5 },
  render: function Scene({ speed, upper, lantern }) {
    const actor = useRef<ActorHandle>(null)
    const angle = useRef(0)
    useTick('update', (delta) => {
      angle.current += (speed * delta) / RING
      actor.current?.object.position.set(Math.sin(angle.current) * RING, 0, Math.cos(angle.current) * RING)
      actor.current?.object.rotation.set(0, angle.current - Math.PI / 2, 0)
    })
    return (
      <>
        <Sky hour={17} />
        <Terrain heightAt={(x, z) => 0.5 * Math.sin(x * 0.5) * Math.cos(z * 0.3)} />
        <GrassField preset="lawn" />
        <ScreenGrade />
        <Actor ref={actor} seed={8} speed="auto" upper={upper === 'none' ? undefined : upper}>
          <Attach bone="rightHand" position={[0.2, -0.03, 0]} visible={lantern}>
            <mesh castShadow>
              <sphereGeometry args={[0.08, 24, 16]} />
              <meshStandardMaterial color="#ffd9a0" emissive="#ff9a3c" emissiveIntensity={2} />
            </mesh>
          </Attach>
        </Actor>
      </>
    )
  },
}

export const LookAndReach: StoryObj<{ reach: number }> = {
  args: { reach: 1 },
  argTypes: { reach: slider(0, 1) },
  parameters: { camera: { position: [0.6, 1.4, 3.4], target: [0, 1.05, 0], fov: 35 }, shotTime: 1 },
  render: function Scene({ reach }) {
    const { clock } = useWorld()
    const actor = useRef<ActorHandle>(null)
    const ball = useRef<Mesh>(null)
    useTick('update', () => {
      ball.current?.position.set(-0.3 + 0.25 * Math.cos(clock.time * 1.3), 1.35 + 0.3 * Math.sin(clock.time * 0.9), 0.5)
      if (ball.current)
        actor.current?.animator.reach('rightHand', ball.current.position.clone().setZ(0.36), { weight: reach })
    })
    return (
      <>
        <Lawn />
        <Actor ref={actor} seed={5} lookAt={ball} rotation-y={Math.PI} />
        <mesh ref={ball} castShadow>
          <sphereGeometry args={[0.04, 24, 16]} />
          <meshStandardMaterial color="#c8402c" />
        </mesh>
      </>
    )
  },
}
