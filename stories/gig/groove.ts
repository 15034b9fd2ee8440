import { createWorld, type Seed } from 'backlot'

const SAMPLE_RATE = 32_000
const BARS = 32
/** Bars in a verse, and in a chorus. */
const SECTION = 8
/** Semitones over the key of each bar's root, for some turns of four chords; and whether that chord is minor. */
const TURNS = [
  [0, -4, 3, -2],
  [0, 5, -4, -5],
  [0, 3, -2, 5],
] as const
const isMinor = (root: number): boolean => root === 0 || root === 5 || root === -5
const PENTATONIC = [0, 3, 5, 7, 10, 12] as const

export interface Groove {
  url: string
  bpm: number
  dispose(): void
}

const hertz = (note: number): number => 440 * 2 ** ((note - 69) / 12)

function waveFile(samples: Float32Array): Blob {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0)
  const body = Int16Array.from(samples, (sample) => (sample / peak) * 29_000)
  const words = (...values: number[]): Uint32Array<ArrayBuffer> => Uint32Array.from(values)
  // One channel of 16-bit samples.
  const format = words(16, 0x10001, SAMPLE_RATE, SAMPLE_RATE * 2, 0x100002)
  const parts = ['RIFF', words(36 + body.byteLength), 'WAVEfmt ', format, 'data', words(body.byteLength), body]
  return new Blob(parts, { type: 'audio/wav' })
}

/** Synthesises about a minute of drums, bass, guitar and a tune, which loops. */
export async function makeGroove(seed: Seed): Promise<Groove> {
  const random = createWorld({ seed }).random('groove')
  const bpm = random.int(106, 126)
  const beat = 60 / bpm
  const [key, turn] = [random.int(38, 45), random.pick(TURNS)]
  const riff = Array.from({ length: 8 }, (_, i) => (i === 0 ? 0 : random.pick([0, 0, 0, 7, 12, null])))
  const tune = Array.from({ length: 32 }, () => (random.next() < 0.55 ? random.pick(PENTATONIC) : null))
  const hiss = Float32Array.from({ length: SAMPLE_RATE }, () => random.range(-1, 1))

  // A context works on all its nodes until it ends, so each bar has its own, with room for its tails.
  const renderBar = async (bar: number): Promise<Float32Array> => {
    const context = new OfflineAudioContext(1, Math.ceil(6 * beat * SAMPLE_RATE), SAMPLE_RATE)
    const noise = context.createBuffer(1, SAMPLE_RATE, SAMPLE_RATE)
    noise.copyToChannel(hiss, 0)
    const play = (
      source: AudioScheduledSourceNode,
      filter: BiquadFilterOptions,
      at: number,
      gain: number,
      decay: number,
    ): void => {
      const level = new GainNode(context, { gain: 0 })
      level.gain.setValueAtTime(0, at * beat).linearRampToValueAtTime(gain, at * beat + 0.003)
      level.gain.exponentialRampToValueAtTime(gain / 300, at * beat + decay)
      source.connect(new BiquadFilterNode(context, filter)).connect(level).connect(context.destination)
      source.start(at * beat)
      source.stop(at * beat + decay)
    }
    const tone = (
      type: OscillatorType,
      note: number,
      cutoff: number,
      at: number,
      gain: number,
      decay: number,
    ): OscillatorNode => {
      const source = new OscillatorNode(context, { type, frequency: hertz(note) })
      play(source, { frequency: cutoff }, at, gain, decay)
      return source
    }
    const rattle = (frequency: number, at: number, gain: number, decay: number): void =>
      play(new AudioBufferSourceNode(context, { buffer: noise }), { type: 'highpass', frequency }, at, gain, decay)

    const chorus = Math.floor(bar / SECTION) % 2 === 1
    const root = turn[bar % 4]
    if (chorus && bar % 4 === 0) rattle(4000, 0, 0.3, 0.95)
    for (let eighth = 0; eighth < 8; eighth++) {
      const at = eighth / 2
      const [bass, melody] = [riff[eighth], tune[(bar % 4) * 8 + eighth]]
      rattle(7500, at, eighth % 2 ? 0.09 : 0.15, 0.09)
      if (eighth % 4 === 0) tone('sine', 50, 400, at, 1, 0.4).frequency.setTargetAtTime(48, at * beat, 0.025)
      if (eighth % 4 === 2) {
        rattle(1300, at, 0.45, 0.25)
        tone('triangle', 55, 900, at, 0.35, 0.15)
      }
      if (bass !== null) tone('sawtooth', key + root + bass, 420, at, 0.4, beat * 1.2)
      if (chorus || eighth % 4 === 3)
        for (const step of [12, 19, isMinor(root) ? 27 : 28])
          tone('sawtooth', key + root + step, chorus ? 2400 : 1400, at, chorus ? 0.11 : 0.07, beat * 1.4)
      if (chorus && melody !== null) tone('square', key + 36 + melody, 2600, at, 0.1, beat * 2)
    }
    return (await context.startRendering()).getChannelData(0)
  }

  const samples = new Float32Array(Math.round(BARS * 4 * beat * SAMPLE_RATE))
  for (let bar = 0; bar < BARS; bar++) {
    const start = Math.round(bar * 4 * beat * SAMPLE_RATE)
    ;(await renderBar(bar)).forEach((sample, i) => (samples[(start + i) % samples.length] += sample))
  }
  const url = URL.createObjectURL(waveFile(samples))
  return { url, bpm, dispose: () => URL.revokeObjectURL(url) }
}
