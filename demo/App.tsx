import { Captions, createWorld, readUrlOptions, WorldCanvas, WorldProvider, WorldStats } from 'backlot'
import { useMemo, useState, type ReactElement } from 'react'
import { useStore } from 'zustand'
import { Hud } from './page/Hud.js'
import { Loading } from './page/Loading.js'
import { Mishap } from './page/Mishap.js'
import { SavedBindings } from './page/SavedBindings.js'
import type { SettingsStore } from './settings/store.js'
import Showcase from './Showcase.js'
import { UrlEvent } from './UrlEvent.js'

const flags = new URLSearchParams(location.search)
// These two are settings, which have their own checks.
for (const name of ['quality', 'threat']) flags.delete(name)
const { backend, antialias } = readUrlOptions(`?${flags}`)

export function App({ store }: { store: SettingsStore }): ReactElement {
  const settings = useStore(store, (state) => state.settings)
  const { seed, quality, threat, calm } = settings
  const world = useMemo(() => createWorld({ seed }), [seed])
  const [playing, setPlaying] = useState(false)

  return (
    <WorldProvider world={world}>
      <Mishap settings={settings}>
        <WorldCanvas
          key={seed}
          {...{ backend, antialias }}
          quality={quality ?? undefined}
          threat={threat ?? undefined}
          calm={calm === null ? undefined : calm === 'on'}
          camera={{ far: 4000 }}
          fallback={<Loading />}
          onClick={() => world.status.getState().ready && setPlaying(true)}
        >
          <Showcase settings={settings} playing={playing} />
        </WorldCanvas>
      </Mishap>
      <Captions />
      <Hud store={store} playing={playing} onSwap={() => setPlaying(!playing)} />
      <SavedBindings store={store} />
      <UrlEvent />
      {flags.has('stats') && <WorldStats />}
    </WorldProvider>
  )
}
