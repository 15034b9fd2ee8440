import { BacklotError, show } from './errors.js'
import type { Region } from './region.js'

export interface NumberRange {
  min?: number
  max?: number
  /** An exclusive minimum. */
  above?: number
  integer?: boolean
}

export const UNIT: NumberRange = { min: 0, max: 1 }
export const POSITIVE: NumberRange = { above: 0 }

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function describe({ min, max, above, integer }: NumberRange): string {
  const kind = integer ? 'a whole number' : 'a finite number'
  if (above !== undefined) return `${kind} above ${above}${max === undefined ? '' : ` and at most ${max}`}`
  if (min === undefined) return kind
  return max === undefined ? `${kind} of ${min} or more` : `${kind} from ${min} to ${max}`
}

/** Checks the options of one component or function, and refuses a bad one by name. */
export class Check {
  constructor(readonly owner: string) {}

  refuse(name: string, value: unknown, fix: string): never {
    throw new BacklotError(this.owner, `${name} is ${show(value)}. ${fix}`)
  }

  number(name: string, value: unknown, range: NumberRange = {}): number {
    const { min = -Infinity, max = Infinity, above = -Infinity, integer } = range
    const valid = typeof value === 'number' && (integer ? Number.isInteger(value) : Number.isFinite(value))
    if (valid && value >= min && value <= max && value > above) return value
    return this.refuse(name, value, `Give ${describe(range)}.`)
  }

  oneOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
    if (choices.includes(value as T)) return value as T
    return this.refuse(name, value, `Use one of ${choices.map(show).join(', ')}.`)
  }

  flag(name: string, value: unknown): boolean {
    return typeof value === 'boolean' ? value : this.refuse(name, value, 'Give true or false.')
  }

  name(name: string, value: unknown): string {
    return typeof value === 'string' && value !== '' ? value : this.refuse(name, value, 'Give a name.')
  }

  /** @param known With these, any other key is refused. */
  fields(name: string, value: unknown, known?: readonly string[]): Record<string, unknown> {
    if (!isRecord(value)) this.refuse(name, value, 'Give an object.')
    if (known) for (const key of Object.keys(value)) this.oneOf(`a key of ${name}`, key, known)
    return value
  }

  list(name: string, value: unknown, most: number): unknown[] {
    if (!Array.isArray(value)) return this.refuse(name, value, 'Give a list.')
    if (value.length > most) this.refuse(`${name}.length`, value.length, `The limit is ${most}.`)
    // A copy has no gaps, which forEach would pass over.
    return Array.from(value)
  }

  callback<T>(name: string, value: T): T {
    if (value === undefined || typeof value === 'function') return value
    return this.refuse(name, value, 'Give a function.')
  }

  numbers(name: string, value: unknown, shape: readonly string[]): number[] {
    if (Array.isArray(value) && value.length === shape.length && value.every(Number.isFinite)) return value
    return this.refuse(name, value, `Give finite numbers as [${shape.join(', ')}].`)
  }

  region(name: string, value: unknown): Region {
    const [minX, minZ, maxX, maxZ] = this.numbers(name, value, ['minX', 'minZ', 'maxX', 'maxZ'])
    if (minX < maxX && minZ < maxZ) return [minX, minZ, maxX, maxZ]
    return this.refuse(name, value, 'Give [minX, minZ, maxX, maxZ], each minimum below its maximum.')
  }

  /** Refuses the case where more than one of some alternatives is given. */
  atMostOne(alternatives: Record<string, unknown>): void {
    const given = Object.keys(alternatives).filter((name) => alternatives[name] !== undefined)
    if (given.length > 1) throw new BacklotError(this.owner, `${given.join(' and ')} are both given. Keep one.`)
  }
}
