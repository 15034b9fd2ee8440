import { Crowd, init } from 'recast-navigation'
import { generateSoloNavMesh } from 'recast-navigation/generators'
import { createStream } from '../../src/systems/base/random.js'
import { halfSideFor, type Contender } from './contender.js'

/** Our people's size and pace. The rest are the library's defaults: turns anticipated, and obstacles avoided. */
const AGENT = { radius: 0.26, height: 1.75, maxSpeed: 1.33, maxAcceleration: 6 }
/** Metres from a target at which an agent is given another, and steps between looks at that. */
const ARRIVED = 2
const TEND_EVERY = 30

export async function recastCrowd(count: number): Promise<Contender> {
  await init()
  const half = halfSideFor(count)
  const floor = [-half, 0, -half, -half, 0, half, half, 0, half, half, 0, -half]
  const { navMesh } = generateSoloNavMesh(floor, [0, 1, 2, 0, 2, 3], { cs: 0.25, ch: 0.2 })
  if (!navMesh) throw new Error('recast-navigation made no mesh of the square.')
  const crowd = new Crowd(navMesh, { maxAgents: count, maxAgentRadius: AGENT.radius })
  const random = createStream(1, 'recast')
  const spot = () => ({ x: random.range(1 - half, half - 1), y: 0, z: random.range(1 - half, half - 1) })
  const agents = Array.from({ length: count }, () => ({ agent: crowd.addAgent(spot(), AGENT), target: spot() }))
  for (const { agent, target } of agents) agent.requestMoveTarget(target)
  let steps = 0
  return {
    step: () => crowd.update(1 / 60),
    tend() {
      if (++steps % TEND_EVERY > 0) return
      for (const each of agents) {
        const { x, z } = each.agent.position()
        if (Math.hypot(x - each.target.x, z - each.target.z) < ARRIVED)
          each.agent.requestMoveTarget((each.target = spot()))
      }
    },
    positions: () => agents.map(({ agent }) => [agent.position().x, agent.position().z]),
    dispose() {
      crowd.destroy()
      navMesh.destroy()
    },
  }
}
