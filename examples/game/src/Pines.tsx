import { useWorld } from 'backlot'
import { useLayoutEffect, useRef } from 'react'
import { Color, ConeGeometry, CylinderGeometry, Object3D, type InstancedMesh } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { besidePath, heightAt } from './valley'

const COUNT = 320
const TRUNK = new CylinderGeometry(0.14, 0.24, 2, 6).translate(0, 0.7, 0)
const BOUGHS = mergeGeometries(
  [0, 1, 2, 3, 4].map((tier) =>
    new ConeGeometry(1.9 - tier * 0.32, 2.1, 8).rotateY(tier).translate(0, 2.3 + tier * 1.05, 0),
  ),
)

/** A wood on the slopes, from the world's seed, with trunks that stop the player. */
export function Pines() {
  const world = useWorld()
  const trunks = useRef<InstancedMesh>(null!)
  const boughs = useRef<InstancedMesh>(null!)

  useLayoutEffect(() => {
    const random = world.random('pines')
    const pine = new Object3D()
    const removers = Array.from({ length: COUNT }, (_, i) => {
      const [x, z] = besidePath(random.range(0, Math.PI * 2), 6 + random.next() ** 1.4 * 110)
      const y = heightAt(x, z)
      pine.position.set(x, y, z)
      pine.scale.setScalar(random.range(0.7, 1.5))
      pine.updateMatrix()
      trunks.current.setMatrixAt(i, pine.matrix)
      boughs.current.setMatrixAt(i, pine.matrix)
      boughs.current.setColorAt(i, new Color('#2c5a38').lerp(new Color('#6b8038'), random.next()))
      return world.scope.obstacles.add({ outline: [[x, z]], radius: 0.3, bottom: y - 1, top: y + 6 })
    })
    return () => removers.forEach((remove) => remove())
  }, [world])

  return (
    <>
      <instancedMesh ref={trunks} args={[TRUNK, undefined, COUNT]}>
        <meshStandardMaterial color="#4a3526" />
      </instancedMesh>
      <instancedMesh ref={boughs} args={[BOUGHS, undefined, COUNT]} castShadow>
        <meshStandardMaterial flatShading />
      </instancedMesh>
    </>
  )
}
