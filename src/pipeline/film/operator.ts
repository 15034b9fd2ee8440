import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { join, relative } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import type { Reply, Request, Shoot } from '../../headless/film/messages.js'
import { ownPackage } from '../ownPackage.js'
import type { Bundle } from './bundle.js'

export interface OperatorEvents {
  /** A line that the scene has printed. */
  onLine(line: string): void
  onPass(frame: number): void
}

/** What Dawn says of its own limits each time that it starts. */
const DRIVER_CHATTER = /^Warning: max\w+ artificially reduced/

/** The first place in a stack that is in the user's own code. */
function ownPlace(stack: string): string | null {
  const library = ['src', 'dist'].map((folder) => join(ownPackage().folder, folder, '/'))
  for (const [, called, bare, position] of stack.matchAll(/^\s+at (?:.*? \((.+)|(?:async )?(.+))(:\d+:\d+)\)?$/gm)) {
    const named = called ?? bare
    const file = named.startsWith('file:') ? fileURLToPath(named) : named
    const foreign = /^node:|node_modules|\.backlot-film-/.test(file) || library.some((own) => file.startsWith(own))
    if (!foreign) return relative('.', file) + position
  }
  return null
}

/** The process that runs a scene and draws it. Whatever the scene or the driver does, the command can still clear up. */
export class Operator {
  readonly #process: ChildProcess
  #failure: Error | null = null
  #asked: { resolve(reply: Reply): void; reject(error: Error): void } | null = null

  constructor(
    private readonly bundle: Bundle,
    { onLine, onPass }: OperatorEvents,
    signal: AbortSignal,
  ) {
    const child = (this.#process = fork(bundle.program, {
      execArgv: ['--enable-source-maps', '--stack-trace-limit=50'],
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      killSignal: 'SIGKILL',
      signal,
    }))
    for (const input of [child.stdout!, child.stderr!])
      createInterface({ input }).on('line', (line) => DRIVER_CHATTER.test(line) || onLine(line))
    const scene = relative('.', bundle.scene)
    const fail = (error: Error): void => {
      this.#failure ??= error
      this.#asked?.reject(this.#failure)
    }
    child.on('error', fail)
    child.on('close', (status, killer) =>
      fail(new Error(`${scene}: the process that draws it ended early (${killer ?? `status ${status}`}).`)),
    )
    child.on('message', (reply: Reply) => {
      if (reply.type === 'passed') onPass(reply.frame)
      else if (reply.type !== 'failed') this.#asked?.resolve(reply)
      else fail(new Error(`${ownPlace(reply.stack) ?? scene}: ${reply.message.replace(/\s*\n\s*/g, ' ')}`))
    })
  }

  /** Loads the scene, and gives the adapter's name. */
  async open(shoot: Shoot): Promise<string> {
    const { scene, project } = this.bundle
    return (await this.#ask<'ready'>({ type: 'open', shoot, scene, project })).adapter
  }

  async draw(frame: number): Promise<Uint8Array> {
    return (await this.#ask<'drawn'>({ type: 'draw', frame })).pixels
  }

  async close(): Promise<void> {
    if (this.#process.kill('SIGKILL')) await once(this.#process, 'exit').catch(() => {})
  }

  #ask<T extends Reply['type']>(request: Request): Promise<Extract<Reply, { type: T }>> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure)
      this.#asked = { resolve: resolve as (reply: Reply) => void, reject }
      // A process that is gone is reported when it closes.
      this.#process.send(request, () => {})
    })
  }
}
