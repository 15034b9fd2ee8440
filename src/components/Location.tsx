import { Suspense, useContext, useEffect, useLayoutEffect, useState, type ReactElement, type ReactNode } from 'react'
import { FilmContext, StageContext, WorldContext } from '../hooks/contexts.js'
import { useLatest } from '../hooks/useLatest.js'
import { useStage } from '../hooks/useStage.js'
import { BacklotError } from '../systems/base/errors.js'
import { LocationSystem, type LocationOptions } from '../systems/director/film/location.js'

export interface LocationProps extends LocationOptions {
  children?: ReactNode
}

/** Its effect runs after those of the children before it. */
function Mounted({ location }: { location: LocationSystem }): null {
  useEffect(() => location.noteContents('mounted'), [location])
  return null
}

function Suspended({ location }: { location: LocationSystem }): null {
  useEffect(() => {
    location.noteContents('suspended')
    return () => location.noteContents('mounted')
  }, [location])
  return null
}

/** One scene of a `<Film>`, with ground and obstacles of its own. It ticks, hears events and draws only while it is current. */
export function Location({ children, ...options }: LocationProps): ReactElement | null {
  const stage = useStage('<Location>')
  const latest = useLatest(options)
  const [made, setMade] = useState<LocationSystem | null>(null)
  const { name } = options
  if (!useContext(FilmContext)) throw new BacklotError('<Location>', 'it must be inside a <Film>.')

  useEffect(() => {
    if (stage.disposed) return
    const location = new LocationSystem(stage, { ...latest.current, name })
    location.contents = 'mounting'
    // oxlint-disable-next-line react/set-state-in-effect -- it is made and freed in one effect, and the children need it
    setMade(location)
    return () => location.dispose()
  }, [stage, name, latest])
  // While a lost GPU's stage is replaced the children stay under the old one, and so keep their state.
  const location = made?.name === name ? made : null
  useLayoutEffect(() => location?.set(options))

  if (!location) return null
  return (
    // A Suspense boundary above shows and hides its topmost objects, which must not be the location's own.
    <group key={name}>
      <primitive object={location.object}>
        <WorldContext value={location.inside.world}>
          <StageContext value={location.inside}>
            <Suspense fallback={<Suspended location={location} />}>
              {children}
              <Mounted location={location} />
            </Suspense>
          </StageContext>
        </WorldContext>
      </primitive>
      <primitive object={location.carrier} />
    </group>
  )
}
