import { BoxGeometry, TorusGeometry, type BufferGeometry } from 'three/webgpu'
import { PropBuilder, type Finish } from '../../props/propBuilder.js'
import { addPair, loft, turnAboutZ, wing } from './shapes.js'

const SHELL: Finish = { color: '#e6e9f0', roughness: 0.3, metal: 0.6 }
const LIVERY: Finish = { color: '#1f4fc4', roughness: 0.25, metal: 0.6 }
const STRIPE: Finish = { color: '#ffb020', roughness: 0.4, metal: 0.6, glow: 0.25 }
const FRAME: Finish = { color: '#1b2030', roughness: 0.45, metal: 0.7 }
const GLASS: Finish = { color: '#0a2a44', roughness: 0, metal: 1, glow: 0.6 }
const JET: Finish = { color: '#30b0ff', glow: 2.5, metal: 1 }
const RED: Finish = { color: '#ff1020', glow: 1.8, metal: 1 }
const BLUE: Finish = { color: '#2050ff', glow: 5, metal: 1 }
const LAMP: Finish = { color: '#fff2d8', glow: 5, metal: 1 }

/** The middle of the right engine, and of the light bar's right half. */
export const ENGINE = { x: 1.32, y: -0.08, z: 1.75 } as const
export const LIGHT_BAR = { x: 0.3, y: 0.74, z: 0.45 } as const

/** A support craft: a white patrol flyer with a glass canopy, a light bar, two engines and twin fins. It is 4.6 m long. */
export function createSupportModel(): BufferGeometry {
  const builder = new PropBuilder()
  const pair = (shape: BufferGeometry, finish: Finish): void => addPair(builder, shape, finish)
  const bar = (side: number): BufferGeometry =>
    new BoxGeometry(0.46, 0.1, 0.2).translate(side * LIGHT_BAR.x, LIGHT_BAR.y, LIGHT_BAR.z)
  // prettier-ignore
  builder
    .add(loft([[0, -0.16, -2.55, 0.16, 0.05], [0, -0.1, -2.1, 0.48, 0.19], [0, -0.02, -1.1, 0.74, 0.34], [0, 0.06, 0.3, 0.82, 0.46], [0, 0.08, 1.3, 0.72, 0.38], [0, 0.1, 1.9, 0.58, 0.22]], 20, 2.8), SHELL)
    .add(loft([[0, -0.24, -2.2, 0.3, 0.08], [0, -0.24, -1.1, 0.76, 0.22], [0, -0.22, 0.4, 0.86, 0.3], [0, -0.12, 1.7, 0.6, 0.2]], 16, 2.8), LIVERY)
    .add(loft([[0, 0.16, -1.75, 0.18, 0.05], [0, 0.24, -1.15, 0.44, 0.28], [0, 0.3, -0.4, 0.52, 0.38], [0, 0.32, 0.25, 0.5, 0.36]]), GLASS)
    .add(loft([[0, 0.32, 0.2, 0.54, 0.38], [0, 0.3, 0.75, 0.5, 0.36], [0, 0.22, 1.85, 0.2, 0.13]]), LIVERY)
    .add(loft([[0, 0.1, 1.88, 0.52, 0.16], [0, 0.1, 1.96, 0.48, 0.13]], 16, 4), FRAME)
    .box([0.8, 0.055, 0.04], [0, 0.12, 1.97], RED)
    .box([1.14, 0.07, 0.26], [0, LIGHT_BAR.y - 0.07, LIGHT_BAR.z], FRAME)
    .add(bar(-1), RED)
    .add(bar(1), BLUE)

  // prettier-ignore
  const fin = (from: number, to: number, finish: Finish): void => pair(wing([from, to].map((out) => [out, 0, out * 0.75, 0.5 - out * 0.28, 0.06 - out * 0.03] as const)).rotateZ(1.15).translate(ENGINE.x, 0.1, 0.95), finish)
  fin(0, 0.72, SHELL)
  fin(0.72, 1.02, STRIPE)
  // prettier-ignore
  pair(wing([[0.6, 0, 0.35, 1.05, 0.14], [1.35, -0.08, 0.75, 0.62, 0.1], [2.05, -0.26, 1.2, 0.34, 0.05]]), SHELL)
  // prettier-ignore
  pair(wing([[2.05, -0.26, 1.2, 0.34, 0.05], [2.35, -0.5, 1.55, 0.14, 0.025]]), LIVERY)

  const engine = (shape: BufferGeometry): BufferGeometry => shape.translate(ENGINE.x, ENGINE.y, ENGINE.z)
  // prettier-ignore
  pair(engine(turnAboutZ([[0.24, -1.75], [0.29, -1.95], [0.36, -1.8], [0.41, -1.2], [0.4, -0.6]])), LIVERY)
  // prettier-ignore
  pair(engine(turnAboutZ([[0.4, -0.6], [0.39, -0.42]])), STRIPE)
  // prettier-ignore
  pair(engine(turnAboutZ([[0, -1.76], [0.25, -1.76], [0.39, -0.42], [0.33, 0], [0.28, 0], [0.25, -0.14], [0, -0.14]])), FRAME)
  pair(engine(new TorusGeometry(0.2, 0.045, 6, 20).translate(0, 0, -0.08)), JET)
  pair(new BoxGeometry(0.26, 0.06, 0.2).translate(0.3, -0.08, -2.2), LAMP)
  return builder.build()
}
