import type { Finish } from '../../props/propBuilder.js'

/** What stage gear is made of. */
export const GEAR = {
  black: { color: '#302e35', roughness: 0.75 },
  cloth: { color: '#24212c', roughness: 1 },
  cone: { color: '#0d0d10', roughness: 0.55 },
  rim: { color: '#4b4a52', roughness: 0.5 },
  alloy: { color: '#b9bcc4', roughness: 0.4, metal: 0.7 },
  brass: { color: '#c9a65a', roughness: 0.35, metal: 0.8 },
  ivory: { color: '#e9dfc6', roughness: 0.5 },
  pilot: { color: '#ff4020', glow: 5 },
  bulb: { color: '#ffc880', glow: 3.5 },
  boards: { color: '#4a403b', roughness: 0.6 },
} as const satisfies Record<string, Finish>
