import { Obstacle, type InteriorMarks, type Room } from 'backlot'
import type { ReactElement } from 'react'

type Triple = [number, number, number]

/** Metres: the walls' thickness, and from the door to each painting on a side. */
const WALL = 0.03
const PAINTINGS = [1.8, 3.7, 5.6] as const
export const MARKS: InteriorMarks = {
  counter: [-1.2, 5.8],
  browse: [
    [2, 1.8],
    [-2, 1.8],
    [2, 3.7],
    [-2, 3.7],
  ],
}
const PLASTER = '#efe8dc'
const INKS = ['#c8553d', '#2f5d7c', '#e2a93b', '#3f7a5e', '#2b2a33']

function Block({ size, at, color }: { size: Triple; at: Triple; color: string }): ReactElement {
  return (
    <mesh position={at} castShadow receiveShadow>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} roughness={0.8} />
    </mesh>
  )
}

function Painting({ at, turn, seed }: { at: Triple; turn: number; seed: number }): ReactElement {
  const ink = (step: number): string => INKS[(seed + step) % INKS.length]
  const side = seed % 2 ? -1 : 1
  return (
    <group position={at} rotation-y={turn}>
      <Block size={[1.3, 1.5, 0.06]} at={[0, 0, 0]} color="#3a2c22" />
      <Block size={[1.22, 1.42, 0.07]} at={[0, 0, 0]} color="#f4ecd8" />
      <Block size={[0.6, 1, 0.08]} at={[0.2 * side, -0.1, 0]} color={ink(0)} />
      <Block size={[1, 0.14, 0.1]} at={[0, 0.1 * (seed % 4) - 0.45, 0]} color={ink(1)} />
      <mesh position={[-0.18 * side, 0.26, 0.046]}>
        <circleGeometry args={[0.3, 32]} />
        <meshStandardMaterial color={ink(2)} />
      </mesh>
    </group>
  )
}

/** A picture gallery in plain meshes, fitted to a room. The door is at the origin, and the room runs toward +Z. */
export function Gallery({ room }: { room: Room }): ReactElement {
  const { minX, maxX, minZ, maxZ, height, door } = room
  const [width, depth, x, z] = [maxX - minX, maxZ - minZ, (minX + maxX) / 2, (minZ + maxZ) / 2]
  const front = minZ - WALL / 2
  return (
    <>
      <Block size={[width, 0.2, maxZ - 0.02]} at={[x, -0.1, maxZ / 2 + 0.01]} color="#a98258" />
      <Block size={[width + WALL, WALL, depth + WALL]} at={[x, height + WALL / 2, z]} color={PLASTER} />
      <Block size={[width, height, WALL]} at={[x, height / 2, maxZ + WALL / 2]} color="#4d6f6a" />
      <Block
        size={[door.width, height - door.height, WALL]}
        at={[0, (height + door.height) / 2, front]}
        color={PLASTER}
      />
      {[minX, maxX].map((wall, i) => {
        const side = Math.sign(wall)
        const pier = Math.abs(wall) - door.width / 2
        return (
          <group key={side}>
            <Block size={[pier, height, WALL]} at={[wall - (side * pier) / 2, height / 2, front]} color={PLASTER} />
            <Block size={[WALL, height, depth]} at={[wall + (side * WALL) / 2, height / 2, z]} color={PLASTER} />
            <Block size={[0.04, 0.16, depth]} at={[wall, 0.08, z]} color="#3a2c22" />
            {PAINTINGS.map((along, n) => (
              <Painting key={along} at={[wall, 1.7, along]} turn={(-side * Math.PI) / 2} seed={n + 3 * i} />
            ))}
            <Painting at={[x + side, 1.8, maxZ]} turn={Math.PI} seed={7 + i} />
          </group>
        )
      })}
      <pointLight position={[0, 2.2, 4.4]} color="#ffe2b8" intensity={7} distance={6} />
      <Obstacle>
        <Block size={[1.6, 0.95, 0.6]} at={[-1.2, 0.475, 5]} color="#6d4a32" />
      </Obstacle>
      <Obstacle>
        <Block size={[0.5, 1, 0.5]} at={[1.2, 0.5, 5.4]} color={PLASTER} />
      </Obstacle>
      <mesh position={[1.2, 1.33, 5.4]}>
        <torusKnotGeometry args={[0.19, 0.06, 96, 12]} />
        <meshStandardMaterial color="#d9a74a" roughness={0.3} metalness={0.4} />
      </mesh>
    </>
  )
}
