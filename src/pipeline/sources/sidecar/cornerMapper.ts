import { looseName } from '../common/names.js'
import type { SourceVertices } from './sourceVertices.js'

/** Of the vertices or triangles at one place, how many are compared. */
const MOST_COMPARED = 64

function append<Key>(lists: Map<Key, number[]>, key: Key, value: number): void {
  const list = lists.get(key)
  if (!list) lists.set(key, [value])
  else if (list.length < MOST_COMPARED) list.push(value)
}

/** What a piece of the mesh knows of where its vertices came from, beside their positions. */
export interface Clues {
  names: readonly string[]
  /** Each vertex's place in an OBJ that lists the same vertices as the sidecar, in the same order. */
  ordinals?: ArrayLike<number>
}

/**
 * Gives each corner of each triangle its source vertex. Where vertices share a position and differ in weights, as lips
 * and the plates of armour do, the triangle decides, so a vertex that a tool has welded comes apart again.
 */
export class CornerMapper {
  /** Corners at such places that nothing told, and one of them. They take the weights most like their neighbours'. */
  guesses = 0
  guessed = -1
  /** Corners of the source's triangles, by the sites of the triangle from that corner on, and by those of its edges. */
  readonly #faces = new Map<string, number[]>()
  readonly #edges = new Map<string, number[]>()
  readonly #taken = new Set<number>()
  readonly #meshNames: string[]

  constructor(private readonly source: SourceVertices) {
    const { triangles, siteOf, contested } = source
    this.#meshNames = source.meshes.map(({ name = '' }) => looseName(name))
    for (let i = 0; i < triangles.length; i++) {
      if (!contested.has(siteOf[triangles[i]])) continue
      const [site, next, last] = [0, 1, 2].map((step) => siteOf[triangles[i - (i % 3) + ((i + step) % 3)]])
      append(this.#faces, `${site} ${next} ${last}`, i)
      append(this.#edges, `${site}>${next}`, triangles[i])
      append(this.#edges, `${site}<${last}`, triangles[i])
    }
  }

  /** `corners` wind as the source's do, and `nearest` has a source vertex for each vertex of theirs. */
  map(corners: Uint32Array, nearest: Int32Array, clues: Clues): Int32Array {
    const { siteOf, contested } = this.source
    const mapped = Int32Array.from(corners, (vertex) => (clues.ordinals ?? nearest)[vertex])
    if (clues.ordinals) return mapped
    const names = clues.names.map(looseName).filter(Boolean)
    const named = (vertex: number): boolean => names.includes(this.#meshNames[this.source.meshOf[vertex]])
    for (let first = 0; first < mapped.length; first += 3) {
      const triangle = mapped.subarray(first, first + 3)
      const lead = triangle.findIndex((vertex) => contested.has(siteOf[vertex]))
      if (lead < 0 || this.#takeFace(triangle, lead, named)) continue
      for (let corner = lead; corner < 3; corner++) triangle[corner] = this.#choose(triangle, corner, named)
    }
    return mapped
  }

  /** Of the source's triangles at the same place, each is given out once before any is given again. */
  #takeFace(triangle: Int32Array, lead: number, named: (vertex: number) => boolean): boolean {
    const { siteOf, triangles } = this.source
    const faces = this.#faces.get([0, 1, 2].map((step) => siteOf[triangle[(lead + step) % 3]]).join(' '))
    if (!faces) return false
    const score = (i: number): number => 2 * Number(named(triangles[i])) + Number(!this.#taken.has(i - (i % 3)))
    const face = faces.reduce((best, each) => (score(each) > score(best) ? each : best))
    const first = face - (face % 3)
    this.#taken.add(first)
    for (let step = 0; step < 3; step++) triangle[(lead + step) % 3] = triangles[first + ((face + step) % 3)]
    return true
  }

  #choose(triangle: Int32Array, corner: number, named: (vertex: number) => boolean): number {
    const { source } = this
    const [nearest, next, last] = [0, 1, 2].map((step) => triangle[(corner + step) % 3])
    const [site, nextSite, lastSite] = [nearest, next, last].map((vertex) => source.siteOf[vertex])
    let rivals = source.contested.get(site)?.slice(0, MOST_COMPARED)
    if (!rivals) return nearest
    const keepBest = (score: (vertex: number) => number): number[] => {
      const scores = rivals!.map(score)
      const top = Math.max(...scores)
      return rivals!.filter((_, i) => scores[i] === top)
    }
    rivals = keepBest((vertex) => Number(named(vertex)))
    // A polygon that was cut into other triangles still has the edges of its rim.
    const edges = [`${site}>${nextSite}`, `${site}<${lastSite}`].map((key) => this.#edges.get(key) ?? [])
    rivals = keepBest((vertex) => edges.filter((ends) => ends.includes(vertex)).length)
    rivals = keepBest((vertex) =>
      Number([0, 1, 2].every((c) => source.positions[vertex * 3 + c] === source.positions[nearest * 3 + c])),
    )
    if (rivals.every((vertex) => source.areAlike(vertex, rivals![0]))) return rivals[0]

    this.guesses++
    this.guessed = nearest
    const known = [next, last].filter((vertex, i) => corner + i >= 2 || !source.contested.has(source.siteOf[vertex]))
    return keepBest((vertex) => -known.reduce((sum, other) => sum + source.unlikeness(vertex, other), 0))[0]
  }
}
