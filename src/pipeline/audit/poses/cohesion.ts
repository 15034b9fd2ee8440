import { Vector3 } from 'three/webgpu'
import { best } from '../../../systems/rig/joint.js'
import { carry, determinant, stretchSquared } from './affine.js'
import type { Figure, Part } from './figure.js'
import { inPercent, inTimes, LIMITS } from './limits.js'
import { Sets } from './sets.js'
import type { Verdicts } from './verdicts.js'

/** A point that two parts carry together for as long as they are joined. */
interface Link {
  a: number
  b: number
  point: Vector3
  /** How far apart the joints between them may take it. */
  slack: number
}

/** The share of the body's parts that stands for the body. Fewer may be hidden, or swell, on purpose. */
const MOST = 0.5

const here = new Vector3()
const there = new Vector3()

/** Parts are linked by their seams, by the skeleton, and failing both by being nearest. */
function linksOf({ body, seams, armature, bind }: Figure): Link[] {
  const parts = new Map(body.map((part) => [part.node, part]))
  const links: Link[] = seams.filter(({ a }) => parts.has(a)).map(({ a, b, point }) => ({ a, b, point, slack: 0 }))
  for (const { node, origin } of body) {
    let [above, slack] = [armature.parents[node], 0]
    for (let from = origin; above > 0 && !parts.has(above); above = armature.parents[above]) {
      const to = new Vector3().setFromMatrixPosition(bind[above])
      slack += 2 * from.distanceTo(to)
      from = to
    }
    if (above > 0) links.push({ a: node, b: above, point: origin, slack })
  }
  const sets = new Sets(bind.length)
  for (const { a, b } of links) sets.join(a, b)
  for (const { node, origin } of body) {
    const others = body.filter((other) => sets.find(other.node) !== sets.find(node))
    const nearest = node === body[0].node ? undefined : best(others, ({ box }) => -box.distanceToPoint(origin))
    if (!nearest) continue
    // Nothing says which part truly holds it, so it has as much room as any limb could give it.
    links.push({ a: node, b: nearest.node, point: origin, slack: 2 * origin.distanceTo(nearest.origin) })
    sets.join(node, nearest.node)
  }
  return links
}

/** Whether a pose's parts keep their sizes and hold together. It needs no skinning, so every frame has it. */
export class Cohesion {
  readonly #links: Link[]

  constructor(private readonly figure: Figure) {
    this.#links = linksOf(figure)
  }

  /** @param vanishes Whether the body may shrink away here, as at the end of a death. */
  check(verdicts: Verdicts, vanishes: boolean): void {
    this.#checkScales(verdicts, vanishes)
    this.#checkLinks(verdicts)
    this.#checkProps(verdicts)
  }

  #checkScales(verdicts: Verdicts, vanishes: boolean): void {
    const { figure } = this
    const { body, moves } = figure
    let crushed = 0
    let grown = 0
    let first: Part | undefined
    for (const part of body) {
      if (this.#checkSwelling(part, LIMITS.swollen, verdicts) > LIMITS.grown) grown++
      const volume = determinant(moves, part.node)
      if (volume < -LIMITS.crushed) {
        const message = `${figure.nameOf(part.node)} is mirrored, so its skin is inside out. Remove the negative scale.`
        verdicts.add('axis', true, 1, message)
      } else if (volume < LIMITS.crushed) {
        crushed++
        first ??= part
      }
    }
    if (grown > MOST * body.length) {
      const message = `Most of the body is scaled to over ${inTimes(LIMITS.grown)} its size. Check the units and scales.`
      verdicts.add('exploded', true, 1, message)
    }
    if (!first) return
    const share = crushed / body.length
    const subject = `${figure.nameOf(first.node)}${crushed > 1 ? ` and ${crushed - 1} more of the body's ${body.length} parts are` : ' is'}`
    const message = `${subject} scaled to almost nothing. Unless that is meant, check the scale tracks.`
    verdicts.add('collapsed', share > MOST && !vanishes, share, message)
  }

  /** Gives the part's scale. */
  #checkSwelling({ node }: Part, limit: number, verdicts: Verdicts): number {
    const scale = Math.sqrt(stretchSquared(this.figure.moves, node))
    if (!(scale > limit)) return scale
    const message = `${this.figure.nameOf(node)} is scaled to ${inTimes(scale)} its size. Check the units and scales.`
    verdicts.add('exploded', true, scale / limit, message)
    return scale
  }

  #gapOf({ a, b, point, slack }: Link): number {
    const { moves, size } = this.figure
    return (carry(moves, a, point, here).distanceTo(carry(moves, b, point, there)) - slack) / size
  }

  #checkLinks(verdicts: Verdicts): void {
    const holds = (link: Link): boolean => this.#gapOf(link) <= LIMITS.gap
    if (this.#links.every(holds)) return
    // A skirt's hem parts at every step, and stays on by its other links.
    const { figure } = this
    const sets = new Sets(figure.bind.length)
    for (const link of this.#links) if (holds(link)) sets.join(link.a, link.b)
    const main = sets.heaviest(figure.body.map(({ node }) => [node, 1]))
    const isMain = (node: number): boolean => sets.find(node) === main
    const cut = this.#links.filter(({ a, b }) => isMain(a) !== isMain(b))
    const nearest = best(cut, (link) => -this.#gapOf(link))
    if (!nearest) return
    const gap = this.#gapOf(nearest)
    const [loose, held] = (isMain(nearest.a) ? [nearest.b, nearest.a] : [nearest.a, nearest.b]).map((node) =>
      figure.nameOf(node),
    )
    const message = `${loose} comes away from ${held} by ${inPercent(gap)} of the body's size. Check its position and its bind matrix.`
    verdicts.add('detached', true, gap / LIMITS.gap, message)
  }

  #checkProps(verdicts: Verdicts): void {
    const { figure } = this
    const { body, props, moves, size } = figure
    carry(moves, body[0].node, body[0].centre, there)
    for (const prop of props) {
      this.#checkSwelling(prop, LIMITS.swollenProp, verdicts)
      const away = carry(moves, prop.node, prop.centre, here).distanceTo(there) / size
      const gone = away - prop.centre.distanceTo(body[0].centre) / size
      if (gone <= LIMITS.thrown || determinant(moves, prop.node) === 0) continue
      const message = `The prop ${figure.nameOf(prop.node)} is ${inTimes(away)} the body's size away. That is sound if it is thrown.`
      verdicts.add('detached', false, gone, message)
    }
  }
}
