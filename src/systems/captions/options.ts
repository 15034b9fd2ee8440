import type { EventKind } from '../../stores/events.js'
import { Check } from '../base/check.js'
import { LINES, SPEAKERS } from './defaults.js'

export interface CaptionSpeaker {
  /** What is shown. Default: the speaker's key. */
  name?: string
  /** A CSS colour for the name. */
  color?: string
}

/** Something to say on an event. In `text` and `speaker`, `{field}` stands for that field of the event. */
export interface CaptionLine {
  text: string
  /** A key of `speakers`, or else a name to show as it is. Default: nobody. */
  speaker?: string
  /** It is said only of an event that has these fields. */
  when?: Readonly<Record<string, string | number | boolean>>
  /** With true it is left out unless the radio has been quiet for a while. Default false: it waits its turn. */
  chatter?: boolean
  /** What is said next. */
  reply?: Pick<CaptionLine, 'text' | 'speaker' | 'reply'>
}

/** Every option is live. */
export interface CaptionsOptions {
  /** Added to the built-in speakers, or in their place, by key. */
  speakers?: Readonly<Record<string, CaptionSpeaker>>
  /** The lines to choose from for a kind of event, in place of the built-in ones. With `null` nothing is said of it. */
  lines?: { readonly [Kind in EventKind]?: readonly (CaptionLine | string)[] | null }
  /** Letters typed in a second. Default 45. */
  pace?: number
  /** Given to the element that lies over the canvas. */
  className?: string
}

export interface CaptionSettings {
  speakers: ReadonlyMap<string, CaptionSpeaker>
  lines: ReadonlyMap<string, readonly CaptionLine[]>
  pace: number
  className: string
}

export const check = /* @__PURE__ */ new Check('<Captions>')

const MOST_LINES = 1000
/** Replies to replies. */
const LONGEST_EXCHANGE = 8

export function checkWords(path: string, { text, speaker }: Pick<CaptionLine, 'text' | 'speaker'>): void {
  if (typeof text !== 'string' || !text.trim()) check.refuse(`${path}.text`, text, 'Give some words.')
  if (speaker !== undefined) check.name(`${path}.speaker`, speaker)
}

function checkLine(path: string, given: unknown): CaptionLine {
  const line = (typeof given === 'string' ? { text: given } : given) as CaptionLine
  check.fields(path, line, ['text', 'speaker', 'when', 'chatter', 'reply'])
  checkWords(path, line)
  check.fields(`${path}.when`, line.when ?? {})
  check.flag(`${path}.chatter`, line.chatter ?? false)
  for (let { reply } = line, depth = 1; reply !== undefined; reply = reply.reply, depth++) {
    const name = path + '.reply'.repeat(depth)
    if (depth > LONGEST_EXCHANGE)
      check.refuse(`${path}'s number of replies`, depth, `The limit is ${LONGEST_EXCHANGE}.`)
    check.fields(name, reply, ['text', 'speaker', 'reply'])
    checkWords(name, reply)
  }
  return line
}

export function resolveCaptions({
  speakers = {},
  lines = {},
  pace = 45,
  className = '',
}: CaptionsOptions): CaptionSettings {
  const cast = new Map(Object.entries(SPEAKERS))
  for (const [key, speaker] of Object.entries(check.fields('speakers', speakers))) {
    const { name, color } = check.fields(`speakers.${key}`, speaker, ['name', 'color'])
    if (name !== undefined) check.name(`speakers.${key}.name`, name)
    if (color !== undefined && typeof color !== 'string')
      check.refuse(`speakers.${key}.color`, color, 'Give a CSS colour.')
    cast.set(key, { ...cast.get(key), ...speakers[key] })
  }
  const script = new Map(Object.entries(LINES))
  for (const [kind, list] of Object.entries(check.fields('lines', lines))) {
    if (list === undefined) continue
    const own = check.list(`lines.${kind}`, list ?? [], MOST_LINES)
    script.set(
      kind,
      own.map((line, i) => checkLine(`lines.${kind}[${i}]`, line)),
    )
  }
  if (typeof className !== 'string') check.refuse('className', className, 'Give a string.')
  return { speakers: cast, lines: script, pace: check.number('pace', pace, { min: 1 }), className }
}
