import {
  BandGig,
  Crowd,
  Film,
  FlightDirector,
  Location,
  Megacity,
  planTown,
  Player,
  Pursuit,
  ScreenGrade,
  Sky,
  Town,
  useFilm,
  useWorld,
  Weather,
} from 'backlot'
import { useMemo, type ReactElement } from 'react'
import { LOOKS } from './choices.js'
import { GRAMMAR, ITINERARY } from './itinerary.js'
import { Countryside } from './scenery/Countryside.js'
import { DEFAULTS, type Settings } from './settings/settings.js'

interface ShowcaseProps {
  settings?: Settings
  /** Whether the visitor is on foot. */
  playing?: boolean
}

/** One world and its film. `backlot film` renders this file as it is. */
export default function Showcase({ settings = DEFAULTS, playing = false }: ShowcaseProps): ReactElement {
  const { seed } = useWorld()
  const plan = useMemo(() => planTown({ seed, size: 300 }), [seed])
  const travelling = useFilm((film) => film.destination !== null)
  const chased = useFilm(({ beat }) => beat?.act === 'pursuit' || beat?.act === 'climax')
  const cast = (
    <>
      <Player present={playing && !travelling} position="view" />
      <Pursuit active={chased} />
    </>
  )

  return (
    <>
      <Film itinerary={ITINERARY} grammar={GRAMMAR} intermission={playing}>
        <Location name="town">
          <Sky hour={settings.hour ?? 5} dayLength={settings.hour === null ? 600 : undefined} heading={-0.1} />
          <Countryside plan={plan} grass={settings.grass} flowers={settings.flowers} />
          <Town plan={plan}>
            <Crowd density={settings.crowd} />
            <BandGig audience={settings.audience} bpm={settings.tempo} hours={[6, 4]} />
          </Town>
          {cast}
        </Location>
        <Location name="city">
          <Sky hour={settings.hour ?? 0} />
          <Megacity height={settings.towers} traffic={settings.traffic} haze={settings.haze} />
          {cast}
        </Location>
      </Film>
      <Weather state={settings.weather ?? undefined} />
      <FlightDirector speed={settings.speed} />
      <ScreenGrade look={settings.look} looks={LOOKS} />
    </>
  )
}
