import { LOOKS, WEATHERS } from '../choices.js'

/** With `auto`, a setting may be `null`, and that is the name of who decides then. */
interface Common {
  label: string
  group: 'World' | 'Picture' | 'Town' | 'City'
  auto?: string
}
export type Range = Common & { min: number; max: number; step: number; rebuilds?: boolean; clock?: boolean }
export type Choice = Common & { options: readonly string[] }
export type Text = Common & { longest: number }
export type Field = Range | Choice | Text

// prettier-ignore
export const FIELDS = {
  seed: { label: 'Seed', group: 'World', longest: 64 },
  hour: { label: 'Hour', group: 'World', min: 0, max: 24, step: 0.25, clock: true, auto: 'film' },
  weather: { label: 'Weather', group: 'World', options: WEATHERS, auto: 'film' },
  threat: { label: 'Threat', group: 'World', min: 0, max: 1, step: 0.05, auto: 'film' },
  look: { label: 'Look', group: 'Picture', options: LOOKS },
  speed: { label: 'Flying speed', group: 'Picture', options: ['slow', 'norm', 'fast'] },
  quality: { label: 'Quality', group: 'Picture', options: ['minimal', 'low', 'medium', 'high', 'ultra'], auto: 'auto' },
  calm: { label: 'Calm', group: 'Picture', options: ['on', 'off'], auto: 'system' },
  crowd: { label: 'Crowd', group: 'Town', min: 0, max: 0.6, step: 0.02, rebuilds: true },
  grass: { label: 'Grass', group: 'Town', min: 0.1, max: 0.8, step: 0.05 },
  flowers: { label: 'Flowers', group: 'Town', min: 0, max: 1, step: 0.05 },
  audience: { label: 'Audience', group: 'Town', min: 0, max: 20, step: 1 },
  tempo: { label: 'Tempo', group: 'Town', min: 70, max: 170, step: 2 },
  towers: { label: 'Towers', group: 'City', min: 0.5, max: 1.5, step: 0.1, rebuilds: true },
  traffic: { label: 'Traffic', group: 'City', min: 0, max: 1, step: 0.05 },
  haze: { label: 'Haze', group: 'City', min: 0, max: 3, step: 0.1 },
} as const satisfies Record<string, Field>

export type Name = keyof typeof FIELDS

type ValueOf<F> =
  | (F extends { options: readonly (infer Option)[] } ? Option : F extends { min: number } ? number : string)
  | (F extends { auto: string } ? null : never)

/** `bindings` is the player's, as `actions.bindings.save()` gives them. */
export type Settings = { [N in Name]: ValueOf<(typeof FIELDS)[N]> } & { bindings: string | null }

export const DEFAULTS: Settings = {
  seed: '7',
  hour: null,
  weather: null,
  threat: null,
  look: 'film',
  speed: 'norm',
  quality: null,
  calm: null,
  crowd: 0.26,
  grass: 0.45,
  flowers: 0.3,
  audience: 8,
  tempo: 120,
  towers: 1,
  traffic: 0.7,
  haze: 1,
  bindings: null,
}
