import { INPUT_DEVICES } from '../../stores/input.js'
import { Check } from '../base/check.js'
import { SOURCE, type Hub } from './hub.js'
import { Recorder } from './recorder.js'
import { FIELDS, readRecording, type Change, type Recording } from './recording.js'
import { setVector } from './view.js'

export interface InputRecorder {
  /** Ends the recording, and gives it as JSON text. */
  stop(): string
}

export interface InputReplay {
  /** How many fixed steps the recording has. */
  readonly steps: number
  /** Whether it has run out or been stopped. */
  readonly done: boolean
  /** Gives the devices back early. */
  stop(): void
}

interface Playback extends Recording {
  step: number
  /** The index of the next change. */
  cursor: number
  status: number[]
  samples: Map<string, number>
}

const check = new Check('input.sample')

/** Records fixed steps, and plays them back in place of the devices. */
export class Tape {
  readonly #recorders = new Set<Recorder>()
  /** How often each name has been sampled in this step. */
  readonly #sampled = new Map<string, number>()
  #playing: Playback | null = null

  constructor(private readonly hub: Hub) {}

  record(onStop: () => void): InputRecorder {
    const recorder = new Recorder()
    this.#recorders.add(recorder)
    return {
      stop: () => {
        this.#recorders.delete(recorder)
        onStop()
        return JSON.stringify(recorder)
      },
    }
  }

  replay(json: string | object): InputReplay {
    const { hub } = this
    const { frame } = hub.views
    const playback = { ...readRecording(json), step: 0, cursor: 0, status: FIELDS.status.idle, samples: new Map() }
    this.stop()
    this.#playing = playback
    hub.replaying = true
    hub.mute()
    hub.views.clear(true)
    for (const vector of [frame.moveStick, frame.stickLook, frame.mouse]) setVector(vector, 0, 0)
    hub.changed()
    const done = (): boolean => this.#playing !== playback
    return {
      steps: playback.steps,
      get done() {
        return done()
      },
      stop: () => void (done() || this.stop()),
    }
  }

  stop(): void {
    if (!this.#playing) return
    const { hub } = this
    this.#playing = null
    hub.replaying = false
    hub.mute()
    hub.release(SOURCE.replay)
    hub.changed()
  }

  stopIfOver(): void {
    if (this.#playing && this.#playing.step >= this.#playing.steps) this.stop()
  }

  beginStep(): void {
    const { hub } = this
    this.stopIfOver()
    const playing = this.#playing
    if (playing) {
      const step = playing.step++
      if (playing.changes[playing.cursor]?.at === step) this.#play(playing, playing.changes[playing.cursor++])
    }
    hub.views.beginStep()
    if (playing) {
      const { status } = hub.views.step
      status.device = INPUT_DEVICES[playing.status[0]]
      status.pointerLocked = playing.status[1] > 0
      status.gpActive = playing.status[2] > 0
      status.modal = playing.status[3] > 0
    }
    if (this.#sampled.size > 0) this.#sampled.clear()
    if (this.#recorders.size > 0) for (const recorder of this.#recorders) recorder.step(hub.views.step)
    if (playing) hub.publish()
  }

  sample(name: string, value: number): number {
    check.number(name, value)
    if (!this.#playing && this.#recorders.size === 0) return value
    const count = this.#sampled.get(name) ?? 0
    this.#sampled.set(name, count + 1)
    const key = count > 0 ? `${name}#${count}` : name
    // JSON has no −0.
    const result = this.#playing?.samples.get(key) ?? value + 0
    for (const recorder of this.#recorders) recorder.sample(key, result)
    return result
  }

  #play(playing: Playback, change: Change): void {
    const { hub } = this
    const { views } = hub
    const { travel = FIELDS.travel.idle, look = FIELDS.look.idle, zoom = FIELDS.zoom.idle } = change
    if (change.down) hub.release(SOURCE.replay, true)
    for (const control of change.down ?? []) hub.set(control, SOURCE.replay, true, true)
    for (const control of change.hit ?? []) views.edge('hit', control)
    for (const control of change.released ?? []) views.edge('released', control)
    if (change.move) setVector(views.frame.moveStick, change.move[0], change.move[1])
    if (change.stickLook) setVector(views.frame.stickLook, change.stickLook[0], change.stickLook[1])
    if (change.mouse) setVector(views.frame.mouse, change.mouse[0], change.mouse[1])
    views.travel(travel[0], travel[1], look[0], look[1], zoom[0], zoom[1])
    playing.status = change.status ?? playing.status
    for (const [name, value] of Object.entries(change.samples ?? {})) playing.samples.set(name, value)
  }
}
