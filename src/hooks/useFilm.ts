import { useCallback, useSyncExternalStore } from 'react'
import { FilmLink, type FilmState } from '../systems/director/film/filmState.js'
import { useWorldFor } from './useWorld.js'

/** The world's film: its location and its beat, and what pauses, skips and restarts it. It renders again when those change. */
export function useFilm(): FilmState
/** Renders again only when what is selected changes. */
export function useFilm<T>(select: (film: FilmState) => T): T
export function useFilm(select = (film: FilmState): unknown => film): unknown {
  const link = FilmLink.of(useWorldFor('useFilm'))
  const subscribe = useCallback((listener: () => void) => link.changed.subscribe(listener), [link])
  const selected = (): unknown => select(link.state)
  return useSyncExternalStore(subscribe, selected, selected)
}
