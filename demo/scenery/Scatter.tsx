import { ContactShadow, Obstacle, useGround } from 'backlot'
import { useLayoutEffect, useRef, type ReactElement } from 'react'
import { Object3D, type BufferGeometry, type InstancedMesh, type Material } from 'three/webgpu'

/** Where one of many stands, and how large it is. */
export type Spot = readonly [x: number, z: number, scale: number]

interface ScatterProps {
  spots: readonly Spot[]
  /** Metres of contact shadow at a scale of 1. */
  shade: number
  /** Metres at a scale of 1, of the post that stands for it as an obstacle. */
  solid: { radius: number; top: number }
  geometry: BufferGeometry
  material: Material
}

/** Copies of one mesh standing on the ground. */
export function Scatter({ spots, shade, solid, geometry, material }: ScatterProps): ReactElement {
  const { heightAt, version } = useGround()
  const mesh = useRef<InstancedMesh>(null)

  useLayoutEffect(() => {
    const placer = new Object3D()
    spots.forEach(([x, z, scale], i) => {
      placer.position.set(x, heightAt(x, z), z)
      placer.rotation.y = i * 2.4
      placer.scale.setScalar(scale)
      placer.updateMatrix()
      mesh.current!.setMatrixAt(i, placer.matrix)
    })
    mesh.current!.instanceMatrix.needsUpdate = true
    mesh.current!.computeBoundingSphere()
  }, [spots, heightAt, version, geometry, material])

  return (
    <>
      <instancedMesh ref={mesh} args={[geometry, material, spots.length]} castShadow receiveShadow />
      {spots.map(([x, z, scale], i) => (
        <Obstacle key={i} position={[x, heightAt(x, z), z]} scale={scale} radius={solid.radius} height={2 * solid.top}>
          <ContactShadow radius={shade * scale} />
        </Obstacle>
      ))}
    </>
  )
}
