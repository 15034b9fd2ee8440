import { BacklotError, messageOf, report, show } from '../../base/errors.js'
import { LatestLoad } from '../../base/loading.js'
import type { WorldHandle } from '../../world/world.js'
import { check } from '../context.js'
import { beatsAt, beatsIn, lapOf, plainPassages, type Grid } from './chart.js'
import type { Onsets } from './detect/onsets.js'
import { Media } from './media.js'
import type { MusicSettings } from './options.js'
import { barStart, readPassages, type Moment, type Passage } from './passages.js'
import { Playhead } from './playhead.js'
import { Sound } from './sound.js'

/** Characters of a URL that an error quotes: a data URL has millions. */
const QUOTED = 200

/** One piece of audio, as a beat: its time, its tempo and its sections. */
export class Track {
  readonly media: Media
  readonly sound: Sound
  playhead = new Playhead()
  #grid!: Grid
  #passages!: Passage[]
  /** What was last charted. */
  #file = ''
  #onsets: Promise<Onsets> | null = null
  #decoding = new AbortController()
  #complained = false
  readonly #charting = new LatestLoad()

  /** @param usualBpm Stands in for a tempo that is neither given nor found. */
  constructor(
    private readonly world: WorldHandle,
    source: string | HTMLMediaElement,
    private settings: MusicSettings,
    private readonly usualBpm: number,
  ) {
    this.media = new Media(source, world.invalidate, (problem) =>
      this.#report(`will not play: ${problem}. The band plays on in silence. Check the URL and the format.`),
    )
    this.sound = new Sound(world, this.media)
    this.#chart()
  }

  set(settings: MusicSettings): void {
    const { bpm, phase } = this.settings
    this.settings = settings
    if (settings.bpm !== bpm || settings.phase !== phase) this.#chart()
  }

  update(on: boolean): void {
    const { media, world } = this
    const { element } = media
    media.update(on, world.clock.running, this.settings.loop)
    const file = element.readyState > 0 ? element.currentSrc : ''
    if (file !== this.#file) {
      this.#file = file
      this.#forget()
      this.playhead = new Playhead()
      this.#chart()
    }
    if (media.started) this.playhead.update(element, world.clock.elapsed)
  }

  /** Falls silent until the next `update`. */
  rest(on: boolean): void {
    this.media.update(on, false, this.settings.loop)
    this.sound.hush()
  }

  read(moment: Moment): void {
    const { time, laps, moving } = this.playhead
    const { duration, playbackRate, ended } = this.media.element
    const passages = this.#passages
    readPassages(passages, beatsAt(this.#grid, time), moment)
    if (ended && moment.playing) {
      const cut = beatsAt(this.#grid, duration)
      const { song, section, sectionStart, energy } = moment
      const last: Passage = { song, section, start: sectionStart, energy }
      readPassages([last, { song, section: 'rest', start: barStart(cut), energy: 0, cut }], moment.beats, moment)
    }
    const before = laps > 0 ? laps * lapOf(this.#grid, duration) : 0
    moment.beats = Math.max(moment.beats + before, 0)
    moment.sectionStart += before
    moment.song += laps * (passages[passages.length - 1].song + 1)
    moment.bpm = this.#grid.bpm * (playbackRate || 1)
    if (moving) return
    moment.playing = false
    moment.engaged = moment.energy = moment.cheer = 0
  }

  dispose(): void {
    this.#forget()
    this.sound.dispose()
    this.media.dispose()
  }

  #forget(): void {
    this.#charting.cancel()
    this.#decoding.abort()
    this.#decoding = new AbortController()
    this.#onsets = null
    this.#complained = false
  }

  /** Goes by what is given at once, and by what the file holds once that is known. */
  #chart(): void {
    const { bpm, phase } = this.settings
    const { element } = this.media
    this.#grid = { bpm: bpm ?? this.usualBpm, phase: phase ?? 0 }
    this.#passages = plainPassages(0, 0, beatsIn(this.#grid, element.duration))
    if (!this.#file || typeof OfflineAudioContext === 'undefined') return
    void this.#charting.start(
      async (signal) => {
        const { chartOf, onsetsOfMedia } = await import('./detect/study.js')
        signal.throwIfAborted()
        return chartOf(await (this.#onsets ??= onsetsOfMedia(element, this.#decoding.signal)), { bpm, phase }, signal)
      },
      ({ grid, passages }) => {
        this.#grid = grid
        this.#passages = passages
        this.world.invalidate()
      },
      (cause) => {
        if (bpm !== undefined || this.#complained) return
        this.#complained = true
        this.#report(`gave no tempo: ${messageOf(cause)}. Give bpm and phase.`, cause)
      },
    )
  }

  #report(problem: string, cause?: Error): void {
    const { currentSrc, src } = this.media.element
    const name = show((currentSrc || src).slice(0, QUOTED))
    report(this.settings.onError, new BacklotError(check.owner, `audio ${name} ${problem}`, { cause }))
  }
}
