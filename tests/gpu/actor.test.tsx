import { Actor, Attach, Sky, type ActorHandle } from 'backlot'
import { createRef } from 'react'
import { DataUtils } from 'three/webgpu'
import { expect, test, vi } from 'vitest'
import { at, bareGlb } from '../support/actors.js'
import { difference, isOpaque, share } from '../support/picture.js'
import { open } from '../support/scene.js'
import { SOAK } from '../support/soak.js'

const VIEW = {
  width: 96,
  height: 96,
  antialias: 'none',
  camera: { position: [0, 0.9, -3], target: [0, 0.9, 0], fov: 45 },
}
const light = <ambientLight intensity={3} />

test('a person and a model are drawn where they stand, and the same 100 km out', async () => {
  const model = await bareGlb()
  const tree = (far, props) => (
    <>
      {light}
      <Actor position={[far, 0, far]} height={1.8} play="wave" rate={0} {...props} />
    </>
  )
  const scene = await open(<>{light}</>, VIEW)
  for (const props of [{ seed: 3 }, { model }]) {
    const pictures = []
    for (const far of [0, 1e5 + 0.123]) {
      await scene.rerender(tree(far, props))
      await scene.look([far + 0.3, 0.9, far - 3], [far, 0.9, far])
      pictures.push(await scene.picture())
    }
    const bands = [
      [0, 0.1],
      [0.15, 0.25],
      [0.78, 0.85],
      [0.92, 1],
    ] as [number, number][]
    expect(bands.map((band) => share(pictures[0], isOpaque, band) > 0)).toEqual([false, true, true, false])
    expect(difference(pictures[0], pictures[1]).mean).toBeLessThan(0.02)
  }
})

test('live props and a new seed make no pipeline', async () => {
  const tree = (props) => (
    <>
      <Sky />
      <Actor seed={1} {...props}>
        <Attach bone="head" />
      </Actor>
    </>
  )
  const scene = await open(tree({}), VIEW)
  await scene.step(2, { draw: 'all' })
  const [{ pipelines }, before] = [await scene.stats(), await scene.picture()]
  for (const props of [
    { play: 'dance', height: 1.2, upper: 'wave', lookAt: [1, 1, -1] },
    { castShadow: false, speed: 3 },
    { seed: 9 },
  ]) {
    await scene.rerender(tree(props))
    await scene.step(20)
    expect(await scene.stats()).toMatchObject({ pipelines })
  }
  expect(difference(before, await scene.picture()).max).toBeGreaterThan(50)
})

test('all GPU resources are freed, under StrictMode and TRAA', async () => {
  const model = await bareGlb()
  const scene = await open(light, { ...VIEW, strict: true, antialias: 'traa' })
  const cycle = async (seed) => {
    await scene.rerender(
      <>
        {light}
        <Actor seed={seed} />
        <Actor model={model} />
        <Actor model={model} />
      </>,
    )
    await scene.step(2, { draw: 'all' })
    await scene.rerender(<>{light}</>)
    await scene.step()
    const { buffers, textures, bufferBytes } = await scene.stats()
    return { buffers, textures, bufferBytes }
  }
  const level = await cycle(0)
  for (let seed = 1; seed < (SOAK ? 20 : 3); seed++) expect(await cycle(seed)).toEqual(level)
})

test('under TRAA, motion vectors are how far the skin has moved', async () => {
  const actor = createRef<ActorHandle>()
  const scene = await open(
    <>
      {light}
      <Actor ref={actor} seed={3} rate={0} castShadow={false} />
    </>,
    { ...VIEW, width: 128, height: 128, antialias: 'traa' },
  )
  let target
  vi.spyOn(scene.renderer, 'render').mockImplementationOnce(function (...args) {
    target = this.getRenderTarget()
    return Object.getPrototypeOf(this).render.apply(this, args)
  })
  const { object, animator } = actor.current
  /** The column of the head, and the motion along it that is drawn there, in pixels. */
  const measure = async () => {
    await scene.step()
    const { x, y } = at(animator, 'head').project(scene.camera)
    const motion = await scene.renderer.readRenderTargetPixelsAsync(target, 0, 0, 128, 128, 1)
    const pixel = Math.floor((1 - y) * 64) * 128 + Math.floor((1 + x) * 64)
    return { column: x * 64, motion: DataUtils.fromHalfFloat(motion[pixel * 4]) * 64 }
  }
  await measure()
  let last = await measure()
  expect(Math.abs(last.motion)).toBeLessThan(0.01)
  for (const move of [() => (object.position.x += 0.15), () => animator.offset('spine', [0, 0, 0.4])]) {
    move()
    const now = await measure()
    expect(now.motion / (now.column - last.column)).toBeCloseTo(1, 0.7)
    last = now
  }
})
