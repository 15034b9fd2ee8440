import type { ReactElement } from 'react'
import type { Asset, Take } from './asset.js'
import type { Playback } from './Pair.js'
import { RoleName } from './RoleName.js'
import { without, withSource } from './selection.js'
import type { Workbench } from './useWorkbench.js'

const TOGGLES = [
  ['footLock', 'Foot lock'],
  ['rootMotion', 'Root motion'],
  ['slow', 'Slow motion'],
] as const

/** Metres a second, below which a clip stays where it is. */
const STILL = 0.05

function summaryOf({ name, meaning, duration }: Take): string {
  // Exporters put the armature's name first.
  const short = name.replace(/^[^|]*\|/, '') || '(unnamed)'
  return [short, meaning !== short.toLowerCase() && meaning, `${duration.toFixed(1)} s`].filter(Boolean).join(' · ')
}

function detailsOf({ meaning, duration, speed }: Take): string {
  const pace = speed > STILL ? `${speed.toFixed(2)} m/s` : 'on the spot'
  return `${meaning ? `Means ${meaning}` : 'No meaning'} · ${duration.toFixed(2)} s · ${pace}`
}

function contentsOf({ hasMesh, takes: { length } }: Asset): string {
  return `${hasMesh ? 'mesh' : 'no mesh'}, ${length || 'no'} ${length === 1 ? 'clip' : 'clips'}`
}

function Choice<T>(props: {
  label: ReactElement | string
  items: readonly T[]
  value: T
  nameOf(item: T): string
  onChange(item: T): void
}): ReactElement {
  const { label, items, value, nameOf, onChange } = props
  return (
    <label className="choice">
      <span>{label}</span>
      <select value={items.indexOf(value)} onChange={(event) => onChange(items[Number(event.target.value)])}>
        {items.map((item, index) => (
          <option key={index} value={index}>
            {nameOf(item)}
          </option>
        ))}
      </select>
    </label>
  )
}

interface ControlsProps extends Pick<Workbench, 'selection' | 'select'> {
  playback: Playback
  onPlayback(playback: Playback): void
}

/** The files, which of them is the model, which clip plays, and how. */
export function Controls({ selection, select, playback, onPlayback }: ControlsProps): ReactElement {
  const { assets, model, source, take } = selection
  return (
    <>
      <ul className="files" aria-label="Files">
        {assets.slice(1).map((asset) => (
          <li key={asset.id}>
            <span>{asset.name}</span>
            <small>{contentsOf(asset)}</small>
            <button aria-label={`Remove ${asset.name}`} onClick={() => select((now) => without(now, asset))}>
              ×
            </button>
          </li>
        ))}
      </ul>
      <Choice
        label={<RoleName of="source" />}
        items={assets.filter(({ takes }) => takes.length > 0)}
        value={source}
        nameOf={({ name }) => name}
        onChange={(asset) => select((now) => withSource(now, asset))}
      />
      <Choice
        label="Clip"
        items={source.takes}
        value={take}
        nameOf={summaryOf}
        onChange={(take) => select((now) => ({ ...now, take }))}
      />
      <small className="details">{detailsOf(take)}</small>
      <Choice
        label={<RoleName of="model" />}
        items={assets.filter(({ hasMesh }) => hasMesh)}
        value={model}
        nameOf={({ name }) => name}
        onChange={(model) => select((now) => ({ ...now, model }))}
      />
      <div className="toggles">
        {TOGGLES.map(([key, label]) => (
          <label key={key}>
            <input
              type="checkbox"
              checked={playback[key]}
              onChange={() => onPlayback({ ...playback, [key]: !playback[key] })}
            />
            {label}
          </label>
        ))}
      </div>
    </>
  )
}
