import type { ReactElement } from 'react'
import { color, mix, positionWorld, smoothstep } from 'three/tsl'
import { MeshStandardNodeMaterial } from 'three/webgpu'
import { useMade } from '../../demo/scenery/useMade.js'

/** Metres. */
export const FLOOR_RADIUS = 3.2
const TILE = 0.5

function paving(): MeshStandardNodeMaterial {
  const tiles = positionWorld.xz.div(TILE)
  const edge = tiles.fract().sub(0.5).abs()
  const shade = tiles.x.floor().add(tiles.y.floor()).mod(2)
  const stone = mix(color('#a39a8a'), color('#978e7f'), shade)
  const colorNode = mix(stone, color('#7b7366'), smoothstep(0.475, 0.5, edge.x.max(edge.y)))
  return new MeshStandardNodeMaterial({ colorNode, roughness: 0.9 })
}

/** Paving, against whose joints a sliding foot shows. */
export function Floor(): ReactElement {
  return (
    <mesh material={useMade(paving)} position-y={0.002} rotation-x={-Math.PI / 2} receiveShadow>
      <circleGeometry args={[FLOOR_RADIUS, 96]} />
    </mesh>
  )
}
