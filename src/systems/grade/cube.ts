import { BacklotError } from '../base/errors.js'
import { clamp, lerp } from '../base/math.js'

type Rgb = [number, number, number]

/** A colour lookup table. */
export interface CubeLut {
  readonly title: string
  /** Entries along each side. */
  readonly size: number
  /** The inputs that the first and the last entry stand for. */
  readonly domainMin: Readonly<Rgb>
  readonly domainMax: Readonly<Rgb>
  /** RGB for each entry, with red running fastest. */
  readonly data: Float32Array
}

type Table = Omit<CubeLut, 'title'>

const MAX_SIZE = { LUT_1D_SIZE: 65536, LUT_3D_SIZE: 256 } as const
/** A 1D table, alone or as a shaper, is baked into a 3D one of this size. */
const BAKED_SIZE = 65
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i

function position({ size, domainMin, domainMax }: Table, color: Rgb, channel: number): number {
  return clamp((color[channel] - domainMin[channel]) / (domainMax[channel] - domainMin[channel]), 0, 1) * (size - 1)
}

function through1D(table: Table, color: Rgb): Rgb {
  return color.map((_, channel) => {
    const at = position(table, color, channel)
    const first = Math.min(Math.floor(at), table.size - 2)
    return lerp(table.data[first * 3 + channel], table.data[first * 3 + 3 + channel], at - first)
  }) as Rgb
}

function through3D(table: Table, color: Rgb): Rgb {
  const result: Rgb = [0, 0, 0]
  for (let corner = 0; corner < 8; corner++) {
    let [index, weight] = [0, 1]
    for (let axis = 0; axis < 3; axis++) {
      const at = position(table, color, axis)
      const [first, upper] = [Math.min(Math.floor(at), table.size - 2), (corner >> axis) & 1]
      index += (first + upper) * table.size ** axis
      weight *= upper ? at - first : 1 - (at - first)
    }
    for (let channel = 0; channel < 3; channel++) result[channel] += table.data[index * 3 + channel] * weight
  }
  return result
}

function bake(curves: Table, cube: Table | null): Table {
  const data = new Float32Array(BAKED_SIZE ** 3 * 3)
  for (let i = 0; i < BAKED_SIZE ** 3; i++) {
    const input = [0, 1, 2].map((axis) =>
      lerp(
        curves.domainMin[axis],
        curves.domainMax[axis],
        (Math.floor(i / BAKED_SIZE ** axis) % BAKED_SIZE) / (BAKED_SIZE - 1),
      ),
    )
    const shaped = through1D(curves, input as Rgb)
    data.set(cube ? through3D(cube, shaped) : shaped, i * 3)
  }
  return { ...curves, size: BAKED_SIZE, data }
}

/** Reads a `.cube` file: a 3D table, a 1D one, or a 1D shaper before a 3D table. A fault is refused with its line. */
export function parseCube(text: string, name = 'the .cube file'): CubeLut {
  const header = new Map<string, { line: number; values: number[] }>()
  const rows: number[] = []
  let [title, line, lastLine] = ['', 0, 1]
  const refuse = (problem: string, at = line): never => {
    throw new BacklotError(`${name}, line ${at}`, problem)
  }
  const numbers = (words: string[], count: number, what: string): number[] => {
    const valid =
      words.length === count && words.every((word) => NUMBER.test(word) && Number.isFinite(Math.fround(Number(word))))
    return valid
      ? words.map(Number)
      : refuse(
          `${what} needs ${count === 1 ? 'one number' : `${count} numbers`}, and has ${JSON.stringify(words.join(' ').slice(0, 60))}.`,
        )
  }
  const sizeOf = (keyword: keyof typeof MAX_SIZE): number => header.get(keyword)?.values[0] ?? 0
  const expected = (): number => sizeOf('LUT_1D_SIZE') + sizeOf('LUT_3D_SIZE') ** 3

  for (const raw of text.split(/\r\n|\r|\n/)) {
    line++
    // trim takes a byte order mark too.
    const trimmed = raw.trim()
    if (/^TITLE\b/i.test(trimmed)) {
      title = /"(.*)"/.exec(trimmed)?.[1] ?? trimmed.slice(5).trim()
      continue
    }
    const words = trimmed.replace(/#.*/s, '').trim().split(/\s+/)
    if (!words[0]) continue
    lastLine = line
    const keyword = words[0].toUpperCase()
    if (!/^(LUT|DOMAIN)_/.test(keyword)) {
      if (expected() === 0)
        refuse(`expected LUT_3D_SIZE, and found ${JSON.stringify(trimmed.slice(0, 60))}. Is it a .cube file?`)
      if (rows.length === expected() * 3)
        refuse(`the table should have ended, after the ${expected()} rows that its size calls for.`)
      rows.push(...numbers(words, 3, 'a row'))
    } else if (rows.length > 0) refuse(`${keyword} must come before the table's rows.`)
    else if (header.has(keyword)) refuse(`${keyword} was already given on line ${header.get(keyword)!.line}.`)
    else if (keyword === 'LUT_1D_SIZE' || keyword === 'LUT_3D_SIZE') {
      const [size] = numbers(words.slice(1), 1, keyword)
      if (!Number.isInteger(size) || size < 2 || size > MAX_SIZE[keyword])
        refuse(`${keyword} is ${size}. It must be a whole number from 2 to ${MAX_SIZE[keyword]}.`)
      header.set(keyword, { line, values: [size] })
    } else if (/^DOMAIN_(MIN|MAX)$/.test(keyword))
      header.set(keyword, { line, values: numbers(words.slice(1), 3, keyword) })
    else if (/^LUT_[13]D_INPUT_RANGE$/.test(keyword))
      header.set(keyword, { line, values: numbers(words.slice(1), 2, keyword) })
    // The video-range flags that some tools write say how a clip was stored, which a render never is.
    else if (!/^LUT_(IN|OUT)_VIDEO_RANGE$/.test(keyword))
      refuse(`${JSON.stringify(words[0].slice(0, 60))} is not a keyword of the format.`)
  }
  if (expected() === 0) refuse('there is no LUT_3D_SIZE or LUT_1D_SIZE. Is it a .cube file?', lastLine)
  if (rows.length < expected() * 3)
    refuse(`the table ends after ${rows.length / 3} rows, and its size calls for ${expected()}.`, lastLine)

  const tableOf = (kind: '1D' | '3D', start: number, end?: number): Table | null => {
    const size = sizeOf(`LUT_${kind}_SIZE`)
    const range = header.get(`LUT_${kind}_INPUT_RANGE`)
    const [domainMin, domainMax] = ['DOMAIN_MIN', 'DOMAIN_MAX'].map(
      (keyword, side) => (range ? null : header.get(keyword)?.values) ?? Array(3).fill(range?.values[side] ?? side),
    ) as Rgb[]
    if (domainMin.some((min, channel) => min >= domainMax[channel])) {
      refuse(
        "the domain's minimum must be below its maximum.",
        (range ?? header.get('DOMAIN_MAX') ?? header.get('DOMAIN_MIN'))!.line,
      )
    }
    return size ? { size, domainMin, domainMax, data: Float32Array.from(rows.slice(start, end)) } : null
  }
  const split = sizeOf('LUT_1D_SIZE') * 3
  const [curves, cube] = [tableOf('1D', 0, split), tableOf('3D', split)]
  return { title, ...(curves ? bake(curves, cube) : cube!) }
}
