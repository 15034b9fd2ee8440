import type { ClipLibrary, Entry } from '../../animator/library.js'
import type { Reel } from '../../animator/reel.js'
import { Repertoire } from '../../animator/repertoire.js'
import { BacklotError, show, type ErrorHandler } from '../../base/errors.js'
import type { Work } from '../../base/work.js'
import { castRig } from '../../cast/castRig.js'
import { bake } from '../../cast/motion/bake.js'
import { CAST_BONES, CAST_HEIGHT } from '../../cast/skeleton.js'
import { isWithin } from '../../rig/joint.js'
import type { Rig } from '../../rig/rig.js'
import { mergeTextures } from './atlas.js'
import { chooseBones, type BoneSet } from './boneSet.js'
import { boundsOf } from './bounds.js'
import { builtInBodies } from './builtIn.js'
import { holdingMotion } from './castMotion.js'
import { findClothes } from './clothes.js'
import { mergePieces, type Simplifier } from './fullTier.js'
import { tiersOf } from './lowTiers.js'
import { Mannequin } from './mannequin.js'
import type { FigureModel, Palettes } from './model.js'
import { readPieces, type Piece } from './pieces.js'
import { castParts } from './repertory.js'
import { rigMotion } from './rigMotion.js'
import { INFLUENCES, type Surface } from './tier.js'
import type { Unpacked } from './unpack.js'

/** What the figures of one cast are baked with. */
export interface Workshop {
  readonly owner: string
  readonly simplifier: Simplifier
  /** The names of the clips that follow `FIGURE_CLIPS`. */
  readonly further: readonly string[]
  readonly onError: ErrorHandler
}

function* holdingReel(mannequin: Mannequin, library: ClipLibrary, onError: ErrorHandler): Work<Reel> {
  const clip = yield* bake('hold', holdingMotion())
  const entry: Entry = {
    name: 'hold',
    meaning: null,
    oddness: 0,
    source: 'built-in',
    tier: 'built-in',
    motionId: undefined,
    open: () => ({ clip, rig: castRig() }),
  }
  mannequin.rest()
  return (yield* new Repertoire(mannequin.pose, library, {}, onError).prepare(entry))!
}

/** The top of what shows of the head. The rig's own height also counts a helmet that is hidden. */
function crownOf(pieces: readonly Piece[], { joints }: BoneSet, { bones: { head } }: Rig): number {
  const onHead = joints.map((joint) => isWithin(joint, head!))
  let crown = 0
  for (const { surface } of pieces)
    for (const vertex of surface.indices)
      if (onHead[surface.bones[vertex * INFLUENCES]]) crown = Math.max(crown, surface.positions[vertex * 3 + 1])
  return crown || 1
}

/** Bakes a humanoid and its clips. It alters nothing that it is given. */
export function* bakeFigure(
  shop: Workshop,
  rig: Rig,
  library: ClipLibrary,
  palettes: Palettes,
  unpacked: Unpacked,
): Work<FigureModel> {
  const { owner, simplifier, further, onError } = shop
  const { name } = rig.model
  const fault = (problem: string): Error => new BacklotError(owner, `${show(name)} ${problem}`)
  if (!rig.humanoid) throw fault('is not a humanoid. Give a model of a person, or name its bones in bones.')
  const mannequin = new Mannequin(rig)
  const parts = yield* castParts(mannequin, library, further, onError)
  const holds = yield* holdingReel(mannequin, library, onError)
  const set = yield* chooseBones(mannequin, parts)

  // What is folded into another bone keeps the pose that it has when the figure stands, so that fingers are at ease.
  mannequin.strike(parts[0].reel, 0)
  mannequin.rest((joint) => !set.joints.some((kept) => isWithin(kept, joint)))
  const pieces = yield* readPieces(mannequin, set.carriers)
  if (pieces.length === 0) throw fault('has no mesh that shows. Make its meshes and materials visible.')
  const crown = crownOf(pieces, set, rig)
  for (const { surface } of pieces) for (let i = 0; i < surface.positions.length; i++) surface.positions[i] /= crown
  mannequin.height *= crown

  const atlas = yield* mergeTextures(pieces, unpacked, (problem) => onError(fault(problem)))
  const surface = yield* findClothes(yield* mergePieces(simplifier, pieces), atlas, rig, set.joints)
  const reels = yield* rigMotion(mannequin, set.joints, parts, holds, surface)
  const tiers = yield* tiersOf(simplifier, { surface, atlas, reels, palettes })
  return { name, tiers, atlas, palettes, motion: { ...reels, bounds: yield* boundsOf(tiers, reels) } }
}

/** The built-in people, moved by a library's clips. */
export function bakeBuiltIns(shop: Workshop, library: ClipLibrary, seed: number | string): Work<FigureModel[]> {
  return builtInBodies(shop.simplifier, seed, function* (body: Surface) {
    const rig = castRig()
    const mannequin = new Mannequin(rig)
    mannequin.height = CAST_HEIGHT
    const parts = yield* castParts(mannequin, library, shop.further, shop.onError)
    const holds = yield* holdingReel(mannequin, library, shop.onError)
    const joints = CAST_BONES.map((bone) => rig.jointOf.get(rig.model.declared![bone]!)!)
    mannequin.rest()
    return yield* rigMotion(mannequin, joints, parts, holds, body)
  })
}
