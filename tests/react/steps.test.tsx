import { Actor, type ActorHandle } from 'backlot'
import { createRef } from 'react'
import { Vector3 } from 'three/webgpu'
import { expect, test, vi } from 'vitest'
import { mount, serve } from '../support/actors.js'
import { corpusFile } from '../support/corpus.js'
import { SOAK } from '../support/soak.js'
import { build, SHARED_RIGS } from '../support/steps.js'

const RIGS = SOAK ? SHARED_RIGS : ['cryptovoxels.vrm', 'fox.glb']

test.for(RIGS)(
  '%s plays in <Actor> once it is built, and nothing is fetched',
  { timeout: 120_000 },
  async (name, context) => {
    const { asked } = serve({})
    const { glb, facts } = await build({ [name]: corpusFile(context, `rigs/${name}`) })
    const play = facts.clips.find(({ pose }) => !pose)?.name ?? 'walk'
    const [ref, onError, onLoad] = [createRef<ActorHandle>(), vi.fn(), vi.fn()]
    // With no mesh, it is a file of clips for a built-in person.
    const files = facts.triangles > 0 ? { model: glb } : { clips: [glb] }
    const scene = await mount(<Actor ref={ref} {...files} play={play} onError={onError} onLoad={onLoad} />)
    await vi.waitFor(async () => {
      await scene.step()
      expect(onLoad).toHaveBeenCalled()
    }, 20_000)
    const { animator, object } = ref.current
    const bones = object.getObjectsByProperty('isBone', true)
    const pose = async () => (await scene.step(15), bones.map((bone) => bone.getWorldPosition(new Vector3())))
    const [from, to] = [await pose(), await pose()]
    const moved = Math.max(...from.map((point, i) => point.distanceTo(to[i])))
    expect(moved).toBeGreaterThan(0.002)
    expect(moved).toBeLessThan(3)
    expect(animator.rig.humanoid).toBe(facts.humanoid)
    expect(animator.rig.model.format).toBe(files.model ? 'gltf' : 'object')
    const own = animator.clips.filter(({ source }) => source === 'model')
    expect(own.map((clip) => [clip.name, clip.meaning])).toEqual(facts.clips.map((clip) => [clip.name, clip.meaning]))
    expect([onError.mock.calls, asked]).toEqual([[], []])
  },
)
