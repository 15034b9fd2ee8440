import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Actor, Attach, useAnimator, type ActorHandle } from 'backlot'
import { loadModel } from 'backlot/systems'
import { mountScene } from 'backlot/testing'
import { createRef, Profiler, Suspense, use, useState } from 'react'
import { Group, Vector3, type Object3D } from 'three/webgpu'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  apart,
  at,
  bareGlb,
  bareModel,
  boxOf,
  droop,
  greatestStep,
  mount,
  packOf,
  poseOf,
  record,
  serve,
  shownSkins,
} from '../support/actors.js'
import { figureBvh } from '../support/bvhFile.js'
import { corpusFile } from '../support/corpus.js'
import { figureFbx } from '../support/fbxFile.js'
import { IMAGES } from '../support/images.js'
import { figureGlb, posedVertices } from '../support/modelFiles.js'
import { SOAK } from '../support/soak.js'

const HANGING = 0.5
const rigFile = (context, name) => new File([corpusFile(context, `rigs/${name}`)], name)
const fileOf = (animator) => animator.rig.model.name

/** Mounts a scene whose element can be changed with no wait for loading. */
async function changing() {
  const handle = { set: null }
  function Host() {
    const [element, set] = useState(null)
    // oxlint-disable-next-line
    handle.set = set
    return element
  }
  const scene = await mount(<Host />)
  const show = async (element) => {
    handle.set(element)
    await scene.step(1)
    await scene.step(1)
  }
  /** Steps until something holds, with a check after every frame. */
  const until = async (done, check = () => {}) => {
    for (let frame = 0; !done(); frame++) {
      expect(frame).toBeLessThan(2000)
      await record(scene, 1, check)
    }
  }
  return Object.assign(scene, { show, until })
}

function expectStanding({ object, animator }, height) {
  const box = boxOf(object)
  expect(Math.abs(box.min.y)).toBeLessThan(0.03)
  expect(Math.abs(box.max.y / height - 1)).toBeLessThan(0.06)
  const across = at(animator, 'rightUpperArm').sub(at(animator, 'leftUpperArm')).normalize()
  expect(across.x).toBeGreaterThan(0.9)
  expect(droop(animator)).toBeGreaterThan(HANGING)
}

function expectBounded(object) {
  for (const skin of shownSkins(object)) {
    const sphere = skin.boundingSphere.clone().applyMatrix4(skin.matrixWorld)
    expect(posedVertices(skin).every((vertex) => sphere.containsPoint(vertex))).toBe(true)
  }
}

describe('loading', () => {
  test('one line plays a BVH and an FBX on a GLB, from URLs', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'actor-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const files = {
      'knight.glb': await bareGlb(),
      'mocap.bvh': figureBvh(),
      'library.fbx': figureFbx({ embedded: IMAGES.png() }),
    }
    const [model, ...clips] = Object.entries(files).map(([name, bytes]) => {
      writeFileSync(join(folder, name), bytes)
      return pathToFileURL(join(folder, name)).href
    })
    const [actor, onError, onLoad] = [createRef<ActorHandle>(), vi.fn(), vi.fn()]
    const scene = await mount(<Actor ref={actor} {...{ model, clips, onError, onLoad }} play="walk" height={1.8} />)
    await scene.step(10)
    const { animator } = actor.current
    expect([fileOf(animator), animator.describe('walk').source]).toEqual(['knight.glb', 'library.fbx'])
    expect(droop(animator)).toBeCloseTo(Math.sin(Math.PI / 3), 1)
    expect(animator.play('mocap')).not.toBeNull()
    expect([onError.mock.calls.length, onLoad.mock.calls.length]).toEqual([0, 1])
  })

  const MODELS = ['town-woman.glb', 'cryptovoxels.vrm']
  const MORE = [
    'quaternius-woman-zup.fbx',
    'mixamo-basemesh.glb',
    'unreal-mannequin.glb',
    'cesium-man.glb',
    'kenney-human.glb',
    'town-farmer.glb',
  ]
  test.for(SOAK ? [...MODELS, ...MORE] : MODELS)(
    '%s stands, and loops captured motion with no pop',
    async (name, context) => {
      const actor = createRef<ActorHandle>()
      const props = { model: rigFile(context, name), clips: [rigFile(context, 'cmu-walk.bvh')], height: 1.8 }
      const scene = await mount(<Actor ref={actor} {...props} play="lookAround" />)
      const { animator, object } = actor.current
      expectStanding(actor.current, 1.8)
      animator.play('walk', { fade: 0 })
      expect(animator.describe('walk')).toMatchObject({ source: 'cmu-walk.bvh', report: { leadingTPose: true } })
      const frames = await record(scene, 400, () => ({ pose: poseOf(animator), droop: droop(animator) }))
      expect(greatestStep(frames.map(({ pose }) => pose))).toBeLessThan(0.075)
      expect(Math.min(...frames.map((frame) => frame.droop))).toBeGreaterThan(HANGING)
      expectBounded(object)
    },
  )

  test('many actors fetch once, and share geometry and not skeletons', async () => {
    const { asked } = serve({ 'a.glb': await bareGlb(), 'walk.bvh': figureBvh() })
    const onLoad = vi.fn()
    const tree = () =>
      ['wave', 'sit', 'run'].map((play) => (
        <Actor
          key={play}
          model="/a.glb"
          clips={[{ source: '/walk.bvh', bones: {} }]}
          bones={{ head: 'Head' }}
          cues={{}}
          {...{ play, onLoad }}
        />
      ))
    const scene = await mount(tree())
    const skins = shownSkins(scene.scene)
    await scene.rerender(tree())
    expect(shownSkins(scene.scene).map(({ id }) => id)).toEqual(skins.map(({ id }) => id))
    expect(asked.sort()).toEqual(['a.glb', 'walk.bvh'])
    expect(onLoad).toHaveBeenCalledTimes(3)
    expect(new Set(skins.map((skin) => skin.geometry)).size).toBe(1)
    expect(new Set(skins.map((skin) => skin.skeleton.bones[0])).size).toBe(3)
  })

  test.each([false, true])(
    'one posed figure shows in every frame of a load and a change (paused: %s)',
    async (paused) => {
      const { release } = serve(
        { 'a.glb': await bareGlb(), 'b.glb': await bareGlb({ size: 100 }), 'c.bvh': figureBvh() },
        ['c.bvh'],
      )
      const [scene, actor] = [await changing(), createRef<ActorHandle>()]
      if (paused) scene.world.clock.pause()
      const check = () => {
        expect(shownSkins(scene.scene)).toHaveLength(1)
        expect(droop(actor.current.animator)).toBeGreaterThan(HANGING)
      }
      await scene.show(<Actor ref={actor} model="/a.glb" clips={['/c.bvh']} play="walk" />)
      await scene.until(() => shownSkins(scene.scene).length > 0)
      await record(scene, 20, check)
      expect([fileOf(actor.current.animator), actor.current.animator.current]).toEqual(['the built-in cast', 'walk'])
      release()
      await scene.until(() => fileOf(actor.current.animator) === 'a.glb', check)
      await scene.show(<Actor ref={actor} model="/b.glb" />)
      await scene.until(() => fileOf(actor.current.animator) === 'b.glb', check)
      await record(scene, 3, check)
    },
  )

  test('clips that arrive fade in, and a request made for them waits', async () => {
    const [scene, actor, onError] = [await changing(), createRef<ActorHandle>(), vi.fn()]
    const { release } = serve({ 'salute.bvh': figureBvh() }, ['salute.bvh'])
    await scene.show(<Actor ref={actor} clips={['/salute.bvh']} play="salute" onError={onError} />)
    const { animator } = actor.current
    const poses = []
    release()
    await scene.until(
      () => animator.current !== 'idle' && poses.length > 0,
      () => void poses.push(poseOf(animator)),
    )
    poses.push(...(await record(scene, 30, () => poseOf(animator))))
    expect(apart(poses[0], poses.at(-1))).toBeGreaterThan(0.5)
    expect(greatestStep(poses)).toBeLessThan(0.12)
    expect(onError).not.toHaveBeenCalled()
  })

  test.each([
    [{ model: '/gone.glb' }, /<Actor>.*"gone.glb" was not found/],
    [{ model: '/text.glb' }, /<Actor>.*"text.glb"/],
    [{ model: '/walk.bvh' }, /<Actor>.*"walk.bvh" has a skeleton and no mesh/],
    [{ clips: ['/bare.glb'] }, /<Actor>.*"bare.glb" has no clips/],
    [{}, /<Actor>.*no clip is called "attack".*idle/],
  ])('%j gives one error, and the stand-in stays', async (props, message) => {
    serve({ 'text.glb': 'Hello', 'walk.bvh': figureBvh(), 'bare.glb': await bareGlb() })
    const [actor, onError] = [createRef<ActorHandle>(), vi.fn()]
    const scene = await mount(<Actor ref={actor} {...props} play="attack" onError={onError} />)
    await scene.step(5)
    await scene.rerender(<Actor ref={actor} {...props} seed={2} play="attack" onError={onError} />)
    expect(onError.mock.calls.map(([error]) => error.message)).toEqual([expect.stringMatching(message)])
    expect(shownSkins(scene.scene)).toHaveLength(1)
    expect(droop(actor.current.animator)).toBeGreaterThan(HANGING)
  })

  test('rapid changes end on the last, and an unmount in mid-load leaves nothing', async () => {
    const glb = await bareGlb()
    const { release } = serve({ 'a.glb': glb, 'b.glb': glb, 'slow.glb': glb }, ['slow.glb'])
    const [scene, actor, onError, onLoad] = [await changing(), createRef<ActorHandle>(), vi.fn(), vi.fn()]
    for (const name of ['a', 'slow', 'b', 'a', 'slow', 'b'])
      await scene.show(<Actor ref={actor} model={`/${name}.glb`} onError={onError} />)
    await scene.until(() => fileOf(actor.current.animator) === 'b.glb')
    await scene.show(<Actor ref={actor} model="/slow.glb" {...{ onError, onLoad }} />)
    await scene.show(null)
    release()
    for (let i = 0; i < 5; i++) await scene.step()
    expect(scene.scene.getObjectsByProperty('isSkinnedMesh', true)).toHaveLength(0)
    expect([onError.mock.calls, onLoad.mock.calls, [...scene.world.scope.bodies]]).toEqual([[], [], []])
  })

  test('it survives a sibling that suspends', async () => {
    const [scene, actor] = [await changing(), createRef<ActorHandle>()]
    let resolve
    const promise = new Promise<null>((done) => (resolve = done))
    const Slow = () => use(promise)
    const tree = (slow) => (
      <Suspense>
        <Actor ref={actor} play="wave" />
        {slow && <Slow />}
      </Suspense>
    )
    await scene.show(tree(false))
    await scene.show(tree(true))
    expect(shownSkins(scene.scene)).toHaveLength(0)
    resolve(null)
    await scene.until(() => shownSkins(scene.scene).length === 1 && actor.current)
    expect(actor.current.animator.current).toBe('wave')
  })

  test('a creature plays its own clips', async (context) => {
    const [actor, onError] = [createRef<ActorHandle>(), vi.fn()]
    const scene = await mount(
      <Actor ref={actor} model={rigFile(context, 'fox.glb')} height={0.6} lookAt={[1, 1, 1]} onError={onError} />,
    )
    const { animator, object } = actor.current
    expect(animator.current).toBe('Survey')
    expect(Math.abs(boxOf(object).min.y)).toBeLessThan(0.02)
    animator.speed = 6
    await scene.step(30)
    expect(animator.current).toBe('Run')
    expectBounded(object)
    expect(onError).not.toHaveBeenCalled()
  })

  test.each([
    [{ height: 0 }, /<Actor>.*height/],
    [{ speed: -1 }, /<Actor>.*speed/],
    [{ speed: 'auto', rootMotion: 'extract' }, /<Actor>.*speed.*extract/],
    [{ clips: '/a.bvh' }, /<Actor>.*clips.*array/],
    [{ cues: { attack: 0.4 } }, /<Actor>.*cues.attack/],
    [{ lookAt: 3 }, /<Actor>.*lookAt/],
  ])('%j is refused by name', async (props: object, message) => {
    const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
    vi.stubGlobal('reportError', () => {})
    onTestFinished(() => (quiet.mockRestore(), void vi.unstubAllGlobals()))
    await expect(mountScene(<Actor {...props} />)).rejects.toThrow(message)
  })
})

describe('the figure', () => {
  const within = (model, change) => {
    const inner = new Group().add(...model.children)
    change(inner)
    return model.add(inner)
  }
  test.each<[string, () => Promise<Object3D>]>([
    ['in centimetres', () => bareModel({ size: 100 })],
    ['moved and turned', async () => (await bareModel()).translateX(5).rotateY(1)],
    ['Z-up', async () => within(await bareModel(), (inner) => inner.rotateX(Math.PI / 2))],
    [
      'posed',
      async () => {
        const model = await bareModel()
        for (const name of ['Spine', 'LeftUpLeg', 'RightArm']) model.getObjectByName(name).rotateX(0.9)
        return model
      },
    ],
  ])('a model that is %s stands on 0 at its height, facing −Z, and is not altered', async (_, make) => {
    const [model, actor, disposed] = [await make(), createRef<ActorHandle>(), vi.fn()]
    model.updateMatrixWorld(true)
    const { geometry, material } = model.getObjectByProperty('isMesh', true)
    for (const resource of [geometry, material, material.map]) resource.addEventListener('dispose', disposed)
    const state = () => [
      Object.keys(material),
      model
        .getObjectsByProperty('isObject3D', true)
        .map((node) => [node.parent?.id, node.castShadow, ...node.position, ...node.quaternion]),
    ]
    const before = state()
    const scene = await mount(<Actor ref={actor} model={model} height={1.5} />)
    await scene.step(5)
    expectStanding(actor.current, 1.5)
    await scene.rerender(<Actor ref={actor} model={model} height={3} />)
    expect(boxOf(actor.current.object).max.y).toBeCloseTo(3, 0.7)
    await scene.rerender(null)
    expect(state()).toEqual(before)
    expect(disposed).not.toHaveBeenCalled()
  })

  test('bounds hold every pose, travel included', async () => {
    const actor = createRef<ActorHandle>()
    const scene = await mount(
      <Actor ref={actor} model={await figureGlb()} rootMotion="keep" position={[9, 0, 2]} scale={2} />,
    )
    for (const name of ['walk', 'jump', 'dance2', 'sit']) {
      actor.current.animator.play(name)
      await record(scene, 18, () => expectBounded(actor.current.object), { delta: 0.1 })
    }
  })

  test('a child rides its bone in metres, through a change of model', async () => {
    const [actor, sword, onError] = [createRef<ActorHandle>(), createRef<Group>(), vi.fn()]
    const tree = (model, bone = 'rightHand') => (
      <Actor ref={actor} {...{ model, onError }} play="wave" position={[3, 0, 1]} rotation-y={1}>
        <Attach ref={sword} bone={bone} position={[0.2, 0, 0]} />
      </Actor>
    )
    const scene = await mount(null)
    const model = await bareGlb({ size: 100 })
    for (const source of [undefined, model]) {
      await scene.rerender(tree(source))
      await scene.step(40)
      const [elbow, hand] = ['rightLowerArm', 'rightHand'].map((bone) => at(actor.current.animator, bone))
      const offset = sword.current.getWorldPosition(new Vector3()).sub(hand)
      expect(offset.length()).toBeCloseTo(0.2, 4)
      expect(offset.angleTo(hand.sub(elbow))).toBeLessThan(0.7)
    }
    await scene.rerender(tree(model, 'tail'))
    await scene.step(3)
    expect(onError.mock.calls.map(([error]) => error.message)).toEqual([expect.stringMatching(/<Attach>.*"tail"/)])
  })

  test('a steady frame renders nothing', async () => {
    const onRender = vi.fn()
    const scene = await mount(
      <Profiler id="actor" onRender={onRender}>
        <Actor speed={1} upper="wave" lookAt={[0, 1, -2]}>
          <Attach bone="head" />
        </Actor>
      </Profiler>,
    )
    onRender.mockClear()
    await scene.step(120)
    expect(onRender).not.toHaveBeenCalled()
  })
})

describe('useAnimator', () => {
  test('inside an <Actor> it is that one’s', async () => {
    const [actor, seen] = [createRef<ActorHandle>(), vi.fn().mockReturnValue(null)]
    const Child = () => seen(useAnimator())
    await mount(
      <Actor ref={actor}>
        <Child />
      </Actor>,
    )
    expect(seen).toHaveBeenLastCalledWith(actor.current.animator)
  })

  test('it poses your object from the first frame, while clips load, and leaves it as it was', async () => {
    const { release } = serve({ 'walk.bvh': figureBvh() }, ['walk.bvh'])
    const [model, seen, ref] = [await bareModel({ size: 100 }), vi.fn(), createRef<Object3D>()]
    const before = posedVertices(model)
    function Own() {
      seen(useAnimator(ref, { clips: ['/walk.bvh'], play: 'walk' }))
      return null
    }
    const scene = await changing()
    await scene.show(<Own />)
    const [animator] = seen.mock.lastCall
    expect(animator.rig).toBeNull()
    ref.current = model
    expect((await record(scene, 1, () => droop(animator)))[0]).toBeGreaterThan(HANGING)
    expect(animator.bone('head')).toBe(model.getObjectByName('Head'))
    release()
    await scene.until(() => animator.describe('walk').source === 'walk.bvh')
    ref.current = null
    await scene.step()
    expect(apart(posedVertices(model), before)).toBe(0)
    ref.current = model
    await scene.step(5)
    expect(droop(animator)).toBeGreaterThan(HANGING)
    await scene.show(null)
    expect(apart(posedVertices(model), before)).toBe(0)
  })

  test('it takes a loaded file with its clips, and reports an object with no skeleton once', async () => {
    const [seen, onError] = [vi.fn(), vi.fn()]
    function Own({ model }) {
      seen(useAnimator(model, { play: 'walk', onError }))
      return null
    }
    const scene = await mount(<Own model={await loadModel(await figureGlb())} />)
    expect(seen.mock.lastCall[0].current).toBe('Walk')
    await scene.rerender(<Own model={new Group()} />)
    expect(onError.mock.calls.map(([error]) => error.message)).toEqual([
      expect.stringMatching(/useAnimator.*no skeleton/),
    ])
    await scene.rerender(<Own model={await packOf({ Walking: ['walk'] })} />)
    expect(seen.mock.lastCall[0].current).toBe('Walking')
  })
})
