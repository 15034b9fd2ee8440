import { UNIT } from '../../base/check.js'
import type { ErrorHandler } from '../../base/errors.js'
import { check } from '../context.js'

export type AudioSource = string | URL | HTMLMediaElement | { readonly current: HTMLMediaElement | null }

export interface MusicOptions {
  /** Beats a minute, from 40 to 240. Default: detected in `audio`, or else seeded from 104 to 128. Live. */
  bpm?: number
  /** A URL, which the gig plays during its hours; or a media element or a ref to one, which you play. Default: silence. Live. */
  audio?: AudioSource | null
  /** Seconds into `audio` at which a bar starts. Default: detected. Live. */
  phase?: number
  /** From 0 to 1. Default 1. Live. */
  volume?: number
  /** Whether a URL starts again at its end. An element has its own `loop`. Default true. Live. */
  loop?: boolean
  /** Whether the sound comes from the stage. With false, an element of yours is never routed through Web Audio. Default true. Live. */
  spatial?: boolean
  /** Hears of audio that will not play, or whose tempo cannot be found. The show goes on. Default: `console.error`. Live. */
  onError?: ErrorHandler
}

export interface MusicSettings extends MusicOptions {
  audio: Exclude<AudioSource, URL> | null
  volume: number
  loop: boolean
  spatial: boolean
}

const BPM = { min: 40, max: 240 }

/** By its members, since an element from another frame is of another class. */
export const isMedia = (value: unknown): value is HTMLMediaElement =>
  typeof (value as HTMLMediaElement | null)?.play === 'function' && 'currentTime' in (value as object)

function checkAudio(audio: MusicOptions['audio']): MusicSettings['audio'] {
  if (audio === undefined || audio === null) return null
  if (audio instanceof URL) return audio.href
  if (typeof audio === 'string' ? audio !== '' : isMedia(audio)) return audio
  if (typeof audio === 'object' && 'current' in audio && (!audio.current || isMedia(audio.current))) return audio
  return check.refuse('audio', audio, 'Give a URL, an <audio> or <video> element, or a ref to one.')
}

export function settingsOf(options: MusicOptions): MusicSettings {
  const { bpm, audio, phase, volume = 1, loop = true, spatial = true, onError } = options
  return {
    bpm: bpm === undefined ? bpm : check.number('bpm', bpm, BPM),
    audio: checkAudio(audio),
    phase: phase === undefined ? phase : check.number('phase', phase),
    volume: check.number('volume', volume, UNIT),
    loop: check.flag('loop', loop),
    spatial: check.flag('spatial', spatial),
    onError: check.callback('onError', onError),
  }
}
