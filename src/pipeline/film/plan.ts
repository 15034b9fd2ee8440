import { extname } from 'node:path'
import type { Shoot } from '../../headless/film/messages.js'
import { Check, type NumberRange } from '../../systems/base/check.js'
import { messageOf } from '../../systems/base/errors.js'
import { QUALITY_PRESETS, type Quality } from '../../systems/renderer/quality.js'
import { readArgs, UsageError } from '../command.js'

export type Medium = 'frames' | 'mp4' | 'gif' | 'sheet'

/** What a command line asks for. */
export interface FilmPlan {
  scene: string
  output: string
  medium: Medium
  shoot: Shoot
  /** Pixels kept. */
  width: number
  height: number
  /** The numbers of the frames to draw, rising. */
  frames: number[]
  /** Whether `--from` was given. */
  partial: boolean
}

/** Pixels along a side that WebGPU promises. */
const MAX_SIDE = 8192
const DAY = 24 * 3600
/** Frames have six digits. */
const MAX_FRAMES = 1_000_000
/** A GIF counts hundredths of a second, and viewers slow a frame of less than two down to ten. */
const GIF_FPS = 50
const MAX_SHEET = 120
const SIZE = { film: '1280x720', sheet: '480x270' } as const
/** Endings that name a file which this does not write, as against a folder. */
const OTHER_MEDIA = /^\.(png|jpe?g|webp|avif|apng|webm|mov|mkv|avi|m4v)$/

const text = { type: 'string' } as const
const OPTIONS = {
  output: { type: 'string', short: 'o' },
  seed: text,
  seconds: text,
  from: text,
  fps: text,
  size: text,
  scale: text,
  quality: text,
  antialias: text,
  camera: text,
  target: text,
  fov: text,
  sheet: text,
} as const

type Values = { [name in keyof typeof OPTIONS]?: string }

const check = new Check('film')

/** What is not a number is passed on as it was written, to be refused so. */
const numeric = (written: string): unknown => (written.trim() && !isNaN(+written) ? +written : written)
const number = (name: string, written: string, range: NumberRange): number =>
  check.number(`--${name}`, numeric(written), range)

function point(name: string, written: string): [number, number, number] {
  const parts = written.split(',').map(numeric)
  if (parts.length !== 3 || !parts.every(Number.isFinite)) check.refuse(`--${name}`, written, 'Give x,y,z in metres.')
  return parts as [number, number, number]
}

function sizeOf(written: string, scale: number): [number, number] {
  const [, width, height] = /^([1-9]\d*)[x×]([1-9]\d*)$/i.exec(written)?.map(Number) ?? []
  if (!width) check.refuse('--size', written, `Give pixels, as in ${SIZE.film}.`)
  if (Math.max(width, height) * scale > MAX_SIDE)
    check.refuse('--size', written, `The most is ${MAX_SIDE} pixels a side, after --scale.`)
  return [width, height]
}

function mediumOf(output: string, sheet: boolean): Medium {
  const ending = /[/\\]$/.test(output) ? '' : extname(output).toLowerCase()
  if (sheet) return ending === '.png' ? 'sheet' : check.refuse('-o', output, 'With --sheet, name a .png file.')
  if (output === '' || OTHER_MEDIA.test(ending))
    check.refuse('-o', output, 'Name a folder, an .mp4 or a .gif, or with --sheet a .png.')
  return ending === '.mp4' ? 'mp4' : ending === '.gif' ? 'gif' : 'frames'
}

function framesOf({ from = '0', seconds = '10', sheet }: Values, fps: number): number[] {
  const first = Math.round(number('from', from, { min: 0, max: DAY }) * fps)
  const length = Math.max(Math.round(number('seconds', seconds, { above: 0, max: DAY }) * fps), 1)
  if (first + length > MAX_FRAMES) check.refuse('the last frame', first + length - 1, `Keep it below ${MAX_FRAMES}.`)
  if (sheet === undefined) return Array.from({ length }, (_, i) => first + i)
  const count = number('sheet', sheet, { min: 1, max: Math.min(length, MAX_SHEET), integer: true })
  return Array.from({ length: count }, (_, i) => first + Math.floor((i * length) / count))
}

function planOf(scene: string, values: Values): FilmPlan {
  const { seed = '1', quality = 'high', antialias, camera, target, fov } = values
  const sheet = values.sheet !== undefined
  const output = values.output ?? (sheet ? 'sheet.png' : 'out')
  const medium = mediumOf(output, sheet)
  const fps = number('fps', values.fps ?? '30', { min: 0.01, max: 240 })
  if (medium === 'gif' && fps > GIF_FPS) check.refuse('--fps', fps, `A GIF shows ${GIF_FPS} at most.`)
  const scale = number('scale', values.scale ?? '1', { min: 1, max: 4, integer: true })
  const [width, height] = sizeOf(values.size ?? (sheet ? SIZE.sheet : SIZE.film), scale)
  const shoot: Shoot = {
    seed,
    fps,
    width: width * scale,
    height: height * scale,
    quality: check.oneOf('--quality', quality, Object.keys(QUALITY_PRESETS) as Quality[]),
    antialias: antialias === undefined ? undefined : check.oneOf('--antialias', antialias, ['msaa', 'fxaa', 'none']),
    camera: {
      ...(camera !== undefined && { position: point('camera', camera) }),
      ...(target !== undefined && { target: point('target', target) }),
      ...(fov !== undefined && { fov: number('fov', fov, { above: 0, max: 179 }) }),
    },
  }
  return { scene, output, medium, shoot, width, height, frames: framesOf(values, fps), partial: 'from' in values }
}

export function readPlan(args: string[]): FilmPlan {
  const { values, files } = readArgs(args, ['scene file'], OPTIONS)
  try {
    return planOf(files[0], values)
  } catch (cause) {
    throw new UsageError(messageOf(cause).replace(/^film: |\.$/g, ''), { cause })
  }
}
