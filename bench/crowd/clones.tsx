import { readRig, retarget, useTick, type Model } from 'backlot'
import { useEffect, useMemo, type ReactElement } from 'react'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { AnimationMixer, Box3, Group, type Mesh } from 'three/webgpu'
import { createStream } from '../../src/systems/base/random.js'
import { castClip, castRig } from '../../src/systems/cast/castRig.js'

const HEIGHT = 1.72
/** Metres a second. */
const PACE = 1.3

/**
 * The usual way: a cloned `SkinnedMesh` and a mixer for each person, culled by three. They walk straight across a
 * square and come back in at its other side, which spares them all steering.
 */
export function Clones({ model, count, side }: { model: Model; count: number; side: number }): ReactElement {
  const { group, walkers } = useMemo(() => {
    const random = createStream(7, 'clones')
    const walk = retarget(castClip('walk'), castRig(), readRig(model), { rootMotion: 'remove' }).clip
    const { min, max } = new Box3().setFromObject(model.scene, true)
    const made = Array.from({ length: count }, () => {
      const person = clone(model.scene)
      person.traverse((part) => (part.castShadow = part.receiveShadow = Boolean((part as Mesh).isMesh)))
      person.scale.multiplyScalar(HEIGHT / (max.y - min.y))
      person.position.set(random.range(-side / 2, side / 2), 0, random.range(-side / 2, side / 2))
      person.rotation.y = random.range(0, 2 * Math.PI)
      const mixer = new AnimationMixer(person)
      mixer.clipAction(walk).play().time = random.range(0, walk.duration)
      return { person, mixer }
    })
    return { group: new Group().add(...made.map(({ person }) => person)), walkers: made }
  }, [model, count, side])

  useEffect(() => () => walkers.forEach(({ mixer }) => mixer.stopAllAction()), [walkers])
  useTick('update', (delta) => {
    for (const { person, mixer } of walkers) {
      const { position } = person.translateZ(PACE * delta)
      position.x -= Math.round(position.x / side) * side
      position.z -= Math.round(position.z / side) * side
      mixer.update(delta)
    }
  })
  return <primitive object={group} />
}
