import { ContactShadow, Trampler, useGround, useTick, useWorld } from 'backlot'
import { useRef, type ReactElement } from 'react'
import { Vector3, type Group, type Mesh } from 'three/webgpu'

const RADIUS = 0.5
const UP = new Vector3(0, 1, 0)

/** A figure of eight round the origin. */
function pathAt(time: number): [x: number, z: number] {
  return [Math.sin(time * 0.42) * 5.5, Math.sin(time * 0.84) * 2.2 - 1.5]
}

/** A ball that rolls over the ground and leaves a trail. */
export function RollingBall(): ReactElement {
  const { clock } = useWorld()
  const ground = useGround()
  const body = useRef<Group>(null)
  const ball = useRef<Mesh>(null)
  const moved = useRef(new Vector3())

  useTick('update', () => {
    if (!body.current || !ball.current) return
    const [x, z] = pathAt(clock.time)
    const { position } = body.current
    const way = moved.current.set(x - position.x, 0, z - position.z)
    const distance = way.length()
    if (distance > 0) ball.current.rotateOnWorldAxis(way.cross(UP).normalize(), -distance / RADIUS)
    position.set(x, ground.heightAt(x, z) + RADIUS, z)
  })

  return (
    <Trampler ref={body}>
      <ContactShadow />
      <mesh ref={ball} rotation={[0.5, 0, 0.6]} castShadow>
        <sphereGeometry args={[RADIUS, 48, 32]} />
        <meshStandardMaterial color="#c8402c" roughness={0.4} />
        <mesh>
          <sphereGeometry args={[RADIUS * 1.004, 48, 8, 0, Math.PI * 2, Math.PI * 0.42, Math.PI * 0.16]} />
          <meshStandardMaterial color="#f1e9d8" roughness={0.4} />
        </mesh>
      </mesh>
    </Trampler>
  )
}
