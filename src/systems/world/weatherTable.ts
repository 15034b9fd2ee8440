import type { WeatherKind } from '../../stores/weather.js'

/** The conditions that a state of weather sets, and that blend from one state to the next. */
export const BLENDED = ['overcast', 'gloom', 'rain', 'snow', 'fog', 'lightning', 'windStrength'] as const

export type Blended = (typeof BLENDED)[number]

/** Each state's conditions at intensity 0 and at 1. What is left out is 0. */
export const WEATHER_TABLE: Record<WeatherKind, Partial<Record<Blended, readonly [number, number]>>> = {
  clear: { windStrength: [0.45, 0.45] },
  overcast: { overcast: [0.65, 1], gloom: [0.05, 0.35], fog: [0.3, 1.2], windStrength: [0.45, 0.55] },
  rain: { overcast: [0.9, 1], gloom: [0.2, 0.5], rain: [0.15, 0.85], fog: [2, 8], windStrength: [0.4, 0.6] },
  storm: {
    overcast: [1, 1],
    gloom: [0.6, 0.9],
    rain: [0.7, 1],
    fog: [4, 9],
    lightning: [0.06, 0.25],
    windStrength: [0.8, 1],
  },
  snow: { overcast: [0.8, 0.95], gloom: [0.12, 0.28], snow: [0.15, 1], fog: [1.5, 10], windStrength: [0.2, 0.4] },
  fog: { overcast: [0.8, 1], gloom: [0, 0.15], fog: [20, 110], windStrength: [0.15, 0.1] },
}

/** What may follow each state when the weather changes by itself. A state named twice is twice as likely. */
export const FOLLOWERS: Record<WeatherKind, readonly WeatherKind[]> = {
  clear: ['overcast', 'overcast', 'overcast', 'fog'],
  overcast: ['clear', 'clear', 'clear', 'rain', 'rain', 'snow'],
  rain: ['clear', 'overcast', 'storm', 'storm', 'fog'],
  storm: ['rain', 'overcast'],
  snow: ['overcast', 'clear'],
  fog: ['clear', 'clear', 'overcast'],
}
