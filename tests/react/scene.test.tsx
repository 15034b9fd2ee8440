import { useFrame } from '@react-three/fiber'
import { createWorld, GrassField, ScreenGrade, Sky, Terrain, Trampler, useTick } from 'backlot'
import { mountScene } from 'backlot/testing'
import { encode } from 'fast-png'
import { createRef, Profiler, use } from 'react'
import { Raycaster, Vector3 } from 'three/webgpu'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'

afterEach(() => vi.restoreAllMocks())

async function mount(element, options) {
  const scene = await mountScene(element, options)
  onTestFinished(() => scene.unmount())
  return scene
}

describe('<World>', () => {
  test("the host's frame callbacks run between camera and direct, and its drawing before end", async () => {
    const ran = []
    function Everything() {
      useTick('end', () => ran.push('end'))
      useFrame(() => ran.push('host draws'), 1)
      useTick('late', () => ran.push('late'))
      useTick('direct', () => ran.push('direct'))
      useFrame(() => ran.push('host'))
      useFrame(() => ran.push('controls'), -1)
      useTick('camera', () => ran.push('camera'))
      return null
    }
    const { step } = await mount(<Everything />, { strict: true })
    ran.length = 0
    await step()
    expect(ran).toEqual(['camera', 'controls', 'host', 'direct', 'late', 'host draws', 'end'])
  })

  test('onReady fires once, and not before a suspended child has mounted', async () => {
    const events = []
    const loading = new Promise((resolve) => setTimeout(resolve, 50))
    const Late = () => (use(loading), (<Terrain />))
    const onReady = (world) => events.push(world.scope.ground.present)
    const { step } = await mount(<Late />, { onReady, strict: true })
    await step(3)
    expect(events).toEqual([true])
  })

  test('a steady frame renders nothing, and inline props rebuild nothing', async () => {
    const [onRender, heightAt] = [vi.fn(), vi.fn(() => 0)]
    const tree = () => (
      <Profiler id="scene" onRender={onRender}>
        <Sky />
        <Terrain heightAt={(x, z) => heightAt(x, z)} range={[0, 9]} />
        <GrassField accept={() => true} bounds={[0, 0, 9, 9]} height={[0.2, 0.3]} />
      </Profiler>
    )
    const { step, rerender } = await mount(tree())
    onRender.mockClear()
    heightAt.mockClear()
    await step(30)
    expect(onRender).not.toHaveBeenCalled()
    await rerender(tree())
    expect(onRender).toHaveBeenCalled()
    expect(heightAt).not.toHaveBeenCalled()
  })

  test('unmounting leaves the world as it found it', async () => {
    const scene = await mount(
      <>
        <Terrain />
        <GrassField />
        <Trampler />
      </>,
      { strict: true },
    )
    const { ground, bodies } = scene.world.scope
    expect([ground.present, ground.covers.size, bodies.size]).toEqual([true, 1, 1])
    await scene.unmount()
    expect([ground.present, ground.covers.size, bodies.size, scene.scene.children.length]).toEqual([false, 0, 0, 0])
  })

  test.each([
    ['an unknown quality', null, { quality: 'max' }, /<World>: quality is "max"/],
    [
      'a seed that differs from the world',
      null,
      { world: createWorld({ seed: 1 }), seed: 2 },
      /seed is 2, but its world was made with seed 1/,
    ],
    ['a bad focus', null, { focus: [1, 2] }, /focus is \[1, 2\]/],
    ['two terrains', [<Terrain key="a" />, <Terrain key="b" />], {}, /already has a terrain/],
    ['two skies', [<Sky key="a" />, <Sky key="b" />], {}, /already has a sky/],
    ['two grades', [<ScreenGrade key="a" />, <ScreenGrade key="b" />], {}, /already has a grade/],
    ['an hour that is not one', <Sky key="a" hour={25} />, {}, /<Sky>: hour is 25/],
    ['a trampler of no size', <Trampler key="a" radius={0} />, {}, /<Trampler>: radius is 0/],
    [
      'a moved parent',
      <group key="a" name="island" position-y={1}>
        <GrassField />
      </group>,
      {},
      /<GrassField>: it works in world space, but its parent \("island"\)/,
    ],
  ])('%s is refused by name', async (_, element, options, message) => {
    vi.spyOn(console, 'error').mockImplementation(() => {})
    await expect(mountScene(element, options)).rejects.toThrow(message)
  })
})

describe('<Terrain>', () => {
  const ramp = encode({ width: 2, height: 2, channels: 1, data: Uint8Array.of(0, 255, 0, 255) })

  test('its hills follow the seed, and are level at the origin', async () => {
    const heights = []
    for (const seed of [1, 1, 2]) {
      const { ground } = (await mount(<Terrain />, { seed })).world.scope
      expect(ground.heightAt(1, 2)).toBeCloseTo(0)
      heights.push(ground.heightAt(200, 90))
    }
    expect(heights[1]).toBe(heights[0])
    expect(heights[2]).not.toBe(heights[0])
  })

  test('a heightmap becomes the ground before the world is ready, and its props reshape it', async () => {
    const { world, rerender } = await mount(<Terrain heightmap={ramp} size={100} range={[10, 30]} />)
    expect(world.scope.ground.heightAt(25, 0)).toBeCloseTo(25)
    await rerender(<Terrain heightmap={ramp} size={200} range={[0, 8]} />)
    expect(world.scope.ground.heightAt(50, 0)).toBeCloseTo(6)
  })

  test('a heightmap that fails is reported once, and the hills stand in', async () => {
    const onError = vi.fn()
    const { world } = await mount(<Terrain heightmap={ramp.slice(0, 30)} onError={onError} />, { strict: true })
    expect(onError.mock.calls).toEqual([
      [expect.objectContaining({ message: expect.stringMatching(/<Terrain>: heightmap .* would not load/) })],
    ])
    expect(world.status.getState().ready).toBe(true)
    expect(Math.abs(world.scope.ground.heightAt(200, 90))).toBeGreaterThan(0.1)
  })

  test('it takes a ray, which the sky and the grass let by', async () => {
    const { scene } = await mount(
      <>
        <Sky />
        <Terrain heightAt={(x) => x * 0.1} />
        <GrassField />
      </>,
    )
    const hits = new Raycaster(new Vector3(10, 5, 0), new Vector3(0, -1, 0)).intersectObject(scene)
    expect(hits.map(({ object, point }) => [object.parent.name, point.y])).toEqual([['<Terrain>', expect.closeTo(1)]])
  })
})

test('<Sky> places the sun, and leaves daylight behind it', async () => {
  const { world, rerender } = await mount(<Sky hour={12} heading={0} />)
  const sun = () => world.stage.uniforms.sunDirection.value.toArray()
  expect(sun()).toEqual([expect.closeTo(0), expect.closeTo(0.86, 1), expect.closeTo(-0.5, 1)])
  await rerender(<Sky hour={19.25} heading={0} />)
  expect(sun()[0]).toBeGreaterThan(0.8)
  expect(sun()[1]).toBeCloseTo(0, 1)
  await rerender(null)
  expect(sun()[1]).toBeGreaterThan(0.5)
})

test('<Trampler> is a body where its parents put it, while it is enabled', async () => {
  const group = createRef()
  const tree = (props) => (
    <group position={[1, 2, 3]} scale={2}>
      <Trampler ref={group} position-x={1} {...props} />
    </group>
  )
  const { world, rerender } = await mount(tree({}))
  const [body] = world.scope.bodies
  const at = new Vector3()
  expect([body.locate(at), at.toArray(), body.radius, group.current.isGroup]).toEqual([true, [3, 2, 3], 0.9, true])
  await rerender(tree({ radius: 2 }))
  expect(body.radius).toBe(2)
  await rerender(tree({ enabled: false }))
  expect(world.scope.bodies.size).toBe(0)
})
