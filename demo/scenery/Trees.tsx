import { useWorld, useWorldUniforms, type RandomStream } from 'backlot'
import { weatherSurface, windAt, windFlutter, type WorldUniforms } from 'backlot/shaders'
import { useCallback, useMemo, type ReactElement } from 'react'
import { attribute, float, normalViewGeometry, positionGeometry, positionLocal } from 'three/tsl'
import { DoubleSide, MeshStandardNodeMaterial } from 'three/webgpu'
import { Scatter, type Spot } from './Scatter.js'
import { createTreeGeometry } from './treeGeometry.js'
import { useMade } from './useMade.js'

const ROUND_ORIGIN: Spot[] = [
  [-10, -15, 1.05],
  [-17.5, -21, 0.8],
  [21, -38, 1.1],
  [28, -43, 0.8],
  [24, 14, 1],
  [-26, 18, 1.1],
  [-4, 38, 0.95],
]

const TRUNK = { radius: 0.35, top: 4 }

/** An ordinary node material that joins in: it leans with the gusts, gets wet and takes snow. */
function createTreeMaterial(world: WorldUniforms): MeshStandardNodeMaterial {
  const leaf = attribute('leaf', 'float')
  const flexibility = positionGeometry.y.max(0).div(8).pow2().mul(0.7)
  // For an instanced mesh with no transform of its own, positionLocal is in world space by now.
  const sway = windAt(world, positionLocal)
    .mul(flexibility)
    .add(windFlutter(world, leaf).mul(leaf.sign().mul(0.06)))
  return new MeshStandardNodeMaterial({
    ...weatherSurface(world, { color: attribute('color', 'vec3'), roughness: float(1) }),
    positionNode: positionLocal.add(sway),
    normalNode: normalViewGeometry,
    side: DoubleSide,
  })
}

function copses(random: RandomStream): Spot[] {
  return Array.from({ length: 22 }, (_, i): Spot[] => {
    const [angle, distance] = [i * 2.4 + random.next(), random.range(90, 420)]
    const near = (centre: number): number => centre + random.range(-1, 1) * distance * 0.07
    return Array.from({ length: random.int(2, 9) }, () => [
      near(Math.cos(angle) * distance),
      near(Math.sin(angle) * distance),
      random.range(0.8, 1.4),
    ])
  }).flat()
}

interface TreesProps {
  /** Those that are seen from close by. */
  near?: readonly Spot[]
  /** Whether one of the distant ones may stand at a point. */
  accept?: (x: number, z: number) => boolean
}

export function Trees({ near = ROUND_ORIGIN, accept }: TreesProps): ReactElement {
  const { random } = useWorld()
  const world = useWorldUniforms()
  const material = useMade(useCallback(() => createTreeMaterial(world), [world]))
  const leafy = useMade(useCallback(() => createTreeGeometry(random('tree'), 15, 190), [random]))
  const plain = useMade(useCallback(() => createTreeGeometry(random('tree'), 5, 16), [random]))
  const far = useMemo(() => copses(random('copses')).filter(([x, z]) => accept?.(x, z) ?? true), [random, accept])
  return (
    <>
      <Scatter spots={near} shade={4.2} solid={TRUNK} geometry={leafy} material={material} />
      <Scatter spots={far} shade={4.5} solid={TRUNK} geometry={plain} material={material} />
    </>
  )
}
