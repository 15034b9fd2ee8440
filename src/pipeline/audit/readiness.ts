import type { Entry } from '../../systems/animator/library.js'
import { isPose } from '../../systems/retarget/meaning.js'
import type { AnimationMode } from '../build/manifest.js'
import { blocker, warning, type Fault } from './report.js'

/** A recipe's reasons. */
export interface Declarations {
  poseOnly?: string
  noLocomotion?: string
}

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
export function reasonFor(mode: AnimationMode, { poseOnly, noLocomotion }: Declarations): string | undefined {
  if (mode === 'animated') return undefined
  return (mode === 'no-locomotion' && noLocomotion?.trim()) || poseOnly?.trim() || undefined
}

/** @param declared `null` for a lone model, which has no recipe to declare anything in. */
export function checkReadiness(mode: AnimationMode, declared: Declarations | null): Fault[] {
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
