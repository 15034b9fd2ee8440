/** Fetches a URL, and throws unless the server has it. */
export async function fetchOrThrow(url: string | URL, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal })
  if (!response.ok) throw new Error(`the server answered ${response.status}`)
  return response
}

/** One load at a time. Starting another, or cancelling, means that the last one's outcome is never delivered. */
export class LatestLoad {
  #running: AbortController | null = null

  get loading(): boolean {
    return this.#running !== null
  }

  async start<T>(
    load: (signal: AbortSignal) => Promise<T>,
    onLoad: (value: T) => void,
    onError: (error: Error) => void,
  ): Promise<void> {
    this.cancel()
    const { signal } = (this.#running = new AbortController())
    const outcome = await load(signal).catch((error: Error) => error)
    if (signal.aborted) return
    this.#running = null
    if (outcome instanceof Error) onError(outcome)
    else onLoad(outcome)
  }

  cancel(): void {
    this.#running?.abort()
    this.#running = null
  }
}
