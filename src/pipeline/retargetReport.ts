import type { Retargeted } from '../systems/retarget/retarget.js'
import { count, table } from './terminal.js'

export interface ClipOutcome {
  name: string
  /** Null for a clip that moves nothing in its own file. */
  made: Retargeted | null
  channels: readonly unknown[]
  /** Tracks that glTF has no place for. */
  unwritten: readonly string[]
}

const WIDTH = 100

/** A heading and its names, each once, in wrapped lines. */
function section(heading: string, names: readonly string[]): string[] {
  const unique = [...new Set(names)]
  if (unique.length === 0) return [`${heading}: none`]
  const lines = [' ']
  for (const [i, name] of unique.entries()) {
    if (i > 0 && lines.at(-1)!.length + name.length + 2 > WIDTH) lines.push(' ')
    lines[lines.length - 1] += ` ${name}${i < unique.length - 1 ? ',' : ''}`
  }
  return [`${heading} (${unique.length}):`, ...lines]
}

function rowOf({ name, made, channels, unwritten }: ClipOutcome): string[] {
  if (!made || channels.length === 0) return [name, '', '', 'left out: it moves nothing']
  const dropped = made.report.dropped.length + unwritten.length
  const notes = [
    made.report.leadingTPose && 'the source starts with a T-pose frame',
    dropped > 0 && `${count(dropped, 'track')} dropped`,
  ]
  return [name, `${made.clip.duration.toFixed(2)} s`, `${made.speed.toFixed(2)} m/s`, notes.filter(Boolean).join(', ')]
}

/** A row for each clip, and then what did not carry over in any of them. */
export function reportLines(outcomes: readonly ClipOutcome[]): string[] {
  const reports = outcomes.flatMap(({ made }) => made?.report ?? [])
  const dropped = [
    ...reports.flatMap((report) => report.dropped).map(({ track, reason }) => `${track} (${reason})`),
    ...outcomes.flatMap(({ unwritten }) => unwritten).map((track) => `${track} (not in glTF)`),
  ]
  return [
    ...table(outcomes.map(rowOf)),
    '',
    ...section(
      'Unmapped source bones',
      reports.flatMap((report) => report.unmappedSource),
    ),
    ...section(
      'Unmapped target bones',
      reports.flatMap((report) => report.unmappedTarget),
    ),
    ...section('Dropped tracks', dropped),
  ]
}
