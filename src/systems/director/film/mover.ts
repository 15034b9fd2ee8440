import { Vector3 } from 'three/webgpu'
import type { Stage } from '../../stage/stage.js'
import type { Director } from '../director.js'
import { Pose } from '../pose.js'
import { locationsOf, type LocationSystem, type Standpoint } from './location.js'

/** Changes which location is current. Each keeps the scene's own camera as it was left. */
export class Mover {
  current: LocationSystem | null = null
  #first: Standpoint | null = null

  constructor(
    private readonly stage: Stage,
    private readonly director: Director,
  ) {}

  moveTo(location: LocationSystem): void {
    const { stage, director } = this
    const { viewfinder, controls } = director
    const here = {
      pose: new Pose().copy(viewfinder.read(stage.camera)),
      target: controls?.target ? new Vector3().copy(controls.target) : null,
    }
    if (this.current) this.current.left = here
    this.#first ??= here
    const { pose, target } = location.left ?? location.start ?? this.#first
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
}
