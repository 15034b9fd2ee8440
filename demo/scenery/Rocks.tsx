import { useWorld, useWorldUniforms, type RandomStream } from 'backlot'
import { weatherSurface, type WorldUniforms } from 'backlot/shaders'
import { useCallback, type ReactElement } from 'react'
import { color, float, mix, mx_noise_float, positionWorld } from 'three/tsl'
import { IcosahedronGeometry, MeshStandardNodeMaterial, Vector3, type BufferGeometry } from 'three/webgpu'
import { Scatter, type Spot } from './Scatter.js'
import { useMade } from './useMade.js'

const ROUND_ORIGIN: Spot[] = [
  [7.5, -7, 1.15],
  [9.1, -6.2, 0.6],
  [6.3, -5.9, 0.42],
  [-7.2, -11.5, 0.75],
  [-13, -12, 0.5],
  [13, -24, 1.5],
  [-9, 9, 1],
  [14, 7, 0.8],
]

/** A ball with slices cut off it at random, as frost leaves a boulder. */
function createRockGeometry(random: RandomStream): BufferGeometry {
  const geometry = new IcosahedronGeometry(1.25, 5)
  const { position } = geometry.attributes
  const point = new Vector3()
  for (let cut = 0; cut < 26; cut++) {
    const normal = new Vector3().setFromSphericalCoords(1, Math.acos(random.range(-0.3, 1)), cut * 2.4)
    const depth = random.range(0.75, 1.05)
    for (let i = 0; i < position.count; i++) {
      const beyond = point.fromBufferAttribute(position, i).dot(normal) - depth
      if (beyond > 0) position.setXYZ(i, ...point.addScaledVector(normal, -beyond).toArray())
    }
  }
  geometry.scale(1.15, 0.85, 0.9).translate(0, 0.2, 0).computeVertexNormals()
  return geometry
}

function createRockMaterial(world: WorldUniforms): MeshStandardNodeMaterial {
  const mottle = mx_noise_float(positionWorld.mul(1.7)).add(mx_noise_float(positionWorld.mul(11)).mul(0.4))
  const stone = mix(color('#6d6a63'), color('#989484'), mottle.add(0.5))
  return new MeshStandardNodeMaterial(weatherSurface(world, { color: stone, roughness: float(0.9) }))
}

export function Rocks({ spots = ROUND_ORIGIN }: { spots?: readonly Spot[] }): ReactElement {
  const { random } = useWorld()
  const world = useWorldUniforms()
  const material = useMade(useCallback(() => createRockMaterial(world), [world]))
  const geometry = useMade(useCallback(() => createRockGeometry(random('rock')), [random]))
  return (
    <Scatter spots={spots} shade={1.7} solid={{ radius: 0.95, top: 0.9 }} geometry={geometry} material={material} />
  )
}
