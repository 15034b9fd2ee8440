import { SphereGeometry, TorusGeometry, type BufferGeometry } from 'three/webgpu'
import { PropBuilder, type Finish } from '../../props/propBuilder.js'
import { addPair, loft, turnAboutZ, wing, type Section } from './shapes.js'

const FRAME: Finish = { color: '#262a36', roughness: 0.35, metal: 0.8 }
const STEEL: Finish = { color: '#8b93a6', roughness: 0.3, metal: 0.9 }
const ARMOUR: Finish = { color: '#c81e22', roughness: 0.25, metal: 0.6 }
const SOCKET: Finish = { color: '#08080c', roughness: 0.1, metal: 1 }
const IRIS: Finish = { color: '#ff2008', glow: 2.5, metal: 1 }
const PUPIL: Finish = { color: '#ffb060', glow: 4, metal: 1 }
const EDGE: Finish = { color: '#ff4a10', glow: 2.2, metal: 1 }

/** Metres in a unit of the model. */
const SCALE = 1.3
/** The middle of the eye and of the right engine, in metres. */
export const DRONE_EYE = { x: 0, y: 0, z: -1.35 } as const
export const DRONE_ENGINE = { x: 1.33, y: 0, z: 1.15 } as const

/** A scythe that sweeps out and forward from the body. */
const BLADE: readonly Section[] = [
  [0.45, 0, 0.3, 0.42, 0.16],
  [0.85, 0.08, 0.32, 0.5, 0.2],
  [1.3, 0.12, 0.1, 0.5, 0.3],
  [1.72, 0, -0.45, 0.34, 0.22],
  [1.95, -0.22, -1, 0.2, 0.11],
  [1.98, -0.5, -1.55, 0.02, 0.01],
]
/** Radians that the upper and the lower blades stand at, and their sizes. */
const BLADES = [
  [0.52, 1],
  [-0.5, 0.8],
] as const

/** The drone: one red eye under a brow, four scythes, two ducted engines and twin guns. It is 4.8 m across. */
export function createDroneModel(): BufferGeometry {
  const builder = new PropBuilder()
  const pair = (shape: BufferGeometry, finish: Finish): void => addPair(builder, shape, finish)
  // prettier-ignore
  builder
    .add(loft([[0, 0, -0.72, 0.47, 0.44], [0, 0, -0.4, 0.66, 0.58], [0, 0, 0.2, 0.7, 0.6], [0, 0.05, 0.9, 0.42, 0.38], [0, 0.14, 1.9, 0.04, 0.04]]), FRAME)
    .add(loft([[0, 0.27, -1.2, 0.04, 0.02], [0, 0.4, -0.75, 0.52, 0.15], [0, 0.42, -0.1, 0.74, 0.32], [0, 0.36, 0.7, 0.5, 0.26], [0, 0.3, 1.5, 0.05, 0.03]], 8, 1.6), ARMOUR)
    .add(loft([[0, -0.46, -1, 0.05, 0.02], [0, -0.47, -0.5, 0.36, 0.14], [0, -0.42, 0.3, 0.42, 0.24], [0, -0.2, 1.1, 0.05, 0.03]], 8, 1.6), ARMOUR)
    .add(turnAboutZ([[0.36, -0.76], [0.39, -0.86], [0.46, -0.83], [0.51, -0.66]]), STEEL)
    .add(new SphereGeometry(0.39, 16, 10).scale(1, 1, 0.45).translate(0, 0, -0.72), SOCKET)
    .add(new TorusGeometry(0.24, 0.04, 6, 24).translate(0, 0, -0.86), IRIS)
    .add(new SphereGeometry(0.11, 12, 8).scale(0.7, 1.25, 0.6).translate(0, 0, -0.89), PUPIL)
    .add(wing([[0.5, 0, 0.3, 0.5, 0.06], [0.95, 0, 0.85, 0.28, 0.04], [1.3, 0, 1.55, 0.03, 0.01]]).rotateZ(Math.PI / 2), FRAME)

  for (const [angle, size] of BLADES) {
    const place = (shape: BufferGeometry): BufferGeometry => shape.scale(size, size, size).rotateZ(angle)
    const curl = Math.sign(angle)
    const ribs = BLADE.map(([x, y, z, chord, thickness]): Section => [x, y * curl, z, chord, thickness])
    pair(place(wing(ribs.slice(0, 2))), FRAME)
    pair(place(wing(ribs.slice(1))), ARMOUR)
    pair(place(wing(ribs.slice(1).map(([x, y, z, chord]) => [x, y, z - chord, 0.05, 0.028]))), EDGE)
  }

  const engine = (shape: BufferGeometry): BufferGeometry => shape.translate(1.02, -0.02, 0.3)
  // prettier-ignore
  pair(engine(turnAboutZ([[0.13, -0.4], [0.25, -0.55], [0.31, -0.5], [0.34, -0.1], [0.27, 0.55], [0.2, 0.5]])), FRAME)
  // prettier-ignore
  pair(engine(turnAboutZ([[0, -0.6], [0.1, -0.42], [0.11, -0.3]], 10)), STEEL)
  // prettier-ignore
  pair(engine(turnAboutZ([[0, -0.36], [0.21, -0.36], [0.21, 0.51], [0, 0.51]])), EDGE)
  // prettier-ignore
  pair(turnAboutZ([[0, -1.6], [0.05, -1.6], [0.05, -1.7], [0.085, -1.7], [0.085, -1.42], [0.055, -1.38], [0.055, -0.9], [0.12, -0.8], [0.13, 0]], 10).translate(0.5, -0.35, 0), STEEL)
  return builder.build().scale(SCALE, SCALE, SCALE)
}
