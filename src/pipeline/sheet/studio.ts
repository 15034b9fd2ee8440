import {
  DirectionalLight,
  HemisphereLight,
  Mesh,
  NoToneMapping,
  OrthographicCamera,
  PlaneGeometry,
  ShadowNodeMaterial,
  type Object3D,
} from 'three/webgpu'
import type { HeadlessScene } from '../../headless/index.js'
import { messageOf } from '../../systems/base/errors.js'
import { CELL, FRAMES, OVERSAMPLE } from './layout.js'

const INSTALL = 'npm install --save-dev webgpu react react-dom @react-three/fiber'

/** The studio's unit is the width of a cell. These are the heights of a cell's top and bottom about the floor. */
export const VIEW = { top: CELL.height / CELL.width - 0.11, bottom: -0.11 } as const
/** Radians that the camera looks down by. */
export const PITCH = 0.17
const DISTANCE = 20

type Headless = typeof import('../../headless/index.js')

function createCamera(): OrthographicCamera {
  const camera = new OrthographicCamera(-FRAMES / 2, FRAMES / 2, VIEW.top, VIEW.bottom, 1, 2 * DISTANCE)
  camera.position.set(0, Math.sin(PITCH), Math.cos(PITCH)).multiplyScalar(DISTANCE)
  camera.lookAt(0, 0, 0)
  // Otherwise fiber fits it to the canvas in pixels.
  return Object.assign(camera, { manual: true })
}

function createSet(): Object3D[] {
  const key = new DirectionalLight('#fff3e4', 1.9)
  key.position.set(-1.2, 6, 3.6)
  key.castShadow = true
  key.shadow.mapSize.set(2048, 512)
  key.shadow.radius = 2
  Object.assign(key.shadow.camera, { left: -FRAMES / 2 - 1, right: FRAMES / 2 + 1, top: 2, bottom: -2, far: 14 })
  const rim = new DirectionalLight('#d6e4ff', 0.9)
  rim.position.set(4, 2, -2)
  const floor = new Mesh(
    new PlaneGeometry(FRAMES, 3).rotateX(-Math.PI / 2),
    new ShadowNodeMaterial({ color: '#3a2a18', opacity: 0.26, depthWrite: false }),
  )
  floor.receiveShadow = true
  return [key, rim, new HemisphereLight('#fffaf4', '#b8a894', 1.25), floor]
}

/** A lit, empty row of cells with a clear background. It says what to install if it cannot be opened. */
export async function openStudio(
  load = (): Promise<Headless> => import('../../headless/index.js'),
): Promise<HeadlessScene> {
  const { renderScene } = await load().catch((cause: unknown) => {
    const [, lacked] = /Cannot find (?:package|module) '([^']+)'/.exec(messageOf(cause)) ?? []
    const problem = lacked ? `lacks the package ${lacked}` : `would not load (${messageOf(cause)})`
    throw new Error(`sheet draws with backlot/headless, which ${problem}. Run: ${INSTALL}`, { cause })
  })
  const studio = await renderScene(null, {
    width: FRAMES * CELL.width * OVERSAMPLE,
    height: CELL.height * OVERSAMPLE,
    camera: createCamera(),
    quality: 'minimal',
  })
  studio.renderer.shadowMap.enabled = true
  // Colours are to be judged as they were painted.
  studio.renderer.toneMapping = NoToneMapping
  studio.scene.add(...createSet())
  return studio
}
