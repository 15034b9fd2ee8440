import { show } from '../../base/errors.js'
import { cutShort, FileFault } from '../file.js'

export interface BvhChannel {
  kind: 'position' | 'rotation' | 'scale'
  axis: number
  /** Its place among a frame's values. */
  column: number
}

export interface BvhJoint {
  /** Null for an end site. */
  name: string | null
  /** An index among the joints, or -1. Parents come first. */
  parent: number
  offset: [number, number, number]
  channels: BvhChannel[]
}

export interface Bvh {
  joints: BvhJoint[]
  frames: number
  /** Seconds. */
  frameTime: number
  columns: number
  values: Float64Array
}

const MAX_DEPTH = 500
const BETWEEN_STATEMENTS = /([{}]|^HIERARCHY\b|\b(?=CHANNELS\s+\d))/i

function damaged(line: number, problem: string): FileFault {
  return new FileFault(`is damaged: line ${line + 1} of the BVH ${problem}. Mend it, or export it again.`)
}

function numberAt(word: string | undefined, line: number): number {
  const value = Number(word)
  if (word && Number.isFinite(value)) return value
  throw damaged(line, `has ${word ? show(word.slice(0, 40)) : 'nothing'} where a number is due`)
}

function channelOf(word: string, column: number, line: number): BvhChannel {
  const [, axis, kind] = /^([xyz])(position|rotation|scale)$/.exec(word.toLowerCase()) ?? []
  if (!kind) throw damaged(line, `has the unknown channel ${show(word.slice(0, 40))}`)
  return { kind: kind as BvhChannel['kind'], axis: 'xyz'.indexOf(axis), column }
}

function readJoints(lines: readonly string[], from: number, to: number): Pick<Bvh, 'joints' | 'columns'> {
  const joints: BvhJoint[] = []
  const open: number[] = []
  let columns = 0
  const read = (statement: string, line: number): void => {
    const [word, ...rest] = statement.split(/\s+/)
    const keyword = word.toUpperCase()
    const joint = joints[open.at(-1) ?? -1]
    if (keyword === 'ROOT' || keyword === 'JOINT' || keyword === 'END') {
      const name = keyword === 'END' ? null : rest.join(' ')
      joints.push({ name, parent: open.at(-1) ?? -1, offset: [0, 0, 0], channels: [] })
    } else if (keyword === '{' && joints.length > 0) {
      if (open.push(joints.length - 1) > MAX_DEPTH) throw damaged(line, `nests joints over ${MAX_DEPTH} deep`)
    } else if (keyword === '}' && joint) open.pop()
    else if (keyword === 'OFFSET' && joint)
      joint.offset = [numberAt(rest[0], line), numberAt(rest[1], line), numberAt(rest[2], line)]
    else if (keyword === 'CHANNELS' && joint) {
      if (numberAt(rest[0], line) !== rest.length - 1)
        throw damaged(line, `counts ${rest[0]} channels, and names ${rest.length - 1}`)
      joint.channels = rest.slice(1).map((name) => channelOf(name, columns++, line))
    } else if (keyword !== 'HIERARCHY')
      throw damaged(line, `has ${show(word.slice(0, 40))} where a joint's part is due`)
  }
  for (let line = from; line < to; line++)
    for (const statement of lines[line].split(BETWEEN_STATEMENTS)) if (statement.trim()) read(statement.trim(), line)
  if (open.length > 0) throw damaged(to, `begins the motion while ${show(joints[open.at(-1)!].name)} is not closed`)
  if (joints.length === 0) throw damaged(to, 'begins the motion before any joint')
  return { joints, columns }
}

function readValues(lines: readonly string[], from: number, frames: number, columns: number): Float64Array {
  const rows = lines.flatMap((text, line) => (line >= from && text ? [{ line, words: text.split(/\s+/) }] : []))
  const count = rows.reduce((sum, { words }) => sum + words.length, 0)
  // Some exporters wrap a frame over several lines, so lines count only where the total is off.
  const uneven = count === frames * columns ? -1 : rows.findIndex(({ words }) => words.length !== columns)
  const isWrapped = rows.length > frames
  if (uneven >= 0 && uneven < frames && (count > frames * columns || (uneven < rows.length - 1 && !isWrapped)))
    throw damaged(rows[uneven].line, `has ${rows[uneven].words.length} values for ${columns} channels`)
  if (count < frames * columns)
    throw cutShort(`it is a BVH of ${frames} frames, and only ${Math.floor(count / columns)} are there`)
  const values = new Float64Array(frames * columns)
  let at = 0
  for (const { line, words } of rows)
    for (const word of words) if (at < values.length) values[at++] = numberAt(word, line)
  return values
}

/** Reads a BVH's text. three's loader gives NaN keys for a cut file, and ends a name at its first space. */
export function readBvh(text: string): Bvh {
  const lines = text.split(/\r*\n|\r/).map((line) => line.trim().replace(/^(#|\/\/).*/, ''))
  const find = (pattern: RegExp, what: string): number => {
    const line = lines.findIndex((candidate) => pattern.test(candidate))
    if (line < 0) throw cutShort(`it is a BVH that ends before its ${what}`)
    return line
  }
  const [hierarchy, motion] = [find(/^HIERARCHY\b/i, 'joints'), find(/^MOTION$/i, 'motion')]
  const { joints, columns } = readJoints(lines, hierarchy, motion)
  const [countLine, timeLine] = [find(/^Frames\s*:/i, 'frames'), find(/^Frame\s*Time\s*:\s*\S/i, 'frames')]
  const [frames, frameTime] = [countLine, timeLine].map((line) => numberAt(lines[line].split(':')[1].trim(), line))
  if (!Number.isInteger(frames) || frames < 0) throw damaged(countLine, `counts ${frames} frames`)
  const values = readValues(lines, Math.max(countLine, timeLine) + 1, frames, columns)
  if (frameTime <= 0 && frames > 1) throw damaged(timeLine, `gives a frame time of ${frameTime}`)
  return { joints, frames: columns > 0 ? frames : 0, frameTime, columns, values }
}
