/** A refused prop, file or setup. The message names the component, the value and the fix. */
export class BacklotError extends Error {
  override name = 'BacklotError'

  constructor(owner: string, problem: string, options?: ErrorOptions) {
    super(`${owner}: ${problem}`, options)
  }
}

/** Receives a fault that the scene survives. */
export type ErrorHandler = (error: Error) => void

export function report(handler: ErrorHandler | undefined, error: Error): void {
  if (handler) handler(error)
  else console.error(error)
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** A value as it would be written in a prop. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'function') return 'a function'
  if (Array.isArray(value)) return `[${value.slice(0, 8).map(show).join(', ')}${value.length > 8 ? ', …' : ''}]`
  if (typeof value === 'object' && value !== null) return `an object (${value.constructor?.name ?? 'plain'})`
  return String(value)
}
