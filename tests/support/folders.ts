import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { runCli } from '../../src/pipeline/cli.js'

/** A folder that goes with the test, holding some files: bytes, text, or objects as JSON. */
export async function folderOf(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'backlot-build-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  const at = (name = '') => join(root, name)
  const put = async (name, given) => {
    const content = await given
    mkdirSync(dirname(at(name)), { recursive: true })
    writeFileSync(
      at(name),
      typeof content === 'string' || ArrayBuffer.isView(content) ? content : JSON.stringify(content),
    )
  }
  for (const [name, content] of Object.entries(files)) await put(name, content)
  /** Every file under a folder, by its path. */
  const contents = (name) =>
    Object.fromEntries(
      readdirSync(at(name), { recursive: true })
        .toSorted()
        .filter((file) => statSync(join(at(name), file)).isFile())
        .map((file) => [file, readFileSync(join(at(name), file), 'latin1')]),
    )
  return { at, put, contents, json: (name) => JSON.parse(readFileSync(at(name), 'utf8')) }
}

export async function backlot(...args) {
  const heard = { out: '', err: '' }
  const status = await runCli(args, { out: (text) => (heard.out += text), err: (text) => (heard.err += text) })
  return { status, ...heard }
}
