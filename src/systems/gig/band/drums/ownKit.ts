import { Vector3 } from 'three/webgpu'
import { KIT } from '../../stagePlot.js'
import type { Instrument } from '../instrument.js'
import type { KitLayout } from './layout.js'
import { PIECES, type Piece } from './pattern.js'

/** What is struck in place of a piece that a kit has no node for. Each comes after the one that it falls back on. */
const INSTEAD: [Piece, Piece][] = [
  ['hat', 'snare'],
  ['highTom', 'snare'],
  ['midTom', 'snare'],
  ['floorTom', 'midTom'],
  ['crash', 'hat'],
  ['ride', 'floorTom'],
]
const PEDALS = { left: 'hatPedal', right: 'kickPedal' } as const

/**
 * Sizes and turns the user's kit about its origin to suit a drummer, and gives the layout that its named nodes make,
 * with the height of its seat if it has one.
 */
export function fitOwnKit(instrument: Instrument, fitted: KitLayout): { layout: KitLayout; seat: number | null } {
  const { box, object } = instrument
  const turned = box.min.z + box.max.z > 0
  const [ahead, behind] = turned ? [box.max.z, -box.min.z] : [-box.min.z, box.max.z]
  const side = Math.max(box.max.x, -box.min.x)
  const most = Math.min(KIT.side / side, KIT.before / ahead, behind > 0 ? KIT.behind / behind : Infinity)
  const snareHeight = instrument.point('snare')?.y ?? 0
  const scale = snareHeight > 0 ? Math.min(fitted.pieces.snare.centre.y / snareHeight, most) : most * fitted.scale
  object.scale.setScalar(scale)
  object.rotation.y = turned ? Math.PI : 0
  object.updateMatrix()

  const point = (name: string): Vector3 | undefined => instrument.point(name)?.applyMatrix4(object.matrix)
  const pieces = { ...fitted.pieces }
  for (const piece of PIECES) {
    const centre = point(piece)
    if (centre) pieces[piece] = { centre, normal: new Vector3(0, 1, 0), radius: 0 }
  }
  if (PIECES.some(point)) for (const [piece, other] of INSTEAD) if (!point(piece)) pieces[piece] = pieces[other]

  const pedals = { ...fitted.pedals }
  for (const foot of ['left', 'right'] as const)
    pedals[foot] = { ...pedals[foot], hinge: point(PEDALS[foot]) ?? pedals[foot].hinge }
  return { layout: { ...fitted, pieces, pedals }, seat: point('seat')?.y ?? null }
}
