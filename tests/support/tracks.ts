import { createStream } from '../../src/systems/base/random.js'

export const RATE = 22_050

/** What is struck on each eighth of a bar. */
const STYLES = {
  rock: { kick: [0, 4], snare: [2, 6], hat: [0, 1, 2, 3, 4, 5, 6, 7] },
  dance: { kick: [0, 2, 4, 6], snare: [2, 6], hat: [1, 3, 5, 7] },
  syncopated: { kick: [0, 3, 5], snare: [2, 6], hat: [0, 1, 2, 3, 4, 5, 6, 7] },
  halfTime: { kick: [0, 3], snare: [4], hat: [0, 1, 2, 3, 4, 5, 6, 7] },
  breakbeat: { kick: [0, 1, 5], snare: [2, 6, 7], hat: [0, 2, 4, 6] },
  house: { kick: [0, 2, 4, 6], hat: [1, 3, 5, 7] },
  click: { kick: [], snare: [], hat: [], click: [0, 2, 4, 6] },
}

/**
 * A drummer who is up to 8 ms out, over a bass line and some hiss. `loudness(bar)` scales each bar, `swing` is the
 * share of a beat at which its second eighth falls, and `pad` is the level of a held chord that changes with each bar.
 */
export function track(options) {
  const { bpm, seconds = 16, phase = 0, style = 'rock', loudness = () => 1, seed = 1, swing = 0.5, pad = 0 } = options
  const random = createStream(seed, `track ${bpm} ${style}`)
  const pcm = Float32Array.from({ length: seconds * RATE }, () => random.range(-0.002, 0.002))
  const noise = () => random.range(-1, 1)
  const sine = (hertz, t) => Math.sin(2 * Math.PI * hertz * t)
  let last = 0
  const sounds = {
    kick: [0.25, (t) => 0.7 * Math.exp(-t * 18) * sine(50, t + 0.04 * (1 - Math.exp(-t * 40)))],
    snare: [0.2, (t) => Math.exp(-t * 24) * (0.35 * noise() + 0.2 * sine(190, t))],
    hat: [0.06, (t) => 0.06 * Math.exp(-t * 70) * (-last + (last = noise()))],
    click: [0.03, (t) => 0.6 * Math.exp(-t * 150) * sine(1000, t)],
  }
  const add = (start, gain, [length, at]) => {
    const first = Math.max(Math.round(start * RATE), 0)
    for (let i = 0; i < length * RATE && first + i < pcm.length; i++) pcm[first + i] += gain * at(i / RATE)
  }
  const timeOf = (eighth) => phase + (((eighth >> 1) + (eighth % 2) * swing) * 60) / bpm
  for (let eighth = 0, time = phase; time < seconds; time = timeOf(++eighth)) {
    const gain = loudness(Math.floor(eighth / 8))
    for (const [name, steps] of Object.entries(STYLES[style]))
      if (steps.includes(eighth % 8)) add(time + random.range(-0.008, 0.008), gain * random.range(0.8, 1), sounds[name])
    const note = 55 * 2 ** (random.pick([0, 3, 5, 7]) / 12)
    if (pad && eighth % 8 === 0)
      for (const ratio of [4, 4.03, 5, 6, 6.04, 8, 12])
        add(time, pad, [240 / bpm, (t) => Math.min(t * 4, 1, (240 / bpm - t) * 20) * sine(note * ratio, t)])
    if (style !== 'click' && random.next() < 0.6)
      add(time, gain, [0.3, (t) => 0.15 * Math.min(t * 100, 1) * Math.exp(-t * 10) * sine(note, t)])
  }
  return pcm
}
