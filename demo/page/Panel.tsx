import { useModalInput, useThreat, useWeather, useWorldStatus } from 'backlot'
import { useState, type ReactElement } from 'react'
import { useStore } from 'zustand'
import { DEFAULTS, FIELDS, type Name } from '../settings/settings.js'
import type { SettingsStore } from '../settings/store.js'
import { Bindings } from './Bindings.js'
import { Control } from './Control.js'

const TABS = ['World', 'Picture', 'Town', 'City', 'Keys'] as const
const NAMES = Object.keys(FIELDS) as Name[]

function Share({ link }: { link: string }): ReactElement {
  const [copied, setCopied] = useState<string | null>(null)
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link)
      setCopied(link)
    } catch {
      prompt('Copy this link', link)
    }
  }
  return (
    <button aria-live="polite" onClick={() => void copy()}>
      {copied === link ? 'Copied' : 'Copy link'}
    </button>
  )
}

/** Plain DOM beside the canvas, on the same hooks as the scene. */
export function Panel({ store }: { store: SettingsStore }): ReactElement {
  const { settings, change, complain, link } = useStore(store)
  const [tab, setTab] = useState<(typeof TABS)[number]>('World')
  const { backend, quality } = useWorldStatus()
  const live: Partial<Record<Name, number>> = {
    hour: useWeather((weather) => Math.round(weather.now.hour * 4) / 4),
    threat: useThreat((threat) => Math.round(threat.level * 20) / 20),
  }
  useModalInput()

  return (
    <section id="settings" className="panel" aria-label="Settings">
      <div className="tabs" role="radiogroup" aria-label="Page of settings">
        {TABS.map((name) => (
          <label key={name}>
            <input type="radio" name="tab" checked={tab === name} onChange={() => setTab(name)} />
            <span>{name}</span>
          </label>
        ))}
      </div>
      <div className="rows">
        {NAMES.filter((name) => FIELDS[name].group === tab).map((name) => (
          <Control
            key={name}
            field={FIELDS[name]}
            value={settings[name]}
            live={live[name]}
            onChange={(value) => change({ [name]: value })}
          />
        ))}
        {tab === 'Keys' && <Bindings onChange={(bindings) => change({ bindings })} onRefuse={complain} />}
      </div>
      <footer>
        <small>{backend && `${backend === 'webgpu' ? 'WebGPU' : 'WebGL2'} · ${quality}`}</small>
        <button onClick={() => change(DEFAULTS)}>Reset</button>
        <Share link={link()} />
      </footer>
    </section>
  )
}
