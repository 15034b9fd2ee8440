import { FURTHEST } from '../common/fields.js'
import { shown } from '../common/names.js'
import { LIMITS, type ByteRange } from './format.js'

/** Reads a sidecar's byte ranges, each only after it is known to fit. `field` is its path in the JSON. */
export class SidecarBinary {
  readonly #view: DataView
  #read = 0

  constructor(
    bytes: Uint8Array,
    private readonly jsonPath: string,
    private readonly binaryPath: string,
  ) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  fault(field: string, problem: string): Error {
    return new Error(`${shown(this.jsonPath)}: ${field} ${problem}`)
  }

  checkInside(field: string, { offset, length }: ByteRange): void {
    const size = this.#view.byteLength
    if (offset + length <= size) return
    const problem = `is bytes ${offset} to ${offset + length}, but ${shown(this.binaryPath)} has ${size}.`
    throw this.fault(field, `${problem} It is cut short or from another export: write both files again.`)
  }

  /** `counts` are the numbers of items that will do, and `size` the bytes in one. */
  checkLength(field: string, { length }: ByteRange, size: number, counts: readonly number[], items: string): void {
    if (counts.some((count) => count * size === length)) return
    const lengths = [...new Set(counts)].map((count) => count * size).join(' or ')
    throw this.fault(field, `is ${length} bytes long. Give ${lengths}: ${size} for ${items}.`)
  }

  floats(field: string, range: ByteRange): Float32Array {
    const values = new Float32Array(this.#count(field, range, 4))
    for (let i = 0; i < values.length; i++) {
      values[i] = this.#view.getFloat32(range.offset + i * 4, true)
      if (Math.abs(values[i]) <= FURTHEST) continue
      const problem = `holds ${values[i]} at byte ${range.offset + i * 4} of ${shown(this.binaryPath)}.`
      throw this.fault(field, `${problem} Write little-endian 32-bit floats within ±${FURTHEST.toExponential()}.`)
    }
    return values
  }

  shorts(field: string, range: ByteRange): Uint16Array {
    return new Uint16Array(this.#count(field, range, 2)).map((_, i) => this.#view.getUint16(range.offset + i * 2, true))
  }

  longs(field: string, range: ByteRange): Uint32Array {
    return new Uint32Array(this.#count(field, range, 4)).map((_, i) => this.#view.getUint32(range.offset + i * 4, true))
  }

  #count(field: string, { length }: ByteRange, size: number): number {
    this.#read += length
    if (this.#read <= LIMITS.rangeBytes) return length / size
    throw this.fault(field, `takes its ranges past the limit of ${LIMITS.rangeBytes / 2 ** 20} MB. Export fewer clips.`)
  }
}
