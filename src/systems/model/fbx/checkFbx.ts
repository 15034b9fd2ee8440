import { cutShort, FileFault, type Bytes } from '../file.js'
import { textOf } from '../sniff.js'

const HEADER_BYTES = 27
/** three stops reading this far from the end, whatever is there. */
const FOOTER_BYTES = 192
const OLDEST = { binary: 6400, text: 7000 }
/** From this version on, offsets have 64 bits. */
const WIDE = 7500

function checkVersion(version: number, oldest: number): void {
  if (version < oldest)
    throw new FileFault(`is FBX ${version / 1000}, which is too old. Export it as FBX 2011 or newer.`)
}

/** Refuses a binary FBX whose top records do not all end inside it. Returns it with room for a footer. */
export function wholeBinaryFbx(bytes: Bytes): ArrayBuffer {
  if (bytes.length < HEADER_BYTES) throw cutShort(`it has only ${bytes.length} bytes of an FBX header`)
  const view = new DataView(bytes.buffer, bytes.byteOffset)
  const version = view.getUint32(HEADER_BYTES - 4, true)
  checkVersion(version, OLDEST.binary)
  const recordBytes = version >= WIDE ? 25 : 13
  for (let at = HEADER_BYTES; ;) {
    if (at + recordBytes > bytes.length)
      throw cutShort(
        `it is an FBX whose records run to byte ${at + recordBytes} at least, and only ${bytes.length} are there`,
      )
    const end = version >= WIDE ? Number(view.getBigUint64(at, true)) : view.getUint32(at, true)
    if (end === 0) {
      const whole = new Uint8Array(at + FOOTER_BYTES)
      whole.set(bytes.subarray(0, at))
      return whole.buffer
    }
    if (end <= at)
      throw new FileFault(`is damaged: the FBX record at byte ${at} ends before it begins. Export it again.`)
    at = end
  }
}

/** Refuses a text FBX that stops early. Returns it indented by tabs, which is how three finds its blocks. */
export function wholeTextFbx(bytes: Bytes): ArrayBuffer {
  let depth = 0
  const lines = textOf(bytes)
    .split(/[\r\n]+/)
    .map((raw) => {
      // three reads a number as NaN if a space comes before it in a property.
      const line = raw.trim().replace(/^P:.*/, (property) => property.replace(/(\d),\s+/g, '$1,'))
      if (line.startsWith('}')) depth--
      const indent = /^(\w+:|\})/.test(line) ? '\t'.repeat(Math.max(depth, 0)) : ''
      if (line.endsWith('{') && !line.startsWith(';')) depth++
      return indent + line + (line.endsWith(':') ? ' ' : '')
    })
  const text = lines.join('\n')
  if (depth > 0) throw cutShort('it is a text FBX that ends inside a block')
  if (!/^Connections:/m.test(text)) throw cutShort('it is a text FBX that ends before its Connections')
  checkVersion(Number(/FBXVersion: (\d+)/.exec(text)?.[1]), OLDEST.text)
  // three takes a file for binary if any of some early letters match that header's, and tildes match none.
  return new TextEncoder().encode(`;${'~'.repeat(256)}\n${text}`).buffer
}
