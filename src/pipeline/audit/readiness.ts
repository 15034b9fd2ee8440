import type { Entry } from '../../systems/animator/library.js'
import { show } from '../../systems/base/errors.js'
import { isPose } from '../../systems/retarget/meaning.js'
import type { AnimationMode, Reasons } from '../build/manifest.js'
import type { Waiver } from '../recipe/recipe.js'
import { blocker, warning, type Fault } from './report.js'

const LACKS = {
  static: 'It has no clips',
  'pose-only': 'Nothing moves in any of its clips',
  'no-locomotion': 'It has no walk and no run',
} as const

export function modeOf(entries: readonly Entry[]): AnimationMode {
  if (entries.length === 0) return 'static'
  const moving = entries.filter((entry) => !isPose(entry.open().clip))
  if (moving.length === 0) return 'pose-only'
  return moving.some(({ meaning }) => meaning === 'walk' || meaning === 'run') ? 'animated' : 'no-locomotion'
}

/** The reason that lets an actor of this mode pass. One that was said to have no motion was said to have no walk. */
export function reasonFor(mode: AnimationMode, { poseOnly, noLocomotion }: Reasons): string | undefined {
  if (mode === 'animated') return undefined
  return (mode === 'no-locomotion' && noLocomotion?.trim()) || poseOnly?.trim() || undefined
}

/** @param declared `null` for a lone model, which has no recipe to declare anything in. */
export function checkReadiness(mode: AnimationMode, declared: Reasons | null): Fault[] {
  if (!declared) {
    if (mode === 'animated') return []
    const message = `${LACKS[mode]}. A recipe can give it clips, or say why it needs none.`
    return [warning(mode === 'static' ? 'no-clips' : 'undeclared', message)]
  }
  const faults: Fault[] = []
  const stale = (field: string, truth: string): number =>
    faults.push(warning('stale-declaration', `The recipe says ${field}, but it has ${truth}. Remove that.`))
  if (declared.poseOnly && (mode === 'animated' || mode === 'no-locomotion')) stale('poseOnly', 'clips that move')
  if (declared.noLocomotion && mode === 'animated') stale('noLocomotion', 'a walk or a run')
  if (mode !== 'animated' && !reasonFor(mode, declared)) {
    const field = mode === 'no-locomotion' ? 'noLocomotion' : 'poseOnly'
    faults.push(blocker('undeclared', `${LACKS[mode]}. Add clips, or give the reason as ${field} in the recipe.`))
  }
  return faults
}

/** A waived blocker stays in the report, as a warning with its reason. */
export function applyWaivers(faults: readonly Fault[], waivers: readonly Waiver[] = []): Fault[] {
  const covers = (waiver: Waiver, { kind, clip, blocks }: Fault): boolean =>
    blocks && waiver.kind === kind && waiver.clip?.normalize() === clip?.normalize()
  const waived = faults.map((fault) => {
    const reason = waivers.find((waiver) => covers(waiver, fault))?.reason
    return reason ? { ...fault, blocks: false, message: `${fault.message} The recipe waives it: ${reason}` } : fault
  })
  const stale = waivers
    .filter((waiver) => !faults.some((fault) => covers(waiver, fault)))
    .map(({ kind, clip }) => {
      const place = clip === undefined ? 'with no clip' : `in ${show(clip)}`
      return warning(
        'stale-declaration',
        `The recipe waives ${kind} ${place}, but it has no such blocker. Remove that.`,
      )
    })
  return [...waived, ...stale]
}
