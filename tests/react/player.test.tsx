import { FollowCamera, Obstacle, Player, Terrain, type FollowCameraHandle, type PlayerHandle } from 'backlot'
import { mountScene } from 'backlot/testing'
import { createRef } from 'react'
import { BoxGeometry, InstancedMesh, Matrix4, Vector3, type Group } from 'three/webgpu'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { at, bareModel, framesWanted, mount, record, shownSkins } from '../support/actors.js'

async function playerWith(props = {}, beside = null, mounter = mount) {
  const ref = createRef<PlayerHandle>()
  const tree = (more, next = beside) => (
    <>
      {next}
      <Player ref={ref} {...props} {...more} />
    </>
  )
  const scene = await mounter(tree({}))
  const { virtual } = scene.world.input
  onTestFinished(() => virtual.release())
  return { scene, virtual, player: ref.current, set: (more, next?) => scene.rerender(tree(more, next)) }
}

const fresh = async (element) => {
  const scene = await mountScene(element, { seed: 7 })
  onTestFinished(() => scene.unmount())
  return scene
}
const pace = ({ velocity }) => Math.hypot(velocity.x, velocity.z)
const ground = (heightAt) => <Terrain heightAt={heightAt} distance={64} />

describe('moving', () => {
  test('it goes where the keys point as the camera sees it, and turns that way', async () => {
    const { scene, virtual, player } = await playerWith({}, <FollowCamera yaw={Math.PI / 2} />)
    for (const [key, x, z] of [
      ['KeyW', -1, 0],
      ['KeyD', 0, -1],
      ['ArrowDown', 1, 0],
    ]) {
      virtual.key(key, true)
      await scene.step(45)
      expect(player.velocity.distanceTo(new Vector3(x, 0, z).multiplyScalar(3.8)), key).toBeLessThan(1e-3)
      expect([-Math.sin(player.heading), -Math.cos(player.heading)]).toEqual([
        expect.closeTo(x, 2),
        expect.closeTo(z, 2),
      ])
      virtual.release()
    }
  })

  test('speed follows the stick from a stroll to a run, with sprint, and stops soon', async () => {
    const { scene, virtual, player } = await playerWith()
    const seen = []
    for (const [push, key] of [[0.3], [0.55], [1], [1, 'ShiftLeft'], [1, 'KeyC']]) {
      virtual.release()
      virtual.move(0, -push)
      if (key) virtual.key(key, true)
      await scene.step(50)
      seen.push([+pace(player).toFixed(1), player.animator.current])
    }
    expect(seen.map(([speed]) => speed).slice(2)).toEqual([3.8, 6, 1.3])
    expect(seen[0][0]).toBeGreaterThan(0.2)
    expect(seen[0][0]).toBeLessThan(0.8)
    expect(seen.map(([, clip]) => clip).slice(1)).toEqual(['walk', 'run', 'run', 'walk'])
    virtual.release()
    await scene.step(8)
    expect(pace(player)).toBe(0)
  })

  test('a held jump reaches its height, a tap is a hop, and there is no second jump in the air', async () => {
    const [onJump, onLand] = [vi.fn(), vi.fn()]
    const { scene, virtual, player } = await playerWith({ onJump, onLand })
    const peak = async (press) =>
      Math.max(
        ...(await record(scene, 70, () => player.position.y, {
          before: (frame) => virtual.key('Space', press(frame)),
        })),
      )
    expect(await peak((frame) => frame < 22 || frame === 25)).toBeCloseTo(1, 1)
    expect(await peak((frame) => frame < 2)).toBeLessThan(0.6)
    expect([onJump.mock.calls.length, onLand.mock.calls.length, player.grounded]).toEqual([2, 2, true])
    expect(onLand.mock.calls[0][0]).toBeCloseTo(6.3, 0)
  })

  test('a push upward throws it at once', async () => {
    const { scene, player } = await playerWith()
    player.velocity.y += 10
    expect(Math.max(...(await record(scene, 70, () => player.position.y)))).toBeCloseTo(2.5, 1)
  })

  test('UI that consumes a press after the steps does not act on one that made it jump', async () => {
    const onJump = vi.fn()
    const { scene, virtual } = await playerWith({ onJump })
    const { input, scheduler } = scene.world
    for (const [phase, expected] of [
      ['update', [1, false]],
      ['input', [1, true]],
    ] as const) {
      let taken = false
      const stop = scheduler.add(phase, () => void (taken ||= input.consume('Space')))
      virtual.key('Space', true)
      await scene.step(50)
      virtual.release()
      stop()
      expect([onJump.mock.calls.length, taken]).toEqual(expected)
    }
  })

  test('a jump pressed just before landing counts', async () => {
    const onJump = vi.fn()
    const { scene, virtual } = await playerWith({ position: [0, 0.05, 0], onJump })
    virtual.key('Space', true)
    await scene.step(12)
    expect(onJump).toHaveBeenCalledOnce()
  })

  test('it stands still while disabled, and while a panel is open', async () => {
    const { scene, virtual, player, set } = await playerWith({ enabled: false })
    virtual.move(0, -1)
    await scene.step(10)
    const close = scene.world.input.openModal()
    await set({ enabled: true })
    await scene.step(10)
    close()
    expect(player.position.length()).toBe(0)
  })

  test('it is the focus, presses grass, and may be any model', async () => {
    const { scene, player } = await playerWith({ position: [70, -20], model: await bareModel(), height: 1.6 })
    await scene.step(2)
    const { focus, bodies } = scene.world.scope
    expect(focus.position.toArray()).toEqual([70, 0, -20])
    const pressed = new Vector3()
    expect([...bodies].map((body) => body.locate(pressed))).toEqual([true])
    expect(pressed.distanceTo(player.position)).toBeLessThan(0.1)
    expect(player.animator.bone('head').name).toBe('Head')
  })
})

describe('the ground', () => {
  test('it starts on it and keeps its feet on it, slower uphill, and never airborne downhill', async () => {
    const heightAt = (x, z) => 3 - 0.5 * Math.abs(z + 3)
    const { scene, virtual, player } = await playerWith({}, ground(heightAt))
    expect(player.position.y).toBeCloseTo(1.5, 5)
    await scene.step(10)
    for (const foot of ['leftFoot', 'rightFoot']) {
      const { x, y, z } = at(player.animator, foot)
      expect(Math.abs(y - heightAt(x, z) - 0.085)).toBeLessThan(0.02)
    }
    virtual.move(0, -1)
    const frames = await record(scene, 150, () => ({
      speed: pace(player),
      grounded: player.grounded,
      off: player.position.y - heightAt(0, player.position.z),
    }))
    expect(frames.every(({ grounded, off }) => grounded && Math.abs(off) < 0.04)).toBe(true)
    expect(frames[30].speed).toBeLessThan(0.85 * frames.at(-1).speed)
  })

  test('it cannot climb a cliff, even by jumping, and slides along its foot', async () => {
    const { scene, virtual, player } = await playerWith(
      {},
      ground((x, z) => Math.max(0, -2.5 * (z + 3))),
    )
    virtual.move(0.5, -0.85)
    const heights = await record(scene, 300, () => player.position.y, {
      before: (frame) => virtual.key('Space', frame % 30 < 25),
    })
    expect(Math.max(...heights)).toBeLessThan(2)
    expect(player.position.x).toBeGreaterThan(5)
  })

  test.each([40, -40])(
    'that arrives late at %i m takes the player with it, and leaves the camera as it was turned',
    async (level) => {
      const onLand = vi.fn()
      const { scene, virtual, player, set } = await playerWith({ onLand })
      virtual.look(100, 0)
      virtual.move(0, -1)
      await scene.step(10)
      await set(
        {},
        ground(() => level),
      )
      await scene.step(2)
      expect([player.position.y, onLand.mock.calls, scene.camera.rotation.clone().reorder('YXZ').y]).toEqual([
        level,
        [],
        expect.closeTo(-0.6, 5),
      ])
    },
  )

  test('wedged between a steep slope and a low wall, it can jump out', async () => {
    const onJump = vi.fn()
    const trap = (
      <>
        {ground((x, z) => Math.max(0, -1.4 * z))}
        <Obstacle size={[9, 2, 1]} position={[0, 0.9, 0]} />
      </>
    )
    const { scene, virtual } = await playerWith({ position: [0, -0.9], onJump }, trap)
    await scene.step(40)
    virtual.key('Space', true)
    await scene.step(3)
    expect(onJump).toHaveBeenCalledOnce()
  })

  test('it slides down one that it is put on, and stops at a hole', async () => {
    const { scene, virtual, player } = await playerWith(
      { position: [0, -6] },
      ground((x, z) => (z > 6 ? null : Math.max(0, -2.5 * (z + 3)))),
    )
    await scene.step(120)
    expect(player.position.y).toBeLessThan(0.3)
    virtual.move(0, 1)
    await scene.step(240)
    expect([player.position.y, player.position.z]).toEqual([expect.closeTo(0, 6), expect.closeTo(6, 0)])
  })
})

describe('obstacles', () => {
  test('a thin wall stops it at any speed, and it slides along', async () => {
    const { scene, virtual, player } = await playerWith(
      { speed: 90 },
      <Obstacle size={[900, 9, 0.02]} position={[0, 0, -200]} />,
    )
    virtual.move(0.2, -0.97)
    await scene.step(420)
    expect(player.position.z).toBeCloseTo(-199.69, 2)
    expect(player.position.x).toBeGreaterThan(60)
  })

  test('it cannot be squeezed through a wedge', async () => {
    const { scene, virtual, player } = await playerWith()
    for (const side of [-1, 1])
      onTestFinished(
        scene.world.scope.obstacles.add({
          outline: [
            [1.5 * side, 0],
            [0, -12],
          ],
        }),
      )
    virtual.move(0, -1)
    const path = await record(scene, 400, () => player.position.clone())
    expect(path.every(({ x, z }) => 1.5 * (1 + z / 12) - Math.abs(x) > 0.28)).toBe(true)
    expect(player.position.z).toBeLessThan(-9)
  })

  test('it walks up steps smoothly, jumps onto what is higher, and falls off the far side', async () => {
    const course = [0.3, 0.6, 1.4].map((top, i) => (
      <Obstacle key={i} position={[0, top / 2, -2 - 2 * i]}>
        <mesh>
          <boxGeometry args={[4, top, 2]} />
        </mesh>
      </Obstacle>
    ))
    const { scene, virtual, player } = await playerWith({}, course)
    virtual.move(0, -1)
    const heights = await record(scene, 120, () => player.position.y)
    expect([player.position.y, player.position.z]).toEqual([expect.closeTo(0.6, 3), expect.closeTo(-4.7, 3)])
    expect(Math.max(...heights.slice(1).map((y, i) => y - heights[i]))).toBeLessThan(0.1)
    virtual.key('Space', true)
    const later = await record(scene, 120, () => (player.grounded ? +player.position.y.toFixed(1) : null))
    expect([later.includes(1.4), later.at(-1)]).toEqual([true, expect.closeTo(0, 6)])
  })

  test('it starts on top of a low one, and outside two that overlap', async () => {
    const pair = [-0.9, 0.9].map((x) => <Obstacle key={x} size={[2, 9, 6]} position={[20 + x, 0, 0]} />)
    const { scene, player } = await playerWith(
      {},
      <>
        {pair}
        <Obstacle size={[9, 2, 9]} />
      </>,
    )
    await scene.step(2)
    expect(player.position.toArray()).toEqual([0, 1, 0])
    player.teleport([20, 0])
    expect(Math.abs(player.position.x - 20)).toBeGreaterThan(2.19)
  })

  test('one fits instances, and what is inside it as that changes', async () => {
    const mesh = new InstancedMesh(new BoxGeometry(2, 4, 2), undefined, 1)
    mesh.setMatrixAt(0, new Matrix4().makeTranslation(0, 0, -5))
    const { scene, virtual, player } = await playerWith(
      {},
      <Obstacle>
        <primitive object={mesh} />
      </Obstacle>,
    )
    virtual.move(0, -1)
    await scene.step(90)
    expect(player.position.z).toBeCloseTo(-3.7, 3)
    mesh.position.z = -1
    await scene.step(70)
    expect(player.position.z).toBeCloseTo(-4.7, 3)
  })

  test('it passes under a beam and bumps its head on it', async () => {
    const { scene, virtual, player } = await playerWith({}, <Obstacle size={[3, 1, 3]} position={[0, 2.5, 0]} />)
    virtual.key('Space', true)
    expect(Math.max(...(await record(scene, 40, () => player.position.y)))).toBeCloseTo(0.25, 2)
    expect([player.position.x, player.position.z]).toEqual([0, 0])
  })

  test("one follows its parents' transform, pushes the player as it moves, and goes when unmounted", async () => {
    const parent = createRef<Group>()
    const post = (
      <group ref={parent} position={[-3, 0, 0]} scale={2}>
        <Obstacle radius={0.25} />
      </group>
    )
    const { scene, player, set } = await playerWith({}, post)
    await record(scene, 60, () => null, {
      before: (frame) => (parent.current.position.x = -3 + Math.min(frame / 10, 4)),
    })
    expect(player.position.x).toBeCloseTo(1.8, 3)
    await set({}, null)
    expect(scene.world.scope.obstacles.size).toBe(0)
  })

  test('one that it starts inside of, with a bay in its outline, puts it outside', async () => {
    const { scene, player } = await playerWith()
    onTestFinished(
      scene.world.scope.obstacles.add({
        outline: [
          [-4, -4],
          [4, -4],
          [4, 4],
          [1, 4],
          [1, -1],
          [-1, -1],
          [-1, 4],
          [-4, 4],
        ],
      }),
    )
    player.teleport([1.4, 2])
    expect([player.position.x, player.position.z]).toEqual([expect.closeTo(0.7, 6), 2])
  })
})

describe('the camera', () => {
  async function withCamera(props = {}, beside = null) {
    const rig = createRef<FollowCameraHandle>()
    const made = await playerWith(
      {},
      <>
        <FollowCamera ref={rig} {...props} />
        {beside}
      </>,
    )
    return { ...made, rig: rig.current, eye: made.scene.camera.position }
  }

  test('the player brings one, behind it, unless told not to', async () => {
    const { scene, set } = await playerWith({ position: [10, 0], heading: Math.PI / 2 })
    await scene.step()
    expect(scene.camera.position.toArray()).toEqual([14.4, 2.3, 0].map((value) => expect.closeTo(value, 1)))
    await set({ camera: false })
    scene.camera.position.set(1, 2, 3)
    await scene.step(2)
    expect([scene.camera.position.toArray(), scene.world.input.lockOnClick]).toEqual([[1, 2, 3], false])
  })

  test('it orbits by dragging, once only, and zooms within its limits', async () => {
    const { scene, virtual, rig, eye } = await withCamera({ maxDistance: 6 })
    virtual.look(100, 0)
    await scene.step(3)
    expect([rig.yaw, Math.atan2(eye.x, eye.z)]).toEqual([expect.closeTo(-0.6, 6), expect.closeTo(-0.6, 6)])
    rig.distance = 50
    await scene.step(90)
    expect(eye.distanceTo(new Vector3(0, 1.435, 0))).toBeCloseTo(6, 2)
  })

  test('it stays above the ground and out of obstacles all the way round, and backs off again', async () => {
    const heightAt = (x, z) => Math.max(0, 0.9 * (z - 1))
    const { scene, virtual, rig, eye } = await withCamera(
      { pitch: -0.5 },
      <>
        {ground(heightAt)}
        <Obstacle size={[1, 30, 40]} position={[-2, 0, 0]} />
      </>,
    )
    const path = await record(scene, 220, () => eye.clone(), { before: () => virtual.look(5, 0) })
    expect(Math.min(...path.map(({ x, y, z }) => y - heightAt(x, z)))).toBeGreaterThan(0.2)
    expect(Math.min(...path.map(({ x }) => x))).toBeCloseTo(-1.25, 1)
    Object.assign(rig, { yaw: Math.PI, pitch: 0.3 })
    await scene.step(120)
    expect(eye.distanceTo(new Vector3(0, 1.435, 0))).toBeCloseTo(4.5, 1)
  })

  test('a thin post passes in front of it, and it is never inside one', async () => {
    const posts = [2, 4.4].map((z, i) => <Obstacle key={z} radius={0.1} position={[i ? 0 : 1, 0, z]} />)
    const { scene, virtual, eye } = await withCamera({ yaw: -0.3 }, posts)
    const path = await record(scene, 100, () => eye.clone(), { before: () => virtual.look(-2, 0) })
    expect(Math.min(...path.map(({ x, z }) => Math.hypot(x, z)))).toBeGreaterThan(3.9)
    expect(Math.min(...path.map(({ x, z }) => Math.hypot(x, z - 4.4)))).toBeGreaterThan(0.34)
  })

  test("it takes a player's ref for its target, and one rig hands the lock to another", async () => {
    const ref = createRef<PlayerHandle>()
    const tree = (first) => (
      <>
        <Player ref={ref} position={[9, 0]} />
        <FollowCamera enabled={first} />
        <FollowCamera enabled={!first} target={ref} yaw={0} />
      </>
    )
    const scene = await mount(tree(true))
    for (const first of [false, true]) {
      await scene.rerender(tree(first))
      await scene.step()
      expect([scene.camera.position.x, scene.world.input.lockOnClick]).toEqual([9, true])
    }
  })

  test('backed against a wall it hides the figure, until there is room again', async () => {
    const { scene, player } = await withCamera({}, <Obstacle size={[9, 9, 1]} position={[0, 0, 0.8]} />)
    await scene.step(2)
    expect(shownSkins(scene.scene)).toHaveLength(0)
    player.teleport([0, -2])
    await scene.step(2)
    expect(shownSkins(scene.scene)).toHaveLength(1)
  })

  test('it snaps on a teleport, however short, and trails otherwise', async () => {
    const { scene, virtual, player, eye } = await withCamera()
    const offset = () => eye.clone().sub(player.position)
    await scene.step()
    const resting = offset()
    virtual.move(0, -1)
    await scene.step(60)
    expect(offset().distanceTo(resting)).toBeCloseTo(0.38, 1)
    virtual.release()
    player.teleport([1, player.position.z])
    await scene.step()
    expect(offset().distanceTo(resting)).toBeLessThan(1e-6)
  })

  test('it follows any target, snaps when that leaps, and then asks for no more frames', async () => {
    const target = new Vector3()
    const scene = await mount(<FollowCamera target={target} height={1} pitch={0} distance={3} />)
    target.set(1e5, 0, 1e5)
    await scene.step()
    expect(scene.camera.position.toArray()).toEqual([1e5, 1, 1e5 + 3])
    expect(await framesWanted(scene)).toBeLessThan(5)
  })
})

describe('one run', () => {
  const course = (
    <>
      {ground((x, z) => Math.sin(x / 3) + Math.cos(z / 4))}
      <Obstacle radius={0.6} position={[0.3, 0, -5]} />
    </>
  )
  /** What is done at each sixth of a second, which is a whole number of frames at each rate. */
  const SCRIPT = {
    0: (pad) => pad.move(0, -1),
    3: (pad) => pad.key('Space', true),
    8: (pad) => pad.move(1, 0),
    11: (pad) => pad.key('ShiftLeft', true),
    15: (pad) => pad.release(),
  }

  test('is the same at 30, 60 and 144 Hz, and so is the camera within 1 cm', async () => {
    const runs = []
    for (const rate of [30, 60, 144]) {
      const { scene, virtual, player } = await playerWith({}, course, fresh)
      const samples = []
      for (let sixth = 0; sixth < 20; sixth++) {
        SCRIPT[sixth]?.(virtual)
        await scene.step(rate / 6, { delta: 1 / rate })
        samples.push([player.position.clone(), scene.camera.position.clone()])
      }
      runs.push(samples)
    }
    const apart = (which) =>
      Math.max(...runs.flatMap((run) => run.map((sample, i) => sample[which].distanceTo(runs[1][i][which]))))
    expect(runs[0].at(-1)[0].length()).toBeGreaterThan(6)
    expect(apart(0)).toBeLessThan(1e-6)
    expect(apart(1)).toBeLessThan(0.01)
  })

  test('is played again from a recording at another rate, though the camera was turned', async () => {
    const first = await playerWith({}, course, fresh)
    const recorder = first.scene.world.input.record()
    await record(first.scene, 144 * 2, () => null, {
      delta: 1 / 144,
      before(frame) {
        if (frame % 14 === 0) SCRIPT[frame / 14]?.(first.virtual)
        first.virtual.look(0.7, 0)
      },
    })
    const second = await playerWith({}, course, fresh)
    second.scene.world.input.replay(recorder.stop())
    await second.scene.step(60, { delta: 1 / 30 })
    expect(first.player.position.length()).toBeGreaterThan(3)
    expect(second.player.position.distanceTo(first.player.position)).toBeLessThan(1e-9)
  })
})

test.each([
  [<Player key="" speed={-1} />, /<Player>: speed is -1/],
  [<Player key="" clips="/a.bvh" />, /<Player>: clips is/],
  [<Player key="" position={[1]} />, /<Player>: position is \[1\]/],
  [
    <group key="" position-x={2}>
      <Player />
    </group>,
    /<Player>: it works in world space/,
  ],
  [<FollowCamera key="" minDistance={5} maxDistance={2} />, /<FollowCamera>: maxDistance is 2/],
  [<Obstacle key="" size={[1, 1, 1]} radius={1} />, /<Obstacle>: size and radius are both given/],
])('a bad prop is refused by name: %#', async (element, message) => {
  const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => quiet.mockRestore())
  await expect(mountScene(element)).rejects.toThrow(message)
})
