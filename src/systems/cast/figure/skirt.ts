import type { Appearance } from '../appearance.js'
import { trunkAt } from './physique.js'
import type { Paint } from './sculpt.js'
import type { Seam } from './seam.js'
import { girthRow, trunkRow } from './trunk.js'

/** Metres. Hems end above the knee, so that a bent one stays clear of them. `folds` is a share of the girth. */
const COAT = { hem: 0.62, ease: 0.013, flare: 0.016, folds: 0 } as const
const SKIRT = { hem: 0.57, ease: 0.004, flare: 0.038, folds: 0.096 } as const
/** Metres above the ground from which cloth hangs free. */
const HIP = 0.89
/** Metres by which a skirt comes in toward its hem, so that it lies on the thighs of someone seated. */
const HANG = { front: 0.026, back: 0.02 } as const
/** How dark a fold is for its depth. */
const FOLD_SHADE = 3.3

/** Grows a skirt, or a coat's, down from a height. It has no legs inside: they start at its hem. */
export function addSkirt(seam: Seam, look: Appearance, from: number, paint: Paint): void {
  const { hem, ease, flare, folds } = look.top === 'coat' ? COAT : SKIRT
  for (const y of [1.02, 0.955, HIP]) if (y < from - 0.02) seam.to(trunkRow(look, y, ease), paint)
  const { width, front, back } = trunkAt(look, HIP)
  for (const y of [0.81, 0.71, hem]) {
    const share = (HIP - y) / (HIP - hem)
    const spread = ease + flare * share * (1 - 0.5 * look.weight)
    const row = girthRow(
      {
        width: width + spread,
        front: front + ease - HANG.front * share * (0.3 + look.weight),
        back: back + ease - HANG.back * share * share,
      },
      y,
    )
    row.forEach((fold, column) => {
      if (column % 2) return
      const depth = folds * share
      fold.at.x *= 1 - depth
      fold.at.z *= 1 - depth
      fold.shade *= 1 - FOLD_SHADE * depth
    })
    seam.to(row, paint)
  }
}
