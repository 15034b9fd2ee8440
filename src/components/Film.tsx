import type { ReactElement, ReactNode, Ref } from 'react'
import { FilmContext } from '../hooks/contexts.js'
import { useDirectedHost } from '../hooks/useDirectedHost.js'
import { useFeature } from '../hooks/useFeature.js'
import { useFeatureRef } from '../hooks/useFeatureRef.js'
import { useStage } from '../hooks/useStage.js'
import { FilmSystem } from '../systems/director/film/film.js'
import type { FilmControls } from '../systems/director/film/filmState.js'
import type { FilmOptions } from '../systems/director/film/options.js'

export type FilmHandle = FilmControls

export interface FilmProps extends FilmOptions {
  /** Its `<Location>`s. Anything else is there in all of them. */
  children?: ReactNode
  ref?: Ref<FilmHandle>
}

/** Holds some locations, of which one is current, and goes between them: by its `location`, or by an itinerary. */
export function Film({ ref, children, ...options }: FilmProps): ReactElement {
  const stage = useStage('<Film>')
  useDirectedHost(stage)
  const { feature } = useFeature(stage, FilmSystem, options)
  useFeatureRef<FilmHandle>(ref, feature, stage)
  return <FilmContext value>{children}</FilmContext>
}
