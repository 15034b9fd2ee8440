import type { Network } from './network.js'

/** How strongly people who cross open ground keep straight on. */
export const STRAIGHT_ON = 3.5
const ROUNDS = 40

/**
 * The odds of each leg, for people who have no aim and keep straight on. Were these the legs' bustle, everyone
 * would end up circling the edge. They are balanced so that as many enter each leg as its bustle says.
 */
export function balanceAppeal({ firstExit, exits, dirX, dirZ, bustle, start }: Network): Float32Array {
  const appeal = new Float32Array(start.length).fill(1)
  for (let round = 0; round < ROUNDS; round++)
    for (let leg = 0; leg < start.length; leg++) {
      let sum = 0
      for (let k = firstExit[start[leg]]; k < firstExit[start[leg] + 1]; k++) {
        const other = exits[k]
        if (other !== leg)
          sum += appeal[other] * Math.exp(-STRAIGHT_ON * (dirX[leg] * dirX[other] + dirZ[leg] * dirZ[other]))
      }
      if (sum > 0) appeal[leg] = Math.sqrt((appeal[leg] * bustle[leg >> 1]) / sum)
    }
  return appeal
}
