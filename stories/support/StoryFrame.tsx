import { useState, type ReactElement, type ReactNode } from 'react'
import { PanelOutlet } from './Panel.js'
import './frame.css'

/** Lays out a canvas with the `<Panel>` that its story may have: beside it, or below it on a phone. */
export function StoryFrame({ children }: { children: ReactNode }): ReactElement {
  const [panel, setPanel] = useState<ReactNode>(null)
  return (
    <div className="story-frame">
      <div className="story-view">
        <PanelOutlet value={setPanel}>{children}</PanelOutlet>
      </div>
      {panel}
    </div>
  )
}
