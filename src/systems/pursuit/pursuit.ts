import { Feature } from '../stage/feature.js'
import type { Stage } from '../stage/stage.js'
import { ORDER } from '../world/phases.js'
import { Chase } from './chase.js'
import { check, resolvePursuit, type PursuitOptions } from './options.js'
import { Quarry } from './quarry.js'
import { Effects } from './view/effects.js'
import { Spectacle } from './view/spectacle.js'

/** A drone that chases the camera or the player, and the craft that come to help. `<Pursuit>` is a thin wrapper over it. */
export class PursuitSystem extends Feature {
  /** @internal */
  readonly chase: Chase

  constructor(stage: Stage, options: PursuitOptions = {}) {
    super(stage, check.owner)
    const { world } = stage
    const { units, seed } = resolvePursuit(options)
    const quarry = new Quarry(stage)
    const effects = new Effects(stage, quarry)
    const chase = (this.chase = new Chase(stage, quarry, units, world.random(`pursuit ${seed}`), effects))
    const spectacle = new Spectacle(stage, chase, effects)
    this.set(options)
    for (const mesh of spectacle.meshes) this.addMesh(mesh, mesh.renderOrder)
    this.onDispose(world.events.subscribe('cut', () => quarry.noteCut()))
    this.onDispose(world.whileCurrent(() => () => (chase.clear(), quarry.lose())))
    this.onDispose(() => world.scope.lights.delete(effects.light))
    world.scope.lights.add(effects.light)

    this.tick('simulate', ORDER.pursuit, () => {
      if (!world.begun) return
      chase.step()
      spectacle.step()
    })
    this.tick('late', ORDER.effects, () => {
      this.refuseParentTransform('Mount it outside that parent.')
      this.followOrigin()
      if ((spectacle.draw() || chase.active) && world.clock.running) world.invalidate()
    })
    this.enter()
  }

  /** Takes new options. Those that rebuild are not read: make a new pursuit for them. */
  set(options: PursuitOptions): void {
    this.chase.active = resolvePursuit(options).active
    this.stage.world.invalidate()
  }
}
