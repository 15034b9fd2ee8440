import { Group, Vector3 } from 'three/webgpu'
import { Check } from '../../base/check.js'
import { Signal } from '../../base/signal.js'
import { createCarrier } from '../../stage/backstage.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { localWorld } from '../../world/localWorld.js'
import { Director } from '../director.js'
import { Pose } from '../pose.js'
import { checkSubjects, type Subjects } from '../shots/subjects.js'
import type { Subject } from '../shots/take.js'

const check = /* @__PURE__ */ new Check('<Location>')

type Triple = readonly [x: number, y: number, z: number]

export interface LocationOptions {
  /** What the film knows it by. Rebuilds. */
  name: string
  /** Where the camera is put on the first visit, in metres. Default: where it stood as the film was mounted. Read then. */
  camera?: { position: Triple; target: Triple }
  /** Things here for shots to be of, by name. Live. */
  subjects?: Subjects
}

/** The scene's own camera, and the point that its controls orbit. */
export interface Standpoint {
  readonly pose: Pose
  readonly target: Vector3 | null
}

/** One scene of a film, with a scope of its own. Only the current one ticks and draws. `<Location>` is a thin wrapper over it. */
export class LocationSystem extends Feature {
  readonly name: string
  /** The stage to make its features on. Put your own objects in `object`. */
  readonly inside: Stage
  /** @internal How far its contents have got. With no React they are there from the start. */
  contents: 'mounting' | 'suspended' | 'mounted' = 'mounted'
  /** @internal Whether it has been drawn with nothing left to load. */
  proven = false
  /** @internal Where the camera was when the film last left. */
  left: Standpoint | null = null
  /** @internal */
  readonly carrier = createCarrier()
  readonly #subjects = new Map<string, Subject>()
  #camera: LocationOptions['camera']

  constructor(stage: Stage, options: LocationOptions) {
    super(stage.root, check.owner)
    const { root } = stage
    const { backstage, world, scene, warmup } = root
    const group = this.object
    this.name = group.name = check.name('name', options.name)
    if (stage !== root) check.refuse('name', this.name, 'It is inside another <Location>. Put them side by side.')
    if (locationsOf(root).some(({ name }) => name === this.name))
      check.refuse('name', this.name, 'Another location has it. Give each its own.')
    this.set(options)

    const runs = (phase: string): boolean =>
      backstage.current === inside && !(backstage.rehearsing && phase === 'simulate')
    const changed = new Signal()
    this.onDispose(backstage.changed.subscribe(() => changed.emit()))
    const inside: Stage = Object.assign(Object.create(root), { world: localWorld(world, runs, changed), group })
    this.inside = inside
    group.visible = false
    group.updateMatrixWorld = (force) => group.visible && Group.prototype.updateMatrixWorld.call(group, force)
    backstage.locations.set(inside, this.carrier)
    const { subjects } = Director.of(world)
    subjects.set(this.#subjects, () => inside.active)
    this.onDispose(() => {
      for (const feature of root.features) if (feature.stage === inside) feature.dispose()
      subjects.delete(this.#subjects)
      backstage.locations.delete(inside)
      backstage.show(inside.active ? null : backstage.current)
      this.carrier.removeFromParent()
    })
    root.features.add(this)
    scene.add(group, this.carrier)
    warmup.request()
  }

  /** @internal Where the camera starts, if it was told. */
  get start(): Standpoint | null {
    if (!this.#camera) return null
    const [pose, target] = [new Pose(), new Vector3(...this.#camera.target)]
    pose.position.set(...this.#camera.position)
    return { pose: pose.lookAlong(target.clone().sub(pose.position)), target }
  }

  set({ camera, subjects }: LocationOptions): void {
    if (camera !== undefined) {
      const fields = check.fields('camera', camera, ['position', 'target'])
      for (const name of ['position', 'target']) check.numbers(`camera.${name}`, fields[name], ['x', 'y', 'z'])
    }
    const checked = checkSubjects(check, subjects)
    this.#camera = camera
    this.#subjects.clear()
    for (const [name, subject] of checked) this.#subjects.set(name, subject)
  }

  /** @internal */
  noteContents(contents: LocationSystem['contents']): void {
    if (this.disposed) return
    this.contents = contents
    this.proven = false
    this.stage.warmup.request()
    this.stage.world.invalidate()
  }
}

/** A stage's locations, in the order that they were made. */
export const locationsOf = (stage: Stage): LocationSystem[] =>
  [...stage.features].filter((feature) => feature instanceof LocationSystem)
