import { useTick, type InputVector } from 'backlot'
import { useRef, type ReactElement } from 'react'

/** Pixels from the centre to the rim. */
const REACH = 22

/** A vector from −1 to 1, drawn in every frame with no render. */
export function Dial({ title, read }: { title: string; read(): Readonly<InputVector> }): ReactElement {
  const dot = useRef<HTMLElement>(null)
  useTick('late', () => {
    const { x, y } = read()
    const scale = REACH / Math.max(Math.hypot(x, y), 1)
    dot.current?.style.setProperty('translate', `${x * scale}px ${y * scale}px`)
  })
  return (
    <figure className="dial">
      <div>
        <i ref={dot} />
      </div>
      <figcaption>{title}</figcaption>
    </figure>
  )
}
