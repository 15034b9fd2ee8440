import { readRig, retarget, useTick, type Model, type Spectator } from 'backlot'
import { useEffect, useMemo, type ReactElement } from 'react'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { AnimationMixer, Box3, Group, type Mesh } from 'three/webgpu'
import { castClip, castRig } from '../../src/systems/cast/castRig.js'

const CLIPS = ['dance1', 'dance2', 'dance3', 'dance4', 'sway', 'clap'] as const

/** The usual way: a cloned `SkinnedMesh` and a mixer for each dancer, culled by three. They stand where an audience does. */
export function Dancers({ model, people }: { model: Model; people: readonly Spectator[] }): ReactElement {
  const { group, mixers } = useMemo(() => {
    const rig = readRig(model)
    const clips = CLIPS.map((name) => retarget(castClip(name), castRig(), rig).clip)
    const { min, max } = new Box3().setFromObject(model.scene, true)
    const group = new Group()
    const mixers = people.map(({ position, heading, identity }, i) => {
      const person = clone(model.scene)
      person.traverse((part) => (part.castShadow = part.receiveShadow = Boolean((part as Mesh).isMesh)))
      person.scale.multiplyScalar(identity.height / (max.y - min.y))
      person.position.set(...position)
      person.rotation.y = heading + Math.PI
      group.add(person)
      const mixer = new AnimationMixer(person)
      mixer.clipAction(clips[i % clips.length]).play().time = (i % 4) / 2
      return mixer
    })
    return { group, mixers }
  }, [model, people])

  useEffect(() => () => mixers.forEach((mixer) => mixer.stopAllAction()), [mixers])
  useTick('update', (delta) => mixers.forEach((mixer) => mixer.update(delta)))
  return <primitive object={group} />
}
