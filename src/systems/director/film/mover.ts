import { Vector3 } from 'three/webgpu'
import type { Stage } from '../../stage/stage.js'
import type { Director } from '../director.js'
import { Pose } from '../pose.js'
import { locationsOf, type LocationSystem, type Standpoint } from './location.js'

/** Where the camera stood at first, and in each location by name. */
export interface Standpoints {
  readonly first: Standpoint | null
  readonly left: ReadonlyMap<string, Standpoint>
}

/** Changes which location is current. Each keeps the scene's own camera as it was left. */
export class Mover {
  current: LocationSystem | null = null
  /** What a film on an earlier stage has left. */
  inherited: Standpoints | null = null
  #first: Standpoint | null = null
  #visited: LocationSystem[] = []

  constructor(
    private readonly stage: Stage,
    private readonly director: Director,
  ) {}

  moveTo(location: LocationSystem): void {
    const { stage, director } = this
    const { viewfinder, controls } = director
    const here = this.#here()
    if (this.current) this.current.left = here
    this.#first ??= this.inherited?.first ?? here
    this.#visited = [...this.#visited.filter((other) => !other.disposed && other !== location), location]
    const { pose, target } = location.left ?? this.inherited?.left.get(location.name) ?? location.start ?? this.#first
    viewfinder.move(stage.camera, pose)
    viewfinder.read(stage.camera)
    if (target) controls?.target?.copy(target)
    this.current = location
    stage.backstage.show(location.inside)
    if (!location.proven) stage.warmup.prove()
  }

  /** Has every location's next visit be as its first. */
  forget(): void {
    this.current = null
    for (const location of locationsOf(this.stage)) location.left = null
  }

  /** For a film on the stage that replaces this one. */
  bequeath(): Standpoints {
    if (this.current) this.current.left = this.#here()
    const left = new Map(this.inherited?.left)
    for (const location of this.#visited) if (location.left) left.set(location.name, location.left)
    return { first: this.#first, left }
  }

  #here(): Standpoint {
    const { viewfinder, controls } = this.director
    return {
      pose: new Pose().copy(viewfinder.read(this.stage.camera)),
      target: controls?.target ? new Vector3().copy(controls.target) : null,
    }
  }
}
