import type { Appearance, Top } from '../appearance.js'

/** How a top is cut. Lengths are in metres. */
export interface Cut {
  /** How far the cloth stands off the body. */
  ease: number
  /** From 0, fitted to the waist, to 1, hanging straight. */
  drape: number
  /** How it ends: loose, gathered in ribbing, tucked under a belt, or belted with skirts below. */
  hem: 'loose' | 'ribbed' | 'tucked' | 'skirted'
  /** How far the neckline drops in front. */
  dip: number
}

const CUTS: Record<Top, Cut> = {
  tee: { ease: 0.005, drape: 0.6, hem: 'loose', dip: 0.008 },
  shirt: { ease: 0.005, drape: 0.3, hem: 'tucked', dip: 0.016 },
  jumper: { ease: 0.011, drape: 0.8, hem: 'ribbed', dip: 0.004 },
  rollneck: { ease: 0.005, drape: 0.3, hem: 'tucked', dip: 0 },
  hoodie: { ease: 0.014, drape: 1, hem: 'ribbed', dip: 0.004 },
  jacket: { ease: 0.013, drape: 0.75, hem: 'loose', dip: 0.006 },
  coat: { ease: 0.013, drape: 0.3, hem: 'skirted', dip: 0.004 },
  waistcoat: { ease: 0.006, drape: 0.2, hem: 'loose', dip: 0.016 },
  dress: { ease: 0.002, drape: 0, hem: 'skirted', dip: 0.03 },
}

export const wearsSkirt = ({ top, bottom }: Appearance): boolean => top === 'dress' || bottom === 'skirt'

export function cutOf(look: Appearance): Cut {
  const cut = CUTS[look.top]
  return look.top === 'tee' && wearsSkirt(look) ? { ...cut, hem: 'tucked', drape: 0.2 } : cut
}
