import type { TouchSettings } from './options.js'
import { RADIUS, type FloatingStick } from './stick.js'

/** All lengths are CSS pixels. */
const KNOB = 48
const MARGIN = 24
const MAIN_BUTTON = 76
const OTHER_BUTTON = 56
/** How far outside a button a thumb still presses it. */
const SLACK = 12
/** Each button's distance from the first, and its bearing in degrees from left to up. */
const PLACES = [
  [0, 0],
  [82, 0],
  [82, 90],
  [82, 45],
  [148, 90],
  [148, 65],
  [148, 40],
  [214, 90],
]

const INK = 'var(--backlot-touch-ink, #fffdf5)'
const FILL = 'var(--backlot-touch-fill, #141a2080)'
const ACCENT = 'var(--backlot-touch-accent, #ffd37a)'
const RIM = '#ffffff8c'
const DISC = `position:absolute;box-sizing:border-box;border-radius:50%;border:1.5px solid ${RIM};background:${FILL};box-shadow:0 2px 10px #0000002e;`
const EASE = '120ms ease-out'
const inset = (side: string, length: number): string => `calc(env(safe-area-inset-${side}, 0px) + ${length}px)`
const square = (size: number): string => `width:${size}px;height:${size}px;`

/** What the touch controls look like. It takes no pointer events, so the mouse and the page never meet it. */
export class Face {
  readonly root: HTMLElement
  readonly #ring: HTMLElement
  readonly #knob: HTMLElement
  readonly #buttons: HTMLElement[]
  readonly #resizing: ResizeObserver | undefined

  constructor(
    readonly canvas: HTMLElement,
    { buttons, stick }: TouchSettings,
  ) {
    this.root = this.#add(
      null,
      'controls',
      `position:absolute;overflow:hidden;pointer-events:none;user-select:none;-webkit-user-select:none;visibility:hidden;opacity:0;transition:opacity 200ms;color:${INK};font:600 13px/1.1 system-ui,sans-serif`,
    )
    this.root.setAttribute('aria-hidden', 'true')
    this.#ring = this.#add(
      stick ? this.root : null,
      'stick',
      `${DISC}${square(2 * RADIUS + 8)}left:${inset('left', MARGIN)};bottom:${inset('bottom', MARGIN)}`,
    )
    for (let quarter = 0; quarter < 4; quarter++) {
      const place = `rotate(${quarter * 90}deg) translateY(${10 - RADIUS}px) rotate(45deg)`
      const chevron = `position:absolute;inset:0;margin:auto;${square(6)}border:solid ${INK};border-width:2px 0 0 2px;opacity:0.7`
      this.#add(this.#ring, 'arrow', `${chevron};transform:${place}`)
    }
    this.#knob = this.#add(
      this.#ring,
      'knob',
      `position:absolute;left:50%;top:50%;margin:${-KNOB / 2}px;${square(KNOB)}border-radius:50%;box-shadow:0 2px 8px #00000059,inset 0 -3px 6px #0000001f`,
    )
    this.#buttons = buttons.map(({ label }, i) => this.#addButton(label, i))
    this.drawStick(null, false)
    canvas.after(this.root)
    this.fit()
    const Observer = canvas.ownerDocument.defaultView?.ResizeObserver
    this.#resizing = Observer && new Observer(() => this.fit())
    this.#resizing?.observe(canvas)
  }

  /** Lies over the canvas. As its sibling, it has the same offset parent. */
  fit(): void {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.canvas
    const [left, top, width, height] = [offsetLeft, offsetTop, offsetWidth, offsetHeight].map((length) => `${length}px`)
    Object.assign(this.root.style, { left, top, width, height })
  }

  show(shown: boolean): void {
    if (shown) this.fit()
    Object.assign(this.root.style, { visibility: shown ? 'visible' : 'hidden', opacity: shown ? '1' : '0' })
  }

  inStickHalf(x: number): boolean {
    const { left, width } = this.canvas.getBoundingClientRect()
    return x < left + width / 2
  }

  /** The nearest button under a point of the viewport, or −1. */
  buttonAt(x: number, y: number): number {
    const gaps = this.#buttons.map((button) => {
      const { left, top, width } = button.getBoundingClientRect()
      return width > 0 ? Math.hypot(x - left - width / 2, y - top - width / 2) - width / 2 : Infinity
    })
    return gaps.indexOf(Math.min(...gaps, SLACK))
  }

  drawButton(index: number, pressed: boolean): void {
    const { style } = this.#buttons[index]
    style.background = pressed ? INK : FILL
    style.color = pressed ? '#1b2026' : ''
    style.textShadow = pressed ? 'none' : '0 1px 2px #0008'
    style.transform = pressed ? 'scale(0.92)' : ''
  }

  drawStick(stick: FloatingStick | null, sprinting: boolean): void {
    const [ring, knob] = [this.#ring.style, this.#knob.style]
    ring.transition = knob.transition = stick ? 'none' : `transform ${EASE},opacity ${EASE}`
    ring.opacity = stick ? '1' : '0.75'
    ring.borderColor = sprinting ? ACCENT : RIM
    knob.background = sprinting ? ACCENT : INK
    if (!stick) return void (ring.transform = knob.transform = '')
    const view = this.root.getBoundingClientRect()
    const { offsetLeft, offsetTop, offsetWidth } = this.#ring
    const x = stick.centreX - view.left - offsetLeft - offsetWidth / 2
    const y = stick.centreY - view.top - offsetTop - offsetWidth / 2
    const reach = RADIUS + (sprinting ? KNOB / 3 : 0)
    ring.transform = `translate(${x}px,${y}px)`
    knob.transform = `translate(${stick.x * reach}px,${stick.y * reach}px)`
  }

  dispose(): void {
    this.#resizing?.disconnect()
    this.root.remove()
  }

  #addButton(label: string, index: number): HTMLElement {
    const size = index === 0 ? MAIN_BUTTON : OTHER_BUTTON
    const [distance, bearing] = PLACES[index]
    const angle = (bearing * Math.PI) / 180
    const corner = MARGIN + (MAIN_BUTTON - size) / 2
    const right = inset('right', Math.round(corner + distance * Math.cos(angle)))
    const bottom = inset('bottom', Math.round(corner + distance * Math.sin(angle)))
    const text = `display:grid;place-items:center;padding:3px;overflow:hidden;overflow-wrap:anywhere;text-align:center;text-shadow:0 1px 2px #0008;font-size:${index === 0 ? 15 : 12}px`
    const style = `${DISC}${square(size)}right:${right};bottom:${bottom};transition:transform ${EASE};${text}`
    const button = this.#add(this.root, 'button', style)
    button.textContent = label
    return button
  }

  #add(parent: HTMLElement | null, part: string, style: string): HTMLElement {
    const element = this.canvas.ownerDocument.createElement('div')
    element.dataset.backlotTouch = part
    element.style.cssText = style
    parent?.append(element)
    return element
  }
}
