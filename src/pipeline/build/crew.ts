import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Worker } from 'node:worker_threads'
import { messageOf } from '../../systems/base/errors.js'
import type { Job, Outcome } from './makeActor.js'

/** It is there in the package, and not where this code has been bundled or runs from source. */
const WORKER = join(dirname(fileURLToPath(import.meta.url)), 'worker.js')

/** One thread that builds. If a job kills it, as by using up its memory, that job fails and the next gets a new one. */
class Hand {
  #worker: Worker | null = null

  run(job: Job): Promise<Outcome> {
    const worker = (this.#worker ??= new Worker(WORKER))
    return new Promise<Outcome>((resolve) => {
      const die = (cause: unknown): void => {
        this.#worker = null
        resolve({ problem: `its build stopped: ${messageOf(cause)}.` })
      }
      worker.removeAllListeners('message').removeAllListeners('error').removeAllListeners('exit')
      worker.once('message', resolve).once('error', die)
      worker.once('exit', (code) => this.#worker === worker && die(`exit status ${code}`))
      worker.postMessage(job)
    })
  }

  async dismiss(): Promise<void> {
    await this.#worker?.terminate()
  }
}

/** Runs jobs, up to `threads` at a time. With one it stays on this thread. */
export async function runJobs(
  jobs: readonly Job[],
  threads: number,
  onDone: (job: Job, outcome: Outcome) => void,
): Promise<void> {
  const hands = existsSync(WORKER) ? Math.min(threads, jobs.length) : 1
  let next = 0
  const work = async (run: (job: Job) => Promise<Outcome>): Promise<void> => {
    while (next < jobs.length) {
      const job = jobs[next++]
      onDone(job, await run(job))
    }
  }
  // It is imported only if there is work, since loading it takes longer than a whole build with nothing to do.
  if (hands <= 1) return work(async (job) => (await import('./makeActor.js')).makeActor(job))
  const crew = Array.from({ length: hands }, () => new Hand())
  try {
    await Promise.all(crew.map((hand) => work((job) => hand.run(job))))
  } finally {
    await Promise.all(crew.map((hand) => hand.dismiss()))
  }
}
