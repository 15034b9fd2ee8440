import type { Work } from '../../../base/work.js'
import type { Grid } from '../chart.js'
import type { Passage } from '../passages.js'
import { findOnsets, type Onsets } from './onsets.js'
import { findPassages } from './sections.js'
import { findGrid } from './tempo.js'

/** Hertz. Enough for cymbals, at half the memory of a file's own rate. */
const SAMPLE_RATE = 22_050
/** The most that is decoded: a browser holds all of a file's samples at once, about 20 MB a minute. */
const MOST_MINUTES = 15
const MOST_MEGABYTES = 200
/** Milliseconds of work between which the page has its turn. */
const SLICE = 4
/** Samples mixed between pauses. */
const MIX = 200_000

/** Does some work a little at a time. */
async function inSlices<T>(work: Work<T>, signal: AbortSignal): Promise<T> {
  for (;;) {
    signal.throwIfAborted()
    const until = performance.now() + SLICE
    do {
      const step = work.next()
      if (step.done) return step.value
    } while (performance.now() < until)
    await new Promise((resolve) => setTimeout(resolve))
  }
}

function* onsetsOfBuffer(buffer: AudioBuffer): Work<Onsets> {
  const mono = buffer.getChannelData(0)
  for (let channel = 1; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel)
    for (let from = 0; from < mono.length; from += MIX) {
      for (let i = from, to = Math.min(from + MIX, mono.length); i < to; i++) mono[i] += samples[i]
      yield
    }
  }
  return yield* findOnsets(mono, buffer.sampleRate)
}

/** Fetches and decodes the file that an element plays. What it throws ends a sentence about that file. */
export async function onsetsOfMedia(element: HTMLMediaElement, signal: AbortSignal): Promise<Onsets> {
  const { currentSrc, duration, crossOrigin } = element
  if (!(duration <= MOST_MINUTES * 60)) throw new Error(`it is a stream, or longer than ${MOST_MINUTES} minutes`)
  const credentials = crossOrigin === 'use-credentials' ? 'include' : 'same-origin'
  const response = await fetch(currentSrc, { signal, credentials }).catch((cause: unknown) => {
    throw new Error('it could not be fetched, which from another origin needs CORS', { cause })
  })
  if (!response.ok) throw new Error(`the server answered ${response.status}`)
  if (Number(response.headers.get('content-length')) > MOST_MEGABYTES * 1e6) {
    await response.body?.cancel()
    throw new Error(`it is larger than ${MOST_MEGABYTES} MB`)
  }
  const bytes = await response.arrayBuffer()
  const buffer = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes).catch((cause: unknown) => {
    throw new Error('it could not be decoded', { cause })
  })
  return inSlices(onsetsOfBuffer(buffer), signal)
}

/** A track's beat, with what is given in place of what would be found, and its sections. */
export async function chartOf(
  onsets: Onsets,
  { bpm, phase }: Partial<Grid>,
  signal: AbortSignal,
): Promise<{ grid: Grid; passages: Passage[] }> {
  const found = bpm !== undefined && phase !== undefined ? null : await inSlices(findGrid(onsets.onsets, bpm), signal)
  const tempo = bpm ?? found?.bpm
  if (tempo === undefined) throw new Error('it has no steady beat')
  const grid = { bpm: tempo, phase: phase ?? found?.phase ?? 0 }
  return { grid, passages: findPassages(onsets, grid) }
}
