import { randomUUID } from 'node:crypto'
import { mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { BacklotError, messageOf } from '../systems/base/errors.js'

const statOf = (path: string) => stat(path, { bigint: true }).catch(() => null)

/** Whether a process that began some output is still there. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as { code?: string }).code === 'EPERM'
  }
}

/** Refuses an output that would replace an input, under any of its names, or what is not a plain file. */
export async function checkOutput(path: string, inputs: readonly string[]): Promise<void> {
  const refuse = (problem: string) =>
    new BacklotError('backlot', `-o ${JSON.stringify(path)} ${problem}. Name another file.`)
  const existing = await statOf(path)
  if (!existing) return
  if (!existing.isFile()) throw refuse(existing.isDirectory() ? 'is a folder' : 'is not a plain file')
  const others = await Promise.all(inputs.map(statOf))
  if (others.some((input) => input?.ino === existing.ino && input.dev === existing.dev))
    throw refuse('is one of the inputs, which would be lost')
}

/** The file appears whole or not at all, and what was there stays until then. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  const real = await realpath(path).catch(() => path)
  const draft = join(dirname(real), `.backlot-${randomUUID()}.tmp`)
  try {
    await mkdir(dirname(real), { recursive: true })
    await writeFile(draft, bytes, { flush: true })
    await rename(draft, real)
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {})
    const reason = messageOf(cause).split(',')[0]
    throw new BacklotError('backlot', `${JSON.stringify(path)} could not be written: ${reason}.`, { cause })
  }
}
