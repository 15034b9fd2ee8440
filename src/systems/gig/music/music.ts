import { clamp, lerp } from '../../base/math.js'
import { createStream } from '../../base/random.js'
import { Feature } from '../../stage/feature.js'
import type { Stage } from '../../stage/stage.js'
import { FIXED_STEP } from '../../world/clock.js'
import { ORDER } from '../../world/phases.js'
import type { Beat, Section } from '../beat.js'
import { check } from '../context.js'
import type { Platform } from '../platform.js'
import { Announcer } from './announcer.js'
import { Hearing } from './hearing.js'
import { isMedia, settingsOf, type MusicOptions, type MusicSettings } from './options.js'
import { silence } from './passages.js'
import { musicOf } from './register.js'
import { Setlist } from './setlist.js'
import { Track } from './track.js'

/** What the music needs of its gig. All but the seed is read afresh in each frame. */
export interface MusicHost {
  readonly seed: string
  readonly on: boolean
  readonly platform: Platform | null
  /** Names the gig in `beat` events and for `useBeat`. Default: the seed. */
  readonly id?: string | null
}

const USUAL_BPM = [104, 128] as const
const EASED = ['engaged', 'energy', 'cheer'] as const
/** The most that an eased value moves in a second. No song is as quick, so it only smooths a change of plan. */
const SLEW = 3.5
/** Seconds in which an eased value follows a pause or a seek. */
const FOLLOW = 0.15

/** A gig's beat, and its sound. It follows the audio while there is some that plays, and else the world's clock. */
export class Music extends Feature implements Beat {
  bpm = 0
  beats = 0
  playing = false
  song = 0
  section: Section = 'rest'
  sectionStart = 0
  engaged = 0
  energy = 0
  cheer = 0

  readonly #gig: MusicHost
  readonly #usualBpm: number
  readonly #moment = silence()
  readonly #hearing = new Hearing()
  readonly #announcer: Announcer
  #settings: MusicSettings
  #setlist!: Setlist
  #source: string | HTMLMediaElement | null = null
  #track: Track | null = null
  #following = false
  #on = true
  /** Whether a fixed step has run. Until then the gig may not know its hours. */
  #begun = false

  constructor(stage: Stage, gig: MusicHost, options: MusicOptions = {}) {
    super(stage, check.owner)
    const { world } = stage
    this.#settings = settingsOf(options)
    this.#gig = gig
    this.#usualBpm = createStream(gig.seed, 'tempo').int(...USUAL_BPM)
    this.#announcer = new Announcer(world.events)
    this.#begin()
    this.tick('simulate', ORDER.gig, () => this.#step())
    this.tick('update', ORDER.music, () => this.#update())
    this.tick('late', ORDER.effects, () => this.#listen())
    this.onDispose(musicOf(world).add(this))
    this.onDispose(world.whileCurrent(() => () => this.#track?.rest(this.#on)))
    this.onDispose(() => this.#track?.dispose())
    // It draws nothing, so it has no need of the scene or of a compilation.
    stage.features.add(this)
    world.invalidate()
  }

  get id(): string {
    return this.#gig.id ?? this.#gig.seed
  }

  set(options: MusicOptions): void {
    const { world } = this.stage
    this.#settings = settingsOf(options)
    this.#setlist.setTempo(this.#settings.bpm ?? this.#usualBpm, world.clock.time)
    this.#track?.set(this.#settings)
    world.invalidate()
  }

  /** Finds the set where the world's clock has it, with nothing to ease from. */
  #begin(): void {
    const { time } = this.stage.world.clock
    this.#setlist = new Setlist(this.#gig.seed, this.#settings.bpm ?? this.#usualBpm)
    this.#setlist.read(time, this.#moment)
    this.#on = this.#gig.on
    if (!this.#on) {
      this.#setlist.takeOver({ ...this.#moment, section: 'rest', energy: 0 }, time)
      this.#setlist.read(time, this.#moment)
    }
    Object.assign(this, this.#moment)
  }

  #step(): void {
    const { on } = this.#gig
    const time = this.stage.world.clock.tick * FIXED_STEP
    if (on !== this.#on) {
      if (!this.#begun) this.#begin()
      else if (on) this.#setlist.open(time)
      else this.#setlist.shut(time)
    }
    this.#on = on
    this.#begun = true
  }

  #update(): void {
    const { world } = this.stage
    const { time, delta, elapsed, running } = world.clock
    const moment = this.#moment
    if (!this.#begun && this.#gig.on !== this.#on) this.#begin()
    const track = this.#currentTrack()
    track?.update(this.#on)
    const following = this.#on && track !== null && track.media.started
    const leapt = following && (!this.#following || track.playhead.leapt)
    if (this.#following && !following) {
      this.#setlist.takeOver(this, time - delta)
      if (this.#on) this.#setlist.open(time)
    }
    this.#following = following
    if (following) track.read(moment)
    else this.#setlist.read(time, moment)

    // The user's element plays on while the world is paused, and the band with it.
    const seconds = following && (running || !track.media.owned) ? elapsed : delta
    let easing = false
    for (let i = 0; i < EASED.length; i++) {
      const now = this[EASED[i]]
      const goal = moment[EASED[i]]
      const near = Math.abs(goal - now) < 1e-3
      const next = following && !near ? lerp(goal, now, Math.exp(-seconds / FOLLOW)) : goal
      this[EASED[i]] = clamp(next, now - SLEW * seconds, now + SLEW * seconds)
      easing ||= this[EASED[i]] !== now
    }
    this.bpm = moment.bpm
    this.beats = moment.beats
    this.playing = moment.playing
    this.song = moment.song
    this.section = moment.section
    this.sectionStart = moment.sectionStart
    this.#announcer.update(this, leapt)
    const moving = following ? !track.media.element.paused : running && this.#on
    if (moving || easing || (running && this.cheer > 0)) world.invalidate()
  }

  /** Made in a frame, since a ref fills in its own time and a mount that StrictMode undoes should fetch nothing. */
  #currentTrack(): Track | null {
    const { audio } = this.#settings
    const source = audio === null || typeof audio === 'string' || isMedia(audio) ? audio : (audio.current ?? null)
    if (source === this.#source) return this.#track
    this.#source = source
    this.#track?.dispose()
    const playable = typeof source === 'string' ? typeof Audio !== 'undefined' : isMedia(source)
    this.#track = source && playable ? new Track(this.stage.world, source, this.#settings, this.#usualBpm) : null
    return this.#track
  }

  #listen(): void {
    if (!this.#track) return
    const { volume, spatial } = this.#settings
    this.#hearing.update(spatial ? this.#gig.platform : null, this.stage.camera, this.stage.view.position)
    this.#track.sound.update(this.#hearing, volume, spatial)
  }
}
