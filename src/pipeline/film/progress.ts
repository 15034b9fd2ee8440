import type { Terminal } from '../terminal.js'

/** Characters. */
const BAR = 24
/** Milliseconds between two drawings of the bar. */
const REDRAW = 100
/** How many lines a task takes in a log. */
const LINES = 10

function clock(seconds: number): string {
  const whole = Math.round(seconds)
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`
}

/** Shows how far a task has come: as a bar on a terminal, and elsewhere as a few plain lines. */
export class Progress {
  readonly #start = performance.now()
  #shownAt = -Infinity
  #line = 0

  constructor(
    private readonly terminal: Terminal,
    private readonly task: string,
    private readonly total: number,
  ) {}

  show(done: number): void {
    const { terminal, task, total } = this
    const now = performance.now()
    const share = done / total
    const left = done > 0 && done < total ? `, ${clock(((now - this.#start) / 1000) * (1 / share - 1))} left` : ''
    const count = `${done}/${total} ${String(Math.floor(share * 100)).padStart(3)}%${left}`
    if (terminal.columns > 0) {
      if (now - this.#shownAt < REDRAW && done < total) return
      this.#shownAt = now
      terminal.status(`${task} ${'█'.repeat(Math.floor(share * BAR)).padEnd(BAR, '░')} ${count}`)
    } else if (Math.floor(share * LINES) > this.#line) {
      this.#line = Math.floor(share * LINES)
      terminal.complain(`${task} ${count}`)
    }
  }
}
