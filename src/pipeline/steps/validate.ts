import { createRequire } from 'node:module'
import { VertexLayout, type Document, type Transform } from '@gltf-transform/core'
import { createIO } from '../gltf/io.js'
import { count } from '../terminal.js'
import { tidy } from './tidy.js'

interface Issue {
  code: string
  message: string
  /** 0 for an error, 1 for a warning, and more for hints. */
  severity: number
  pointer?: string
}

interface Validator {
  validateBytes(bytes: Uint8Array, options: object): Promise<{ issues: { messages: Issue[] } }>
}

/** Issues that an error quotes. */
const QUOTED = 3

/** Throws the Khronos validator's words, unless it has no error and no warning for a GLB. */
async function checkGlb(glb: Uint8Array): Promise<void> {
  // The package has no types.
  const validator = createRequire(import.meta.url)('gltf-validator') as Validator
  const { issues } = await validator.validateBytes(glb, { format: 'glb', maxIssues: 0, writeTimestamp: false })
  const faults = issues.messages.filter(({ severity }) => severity <= 1).toSorted((a, b) => a.severity - b.severity)
  if (faults.length === 0) return
  const errors = faults.filter(({ severity }) => severity === 0).length
  const quotes = faults
    .filter(({ code }, i) => i === 0 || code !== faults[i - 1].code)
    .slice(0, QUOTED)
    .map(({ code, pointer, message }) => `${code}${pointer ? ` at ${pointer}` : ''}: ${message}`)
  throw new Error(
    `The Khronos validator finds ${count(errors, 'error')} and ${count(faults.length - errors, 'warning')}. ${quotes.join(' ')} Mend that in the source.`,
  )
}

/** Writes a tidy document as a GLB, and validates it. */
export async function writeValid(document: Document): Promise<Uint8Array> {
  const glb = await (await createIO()).setVertexLayout(VertexLayout.SEPARATE).writeBinary(document)
  await checkGlb(glb)
  return glb
}

/** Throws unless the Khronos validator gives 0 errors and 0 warnings: with meshopt, both without it and with it. */
export function validateActor(): Transform {
  return async (document) => {
    tidy(document)
    const { cloneDocument } = await import('@gltf-transform/functions')
    if (
      document
        .getRoot()
        .listExtensionsUsed()
        .some(({ extensionName }) => extensionName === 'EXT_meshopt_compression')
    ) {
      const plain = cloneDocument(document)
      plain.disposeExtension('EXT_meshopt_compression')
      await writeValid(plain)
    }
    await writeValid(document)
  }
}
