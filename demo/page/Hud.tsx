import { defineActions, PLAYER_ACTIONS, useAction, useActions, useFilm, useInput, useWorldStatus } from 'backlot'
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react'
import { useStore } from 'zustand'
import type { SettingsStore } from '../settings/store.js'
import { Panel } from './Panel.js'

const ACTIONS = defineActions({ swap: { type: 'button', bindings: ['KeyP', 'Pad9'] } })

interface HudProps {
  store: SettingsStore
  playing: boolean
  /** Goes from the film to the player, or back. */
  onSwap(): void
}

function Hint(): ReactElement {
  const device = useInput((input) => input.device)
  const keys = useActions(PLAYER_ACTIONS, (actions) =>
    (['move', 'sprint', 'jump'] as const).map((name) => `${actions.label(name)} to ${name}`).join(' · '),
  )
  return <>{device === 'touch' ? 'Left thumb to move · right thumb to look' : keys}</>
}

/** All that lies over the picture. */
export function Hud({ store, playing, onSwap }: HudProps): ReactElement {
  const [open, setOpen] = useState(false)
  const opener = useRef<HTMLButtonElement>(null)
  const ready = useWorldStatus((status) => status.ready)
  const problems = useStore(store, (state) => state.problems)
  const key = useAction(ACTIONS, 'swap', (swap) => swap.label)
  const skip = useFilm((film) => film.skip)
  useAction(ACTIONS, 'swap', { onPress: () => ready && onSwap() })
  // Space would press the button that has the focus, and not make the player jump.
  useEffect(() => {
    if (playing && !open) document.querySelector<HTMLElement>('.hud nav :focus')?.blur()
  }, [playing, open])

  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.defaultPrevented || !open) return
    setOpen(false)
    opener.current!.focus()
  }

  return (
    <div className="hud" data-ready={ready} onKeyDown={closeOnEscape}>
      <b className="mark">{ready && 'Backlot'}</b>
      <nav aria-label="Showcase">
        {!playing && (
          <button disabled={!ready} onClick={skip}>
            Next
          </button>
        )}
        <button
          className="primary"
          disabled={!ready}
          onClick={() => {
            setOpen(false)
            onSwap()
          }}
        >
          {playing ? 'Back to the film' : 'Play'} {key && <kbd aria-hidden>{key}</kbd>}
        </button>
        <button ref={opener} aria-expanded={open} aria-controls="settings" onClick={() => setOpen(!open)}>
          Settings
        </button>
      </nav>
      {open && <div className="backdrop" onClick={() => setOpen(false)} />}
      {open && <Panel store={store} />}
      <p className="hint" role="status">
        {playing && <Hint />}
      </p>
      <div className="problems" role="alert">
        {problems.map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
      </div>
    </div>
  )
}
