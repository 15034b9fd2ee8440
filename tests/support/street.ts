import { createWorld, CrowdSystem, planTown, Stage } from 'backlot/systems'
import { PerspectiveCamera, Scene, Vector3 } from 'three/webgpu'
import { Extras } from '../../src/systems/figures/extras.js'
import { Entrance } from '../../src/systems/gig/street/entrance.js'
import { layOut } from '../../src/systems/plan/layOutPlan.js'

export const seededTown = (seed, size = 200) => layOut(planTown({ seed, size }))

/** Its pubs, the nearest to the middle first. */
export const pubsOf = ({ places }) =>
  places
    .filter(({ kind, walk }) => kind === 'pub' && walk >= 0)
    .toSorted((a, b) => Math.hypot(...a.door) - Math.hypot(...b.door))

/** A town with no renderer, whose focus starts at a point. With `crowd: null` nobody walks it. */
export function streetOf(town, [x, z], { seed = 1, hour = 21, crowd = {} } = {}) {
  const world = createWorld({ seed })
  const stage = new Stage({ world, renderer: null, scene: new Scene(), camera: new PerspectiveCamera() })
  const focus = new Vector3(x, 0, z)
  world.climate.setDay(hour, Infinity)
  world.scope.focus.follow(focus)
  world.scope.town = town
  const street = {
    world,
    stage,
    focus,
    crowd: crowd && new CrowdSystem(stage, crowd),
    /** Calls `each` after every frame. It stops early once that returns true, and says whether it did. */
    run(seconds, each, hertz = 60) {
      for (let frame = 0; frame < Math.round(seconds * hertz); frame++) {
        world.scheduler.frame(1 / hertz)
        if (each?.() === true) return true
      }
      return false
    },
    /** Everyone who is drawn outdoors in this frame, by the crowd or not. */
    figures() {
      const extras = [...stage.features].filter((feature) => feature instanceof Extras).map(({ poses }) => poses)
      return [...world.scope.herds, ...extras].flatMap((poses) => {
        const drawn = []
        for (let i = 0; i < poses.count; i++) {
          const { look, height, x: xs, z: zs, heading, presence } = poses
          if (presence[i] > 0)
            drawn.push({
              look: look[i],
              height: height[i],
              x: xs[i],
              z: zs[i],
              heading: heading[i],
              presence: presence[i],
            })
        }
        return drawn
      })
    },
    /** An entrance with an audience that gives up its longest guest when it is full, and all of them at closing. */
    gig(venue, options = {}, { seats = 8, on = true, releases = true } = {}) {
      const host = { seed: `${seed} ${venue}`, venue, on, seats }
      const entrance = new Entrance(stage, host, options)
      const [house, entered] = [[], []]
      entrance.onEnter = (guest) => void (house.push(guest), entered.push(guest))
      const usher = () => {
        if (releases && world.clock.tick % 66 === 0 && house.length > (host.on ? host.seats : 0))
          entrance.release(house.shift().id)
      }
      world.scheduler.add('simulate', usher, { order: 36 })
      return { host, entrance, house, entered }
    },
  }
  return street
}
