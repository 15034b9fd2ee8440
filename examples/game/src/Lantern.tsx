import { ContactShadow, Obstacle, useGround } from 'backlot'

export function Lantern({ at: [x, z], lit }: { at: readonly [number, number]; lit: boolean }) {
  const ground = useGround()
  return (
    <Obstacle radius={0.15} position={[x, ground.heightAt(x, z), z]}>
      <mesh position-y={0.9} castShadow>
        <cylinderGeometry args={[0.045, 0.075, 1.8, 8]} />
        <meshStandardMaterial color="#4a3526" />
      </mesh>
      <mesh position-y={1.96} castShadow>
        <cylinderGeometry args={[0.19, 0.12, 0.34, 6]} />
        <meshStandardMaterial color="#d8cfb4" emissive="#ff9d3c" emissiveIntensity={lit ? 9 : 0} />
      </mesh>
      <mesh position-y={2.22} castShadow>
        <coneGeometry args={[0.29, 0.2, 6]} />
        <meshStandardMaterial color="#2f3a3a" />
      </mesh>
      <ContactShadow radius={0.4} />
    </Obstacle>
  )
}
