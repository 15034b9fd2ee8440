/** Marks each element whose input is in use. The page itself is the only list of worlds. */
const MARK = 'data-backlot-input'

const FIELDS =
  'textarea,select,[contenteditable]:not([contenteditable=false]),[role=textbox],[role=searchbox],[role=combobox]'
const CONTROLS =
  'input,button,a[href],summary,audio,video,[tabindex]:not([tabindex="-1"]),[role=button],[role^=menuitem],[role=option],[role=tab],[role=radio],[role=slider]'
const UNTYPED_INPUTS = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/

/** What an event was aimed at, also inside an open shadow root. */
function targetOf(event: Event): Partial<HTMLElement> {
  return (event.composedPath()[0] ?? event.target ?? {}) as Partial<HTMLElement>
}

export function aimedAtField(event: Event): boolean {
  const target = targetOf(event)
  if (target.localName === 'input') return !UNTYPED_INPUTS.test((target as HTMLInputElement).type)
  // A custom element that cannot take focus itself has it in a closed shadow root, where a field may be.
  const hidden = event.type === 'keydown' && target.localName?.includes('-') && !target.hasAttribute!('tabindex')
  return Boolean(hidden || target.isContentEditable || target.closest?.(FIELDS))
}

/** The element that input belongs to, and its standing on the page. */
export class Surface {
  readonly document: Document
  readonly window: Window
  /** Whether the app is reading input. Until it does, the page's own behaviour is left alone. */
  claimed = false
  readonly #undo: (() => void)[] = []
  #unclaim: (() => void) | null = null
  #outline: string | null = null

  constructor(readonly element: HTMLElement) {
    this.document = element.ownerDocument
    this.window = this.document.defaultView!
    this.on(element, 'blur', () => this.#restoreOutline())
  }

  get locked(): boolean {
    return (this.#root.pointerLockElement ?? this.document.pointerLockElement) === this.element
  }

  get focused(): boolean {
    return this.#root.activeElement === this.element || this.locked
  }

  /** Whether keys and the pad are meant for this world: it has focus, or no other on the page uses input. */
  get heard(): boolean {
    if (this.focused) return true
    const root = this.#root
    return this.#aloneIn(this.document) && (root === this.document || !root.querySelectorAll || this.#aloneIn(root))
  }

  get #root(): Document | ShadowRoot {
    return this.element.getRootNode() as Document | ShadowRoot
  }

  /** Listens while capturing, so that a handler that stops an event cannot make a key stick. */
  on<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
    const options = { capture: true, passive: false }
    target.addEventListener(type, listener as EventListener, options)
    this.#undo.push(() => target.removeEventListener(type, listener as EventListener, options))
  }

  aimedAtControl(event: Event): boolean {
    const target = targetOf(event)
    const control = target.closest?.(CONTROLS)
    // A focusable wrapper round the world is no control, unless it is the one that has focus.
    const wrapper = control?.contains(this.element) && (control !== target || control === this.element)
    return (Boolean(control) && !wrapper) || aimedAtField(event)
  }

  /** Takes focus for a pointer, which needs no ring. Focus that comes by Tab keeps it. */
  focus(): void {
    if (!this.claimed || this.#root.activeElement === this.element) return
    this.element.focus({ preventScroll: true })
    this.#outline ??= this.element.style.outline
    this.element.style.outline = 'none'
  }

  claim(claimed: boolean): void {
    if (claimed === this.claimed) return
    this.claimed = claimed
    if (!claimed) return this.#unclaim!()
    const { element } = this
    const { touchAction = '' } = element.style
    const focusable = element.hasAttribute('tabindex')
    if (!focusable) element.setAttribute('tabindex', '0')
    element.setAttribute(MARK, '')
    element.style.touchAction = 'none'
    this.#unclaim = () => {
      if (!focusable) element.removeAttribute('tabindex')
      element.removeAttribute(MARK)
      element.style.touchAction = touchAction
      this.#restoreOutline()
    }
  }

  dispose(): void {
    this.claim(false)
    for (const undo of this.#undo) undo()
  }

  #aloneIn(root: ParentNode): boolean {
    const marked = root.querySelectorAll(`[${MARK}]`)
    return marked.length === 0 || (marked.length === 1 && marked[0] === this.element)
  }

  #restoreOutline(): void {
    if (this.#outline !== null) this.element.style.outline = this.#outline
    this.#outline = null
  }
}

/** Keeps an event from the browser and from the page. */
export function swallow(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}
