import type { Bytes } from '../../systems/model/file.js'
import { damaged, LIMITS, tooLarge } from './limits.js'

const HEADER_BYTES = 27
/** From this version on, a record's three counts have 64 bits. */
const WIDE = 7500
/** Bytes after the letter of a property that is one value. */
const SINGLE: Record<string, number> = { C: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 }
/** Bytes that three's parser takes for each number of an array. */
const NUMBER = 8
/** The most that deflate can shrink anything by. */
const DEFLATE = 1100

/** Refuses a binary FBX whose arrays unpack to more than the limit. One that is cut short is left to the parser. */
export function checkFbxArrays(bytes: Bytes): void {
  if (bytes.length < HEADER_BYTES) return
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const word = (at: number): number => (at + 4 <= bytes.length ? view.getUint32(at, true) : 0)
  const field = word(HEADER_BYTES - 4) >= WIDE ? 8 : 4
  let [unpacked, last] = [0, 0]
  // Nested records follow their parent's properties, so one pass meets them all.
  for (let at = HEADER_BYTES; at + 3 * field < bytes.length;) {
    const [end, properties] = [word(at), word(at + field)]
    if (end > bytes.length || (end === 0 && at >= last)) return
    last = Math.max(last, end)
    at += 3 * field + 1 + bytes[at + 3 * field]
    for (let i = 0; i < properties && at < end; i++) {
      const letter = String.fromCharCode(bytes[at++])
      if (!/[a-z]/.test(letter)) {
        at += SINGLE[letter] ?? 4 + word(at)
        continue
      }
      const [numbers, packed] = [word(at), word(at + 8)]
      if ((unpacked += numbers * NUMBER) > LIMITS.bytes)
        throw tooLarge(`it unpacks to ${Math.ceil(unpacked / 2 ** 20)} MB or more`, `${LIMITS.bytes / 2 ** 20} MB`)
      if (numbers > packed * DEFLATE) throw damaged(`the array at byte ${at} counts more numbers than it can hold`)
      at += 12 + packed
    }
  }
}
