import {
  createRenderer,
  createWorld,
  GradeSystem,
  GrassSystem,
  QUALITY_PRESETS,
  SkySystem,
  Stage,
  TerrainSystem,
} from 'backlot/systems'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { PerspectiveCamera, Scene, Timer } from 'three/webgpu'
import { createMill } from './mill'

const isYard = (x: number, z: number): boolean => Math.hypot(x, z) < 4
const isTrack = (x: number, z: number): boolean => z > 0 && Math.abs(x + z * 0.5 + Math.sin(z / 4)) < 1

const canvas = document.querySelector('canvas')!
const hour = document.querySelector('input')!

const scene = new Scene()
const camera = new PerspectiveCamera(45, 1, 0.1, 3000)
camera.position.set(-14, 2.4, 26)
const renderer = await createRenderer({ canvas })
const world = createWorld({ seed: 7 })
const stage = new Stage({ world, renderer, scene, camera })

const skyOptions = () => ({ hour: hour.valueAsNumber, heading: -0.5 })
const sky = new SkySystem(stage, skyOptions())
new TerrainSystem(stage)
new GrassSystem(stage, { preset: 'wheat', accept: (x, z) => !isYard(x, z) && !isTrack(x, z) })
new GradeSystem(stage)
hour.addEventListener('input', () => sky.set(skyOptions()))

const { mill, sails } = createMill()
scene.add(mill)
world.scheduler.add('update', (delta) => sails.rotateZ(delta * world.climate.windStrength))

const controls = new OrbitControls(camera, canvas)
controls.target.set(3, 5.2, 0)
controls.maxDistance = 60
controls.maxPolarAngle = 1.68
controls.update()

function resize(): void {
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
  renderer.setPixelRatio(Math.min(devicePixelRatio, QUALITY_PRESETS[stage.quality].maxPixelRatio))
  renderer.setSize(innerWidth, innerHeight, false)
}
addEventListener('resize', resize)
resize()

world.status.subscribe(({ ready, quality }, before) => {
  canvas.ariaBusy = String(!ready)
  if (quality !== before.quality) resize()
})

const timer = new Timer()
renderer.setAnimationLoop((now) => world.scheduler.frame(timer.update(now).getDelta()))
