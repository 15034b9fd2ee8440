import { createRoot, extend } from '@react-three/fiber'
import { FollowCamera, Player, useInput, useWorld, World } from 'backlot'
import { StrictMode } from 'react'
import * as THREE from 'three/webgpu'
import { expect, onTestFinished, test, vi } from 'vitest'
import { useStage } from '../../src/hooks/useStage.js'
import { inputOf } from '../../src/systems/input/inputOf.js'
import { createNullRenderer } from '../../src/systems/renderer/nullRenderer.js'
import { Stage } from '../../src/systems/stage/stage.js'
import { createBareWorld } from '../../src/systems/world/world.js'

extend(THREE)

/** A `<World>` that makes its own world, as the testing entry never lets it. Resolves to that once it is ready. */
async function mount(children, props) {
  const seen = []
  const Probe = () => (seen.push(useStage('test').world), null)
  const canvas = document.body.appendChild(document.createElement('canvas'))
  const root = createRoot(canvas)
  const gl = Object.assign(createNullRenderer(), { domElement: canvas })
  await root.configure({ gl, size: { width: 64, height: 36, top: 0, left: 0 } })
  root.render(
    <StrictMode>
      <World {...props}>
        <Probe />
        {children}
      </World>
    </StrictMode>,
  )
  onTestFinished(() => (root.unmount(), canvas.remove()))
  await vi.waitFor(() => expect(seen[0]?.status.getState().ready).toBe(true), { timeout: 30_000 })
  return seen[0]
}

test('a world that nothing can read input from has none', async () => {
  expect((await mount(null)).idleInput).toBe(null)
})

test('onReady is handed a world with input, once', async () => {
  const heard = []
  await mount(null, { onReady: (ready) => heard.push(ready.input.down('KeyW')) })
  await vi.waitFor(() => expect(heard).toEqual([false]))
})

const Reader = () => (useInput(), null)
const Holder = () => (useWorld(), null)

test.each([
  ['useInput', <Reader key="" />],
  ['useWorld', <Holder key="" />],
  ['<Player>', <Player key="" />],
  ['<FollowCamera>', <FollowCamera key="" target={[0, 0, 0]} />],
])('%s gives it input', async (_, element) => {
  expect((await mount(element)).input.down('KeyW')).toBe(false)
})

test('input that comes after the stage listens on its element', () => {
  const [world, inputElement] = [createBareWorld(), document.createElement('canvas')]
  const view = { scene: new THREE.Scene(), camera: new THREE.PerspectiveCamera() }
  const stage = new Stage({ world, renderer: null, inputElement, ...view })
  expect(inputOf(world).engine.attached).toBe(true)
  stage.dispose()
  expect(inputOf(world).engine.attached).toBe(false)
})
