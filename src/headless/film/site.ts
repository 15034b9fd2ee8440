import { readFile } from 'node:fs/promises'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const SCHEME = 'backlot-site:'

/** Stands in for the server of a web app: what a scene asks for by a path or a relative URL is read from disk. */
export class Site {
  /** How many fetches are on their way. */
  pending = 0
  /** The page is in the working folder, so that a relative URL is also a path. */
  readonly #page = new URL(`${SCHEME}${pathToFileURL(join(process.cwd(), '/')).pathname}`)

  /** @param project The folder of the scene's `package.json`. */
  constructor(
    private readonly scene: string,
    private readonly project: string,
  ) {}

  install(): void {
    const { fetch, Request } = globalThis
    const locate = (input: RequestInfo | URL): URL => new URL(input instanceof Request ? input.url : input, this.#page)
    Object.defineProperty(globalThis, 'location', { value: this.#page, configurable: true })
    // three's loaders make a Request first, and Node's refuses a relative URL.
    globalThis.Request = class extends Request {
      constructor(input: RequestInfo | URL, init?: RequestInit) {
        super(input instanceof Request ? input : locate(input), init)
      }
    }
    globalThis.fetch = async (input, init) => {
      const url = locate(input)
      this.pending++
      try {
        if (url.protocol === SCHEME || url.protocol === 'file:') return await this.#read(url)
        const response = await fetch(input, init)
        // It is pending until its body has come too.
        await response.clone().arrayBuffer()
        return response
      } finally {
        this.pending--
      }
    }
  }

  async #read(url: URL): Promise<Response> {
    const path = fileURLToPath(url.href.replace(SCHEME, 'file:'))
    const [beside, named] = [dirname(this.scene), relative(process.cwd(), path)]
    const served = [join(beside, 'public'), join(this.project, 'public'), this.project]
    const places =
      url.protocol === 'file:'
        ? [path]
        : [path, ...[beside, ...served].flatMap((folder) => [join(folder, path), join(folder, named)])]
    for (const place of places) {
      const bytes = await readFile(place).catch(() => null)
      if (bytes) return new Response(bytes)
    }
    throw new Error(`there is no such file${url.protocol === SCHEME ? ' here, beside the scene or in public/' : ''}`)
  }
}
