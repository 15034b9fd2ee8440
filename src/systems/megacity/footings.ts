import { PIECE_FLOATS, WARD } from '../../shaders/megacity/layout.js'
import type { Scope } from '../world/scope.js'
import type { CityAirspace } from './airspace.js'
import { LIST } from './ward.js'

/** Metres from a player within which a ward's buildings become obstacles, and beyond which they stop being so. */
const NEAR = 48
const FAR = 96

interface Held {
  readonly column: number
  readonly row: number
  readonly undo: (() => void)[]
}

/** Makes obstacles of the podiums round the players, which is all of a building that can be reached on foot. */
export class Footings {
  readonly #held: Held[] = []

  constructor(
    private readonly scope: Scope,
    private readonly airspace: CityAirspace,
  ) {}

  update(): void {
    const { players } = this.scope
    for (let i = this.#held.length - 1; i >= 0; i--)
      if (!this.#wanted(this.#held[i])) for (const undo of this.#held.splice(i, 1)[0].undo) undo()
    for (let i = 0; i < players.length; i++) {
      const { x, z } = players[i].stepped
      for (let column = Math.floor((x - NEAR) / WARD); column * WARD < x + NEAR; column++)
        for (let row = Math.floor((z - NEAR) / WARD); row * WARD < z + NEAR; row++) this.#hold(column, row)
    }
  }

  dispose(): void {
    for (const held of this.#held.splice(0)) for (const undo of held.undo) undo()
  }

  #wanted({ column, row }: Held): boolean {
    for (const { stepped } of this.scope.players) {
      const off = Math.max(Math.abs(stepped.x - (column + 0.5) * WARD), Math.abs(stepped.z - (row + 0.5) * WARD))
      if (off < WARD / 2 + FAR) return true
    }
    return false
  }

  #hold(column: number, row: number): void {
    for (const held of this.#held) if (held.column === column && held.row === row) return
    const { lists, counts } = this.airspace.wardAt(column, row)
    const undo: (() => void)[] = []
    for (let i = 0; i < counts[LIST.boxes]; i++) {
      const [x, z, bottom, top, halfX, halfZ] = lists[LIST.boxes].subarray(i * PIECE_FLOATS)
      if (bottom > 0) continue
      const corner = (u: number, v: number): [number, number] => [
        column * WARD + x + u * halfX,
        row * WARD + z + v * halfZ,
      ]
      undo.push(
        this.scope.obstacles.add({ outline: [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], top }),
      )
    }
    this.#held.push({ column, row, undo })
  }
}
