import { GrassField, ScreenGrade, Sky, Terrain, Trampler, Weather } from 'backlot'
import { createRef } from 'react'
import { uniform, vec3 } from 'three/tsl'
import { BackSide, MeshBasicNodeMaterial } from 'three/webgpu'
import { expect, onTestFinished, test, vi } from 'vitest'
import { isGrassy, share } from '../support/picture.js'
import { Meadow, open } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

const TINY = { width: 64, height: 36 }

test('1 km of travel makes no pipeline, buffer or texture', async () => {
  const scene = await open(<Meadow accept={(x) => Math.abs(x - 300) > 2} />, TINY)
  const before = await scene.stats()
  const { heightAt } = scene.world.scope.ground
  for (let metres = 0; metres <= 1000; metres += SOAK ? 2 : 50) {
    const [x, z] = [metres * 0.6, metres * -0.8]
    await scene.look(
      [x, heightAt(x, z) + 1.6, z],
      [x + Math.cos(metres / 70) * 3, heightAt(x, z), z + Math.sin(metres / 70) * 3],
    )
  }
  expect(share(await scene.picture(), isGrassy, [0.6, 1])).toBeGreaterThan(0.9)
  expect(await scene.stats()).toMatchObject({ pipelines: before.pipelines, allocations: before.allocations })
})

test('live props, weather and tramplers make no pipeline, even for what was out of sight at the start', async () => {
  const field = createRef()
  const tree = (changed) => (
    <>
      <Sky hour={changed ? 2 : 12} clouds={changed ? 1 : 0} background={changed} />
      <Terrain relief={changed ? 2 : 1} color={changed ? 'red' : undefined} />
      <GrassField
        ref={field}
        flowers={changed}
        color={changed ? 'blue' : undefined}
        accept={changed ? (x) => x > 0 : undefined}
      />
      <ScreenGrade amount={changed ? 1 : 0} />
      {changed && <Trampler />}
    </>
  )
  const scene = await open(tree(false), { ...TINY, camera: { position: [0, 500, 0], target: [0, 900, -1] } })
  const { pipelines } = await scene.stats()
  scene.world.weather.getState().set({ wetness: 1, snowCover: 0.5, windStrength: 1 })
  await scene.look([0, 1.6, 6], [0, 1, 0])
  await scene.rerender(tree(true))
  await scene.step(30)
  expect(await scene.stats()).toMatchObject({ pipelines })
  expect(await field.current.stats()).toMatchObject({ draws: 4 })
})

test('GPU resources are back at their level after each mount under StrictMode', async () => {
  const scene = await open(null, { ...TINY, strict: true })
  const cycle = async () => {
    await scene.rerender(
      <Meadow flowers>
        <Weather state="rain" />
      </Meadow>,
    )
    const mounted = await scene.stats()
    await scene.rerender(null)
    const { buffers, textures, bufferBytes, bytes } = await scene.stats()
    expect(mounted.bufferBytes).toBeGreaterThan(bufferBytes + 1e6)
    return { buffers, textures, bufferBytes, bytes }
  }
  const level = await cycle()
  expect(level.bufferBytes).toBeLessThan(200_000)
  for (let mount = 1; mount < (SOAK ? 20 : 4); mount++) expect(await cycle()).toEqual(level)
})

test('a frame writes a group of uniforms in one piece, and goes through the scene once though it has shadows', async () => {
  const scene = await open(<Meadow />, { ...TINY, quality: 'high', shadows: 'sun' })
  const writes = vi.spyOn(GPUQueue.prototype, 'writeBuffer')
  const walks = vi.spyOn(scene.scene, 'updateMatrixWorld')
  onTestFinished(() => void writes.mockRestore())
  scene.camera.position.x++
  await scene.step()
  const groups = writes.mock.calls
    .map(([buffer]) => buffer)
    .filter(({ label }) => /^bindingBuffer\d+_(render|object)/.test(label))
  expect(groups.length).toBeGreaterThan(3)
  expect([groups.length, walks.mock.calls.length]).toEqual([new Set(groups).size, 1])
})

test('a uniform that was written along with others is written again when it next changes', async () => {
  const [red, green, blue] = [uniform(0), uniform(0), uniform(0)]
  const scene = await open(
    <mesh position={[0, 1, 0]} scale={50}>
      <sphereGeometry />
      <primitive
        attach="material"
        object={new MeshBasicNodeMaterial({ colorNode: vec3(red, green, blue), side: BackSide, fog: false })}
      />
    </mesh>,
    TINY,
  )
  red.value = blue.value = 1
  await scene.step()
  red.value = 0
  green.value = 0.001
  await scene.step()
  const [r, , b] = await scene.pixels()
  expect([r < 100, b > 200]).toEqual([true, true])
})
