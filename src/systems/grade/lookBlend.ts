import { lerp, smoothstep } from '../base/math.js'
import { LOOKS, NEUTRAL, type Look, type LookValues } from './looks.js'

/**
 * Not by `structuredClone`, whose arrays V8 stores as boxed values. One such array given to `Vector3.fromArray` spreads
 * that to the matrices that pass through it, and from there to all in the scene: 80 kB of garbage a frame in a town.
 */
export function copyOf({ shadows: s, highlights: h, ...scalars }: LookValues): LookValues {
  return { ...scalars, shadows: [s[0], s[1], s[2]], highlights: [h[0], h[1], h[2]] }
}

/** Writes what lies a share of the way from one look to another. */
export function mixLooks(target: LookValues, from: LookValues, to: LookValues, share: number): LookValues {
  for (const key in NEUTRAL) {
    const name = key as keyof LookValues
    if (name !== 'shadows' && name !== 'highlights') target[name] = lerp(from[name], to[name], share)
    else for (let i = 0; i < 3; i++) (target[name] as unknown as number[])[i] = lerp(from[name][i], to[name][i], share)
  }
  return target
}

/** A look on its way to the next. A change of mind starts from wherever it has got to. */
export class LookBlend {
  readonly values = copyOf(NEUTRAL)
  #from = NEUTRAL
  #to = NEUTRAL
  #look: Look | null = null
  #progress = 1
  #duration = 0

  get changing(): boolean {
    return this.#progress < 1
  }

  aim(look: Look, seconds: number): void {
    if (look === this.#look) return
    this.#progress = this.#look && seconds > 0 ? 0 : 1
    this.#look = look
    this.#duration = seconds
    this.#from = copyOf(this.values)
    this.#to = { ...NEUTRAL, ...(LOOKS[look] as Partial<LookValues>) }
  }

  advance(seconds: number): void {
    if (this.changing) this.#progress = Math.min(this.#progress + seconds / this.#duration, 1)
    mixLooks(this.values, this.#from, this.#to, smoothstep(0, 1, this.#progress))
  }
}
