import type { CaptionSettings } from './options.js'
import { isWhole, type Radio, type Utterance } from './radio.js'
import { STYLE, UNSEEN } from './style.js'

/** Lines that the live region keeps. */
const MOST_LOGGED = 8
/** Seconds over which a line fades out. */
const FADE = 0.3

interface Row {
  readonly line: Utterance
  readonly element: HTMLElement
  readonly typed: HTMLElement
  /** What is still to be typed. It takes up its room, so that no word moves. */
  readonly rest: HTMLElement
  readonly name: string | undefined
  letters: number
}

/** The captions on the page: lines to see, which are typed, and a live region that is given each one whole. */
export class CaptionScreen {
  readonly root: HTMLElement
  readonly #lines: HTMLElement
  readonly #log: HTMLElement
  readonly #rows: Row[] = []
  #className: string | null = null

  constructor(private readonly page: Document) {
    this.root = page.createElement('div')
    this.#add(this.root, 'style').textContent = STYLE
    this.#lines = this.#add(this.root, 'div', 'backlot-captions-lines')
    this.#lines.setAttribute('aria-hidden', 'true')
    this.#log = this.#add(this.root, 'div')
    this.#log.setAttribute('role', 'log')
    this.#log.setAttribute('aria-live', 'polite')
    this.#log.style.cssText = UNSEEN
  }

  /** Touches only what has changed. */
  show({ shown, settings }: Radio, calm: boolean): void {
    const rows = this.#rows
    if (settings.className !== this.#className)
      this.root.className = `backlot-captions ${(this.#className = settings.className)}`.trim()
    if (calm !== this.root.hasAttribute('data-calm')) this.root.toggleAttribute('data-calm', calm)
    for (let i = rows.length - 1; i >= 0; i--) if (!shown.includes(rows[i].line)) rows.splice(i, 1)[0].element.remove()
    for (let i = 0; i < shown.length; i++) this.#type((rows[i] ??= this.#addRow(shown[i], settings)), calm)
  }

  #type(row: Row, calm: boolean): void {
    const { line, name } = row
    const { text, ends } = line
    if (line.left < FADE) row.element.style.opacity = (line.left / FADE).toFixed(2)
    const letters = calm || isWhole(line) ? ends.length : Math.floor(line.typed)
    if (letters <= row.letters) return
    row.letters = letters
    row.typed.textContent = text.slice(0, ends[letters - 1] ?? 0)
    row.rest.textContent = text.slice(ends[letters - 1] ?? 0)
    if (letters < ends.length) return
    this.#add(this.#log, 'div').textContent = name ? `${name}: ${text}` : text
    if (this.#log.childElementCount > MOST_LOGGED) this.#log.firstElementChild!.remove()
  }

  #addRow(line: Utterance, { speakers }: CaptionSettings): Row {
    const element = this.#add(this.#lines, 'div', 'backlot-caption')
    const { name = line.speaker, color } = speakers.get(line.speaker ?? '') ?? {}
    element.dir = 'auto'
    if (color) element.style.setProperty('--backlot-caption-speaker', color)
    if (line.speaker) element.dataset.speaker = line.speaker
    if (name) this.#add(element, 'bdi', 'backlot-caption-speaker').textContent = name
    const [typed, rest] = [this.#add(element, 'span', 'backlot-caption-text'), this.#add(element, 'span')]
    rest.style.visibility = 'hidden'
    return { line, element, typed, rest, name, letters: -1 }
  }

  #add(parent: HTMLElement, tag: string, className?: string): HTMLElement {
    return parent.appendChild(Object.assign(this.page.createElement(tag), className && { className }))
  }
}
