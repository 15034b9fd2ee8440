import { useWorld, WorldProvider } from 'backlot'
import { createContext, useContext, useLayoutEffect, type ReactNode } from 'react'

/** Puts DOM beside the canvas. There is none where a story is drawn in Node. */
export const PanelOutlet = createContext<((content: ReactNode) => void) | null>(null)

/** A story's DOM, written inside its scene and shown beside the canvas, where the world's hooks work too. One a story. */
export function Panel({ title, children }: { title: string; children: ReactNode }): null {
  const show = useContext(PanelOutlet)
  const world = useWorld()
  useLayoutEffect(() => {
    show?.(
      <aside className="story-panel" aria-label={title}>
        <h1>{title}</h1>
        <WorldProvider world={world}>{children}</WorldProvider>
      </aside>,
    )
  })
  useLayoutEffect(() => () => show?.(null), [show])
  return null
}
