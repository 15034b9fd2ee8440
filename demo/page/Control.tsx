import { useId, useState, type ReactElement } from 'react'
import type { Choice, Field, Range, Text } from '../settings/settings.js'

type Value = string | number | null

interface ControlProps<F extends Field> {
  field: F
  value: Value
  onChange(value: Value): void
}

const clockOf = (hour: number): string => `${Math.floor(hour)}:${String(Math.floor((hour % 1) * 60)).padStart(2, '0')}`

/** @param live Where it stands while the film decides. */
function Slider({ field, value, live = 0, onChange }: ControlProps<Range> & { live?: number }): ReactElement {
  const id = useId()
  // One that rebuilds something waits until it is let go.
  const [held, setHeld] = useState<number | null>(null)
  const { label, min, max, step, auto, rebuilds, clock } = field
  const shown = held ?? (value as number | null) ?? live
  const text = clock ? clockOf(shown) : shown.toFixed(step < 1 ? 2 : 0)
  const release = (): void => {
    if (held !== null) onChange(held)
    setHeld(null)
  }
  return (
    <div className="row">
      <label htmlFor={id}>{label}</label>
      <input
        {...{ id, min, max, step }}
        type="range"
        value={shown}
        aria-valuetext={text}
        onChange={(event) => (rebuilds ? setHeld : onChange)(event.target.valueAsNumber)}
        onPointerUp={release}
        onKeyUp={release}
        onBlur={release}
      />
      {auto ? (
        <button
          className="value"
          aria-label={`Leave ${label.toLowerCase()} to the ${auto}`}
          aria-pressed={value === null}
          onClick={() => onChange(value === null ? Math.round(live / step) / (1 / step) : null)}
        >
          {value === null ? auto : text}
        </button>
      ) : (
        <span className="value" aria-hidden>
          {text}
        </span>
      )}
    </div>
  )
}

function Menu({ field: { label, options, auto }, value, onChange }: ControlProps<Choice>): ReactElement {
  const id = useId()
  return (
    <div className="row">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value ?? ''} onChange={(event) => onChange(event.target.value || null)}>
        {auto && <option value="">{auto}</option>}
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </div>
  )
}

function Words({ field: { label, longest }, value, onChange }: ControlProps<Text>): ReactElement {
  const id = useId()
  const [typed, setTyped] = useState<string | null>(null)
  const commit = (): void => {
    if (typed?.trim() && typed.trim() !== value) onChange(typed.trim())
    setTyped(null)
  }
  return (
    <div className="row">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        value={typed ?? value ?? ''}
        maxLength={longest}
        spellCheck={false}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === 'Enter' && commit()}
      />
      <button
        className="value"
        aria-label={`Another ${label.toLowerCase()}`}
        onClick={() => onChange(String(Math.floor(Math.random() * 1e4)))}
      >
        new
      </button>
    </div>
  )
}

/** One setting, as whatever suits its field. */
export function Control({ field, live, ...props }: ControlProps<Field> & { live?: number }): ReactElement {
  if ('options' in field) return <Menu field={field} {...props} />
  return 'min' in field ? <Slider field={field} live={live} {...props} /> : <Words field={field} {...props} />
}
