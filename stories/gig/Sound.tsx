import { useWorld } from 'backlot'
import { useEffect, useState, type ReactElement, type ReactNode } from 'react'
import { Panel } from '../support/Panel.js'
import { makeGroove } from './groove.js'

interface SoundProps {
  /** Is given the groove's URL while it should play. */
  children: (audio: string | undefined) => ReactNode
  /** More for the panel. */
  controls?: ReactNode
}

/** A button that synthesises a seeded groove. A browser plays no sound before a click. */
export function Sound({ children, controls }: SoundProps): ReactElement {
  const { seed } = useWorld()
  const [wanted, setWanted] = useState(false)
  const [audio, setAudio] = useState<string>()
  useEffect(() => {
    if (!wanted) return
    let current = true
    const making = makeGroove(seed)
    void making.then(({ url }) => current && setAudio(url))
    return () => {
      current = false
      setAudio(undefined)
      void making.then((groove) => groove.dispose())
    }
  }, [wanted, seed])
  return (
    <>
      {children(audio)}
      <Panel title="The gig">
        <button type="button" aria-pressed={wanted} onClick={() => setWanted(!wanted)}>
          {wanted ? 'Stop the music' : 'Play the music'}
        </button>
        {controls}
      </Panel>
    </>
  )
}
