import type { Preview } from '@storybook/react-vite'
import { readUrlOptions, WorldCanvas } from 'backlot'
import { Orbit } from '../demo/Orbit.js'
import { UrlEvent } from '../demo/UrlEvent.js'
import { STORY_SEED, viewOf } from '../stories/support/view.js'

const preview: Preview = {
  parameters: { layout: 'fullscreen', docs: { codePanel: true, source: { type: 'code' } } },
  decorators: [
    (Story, { id, parameters }) => {
      const { position, target, fov } = viewOf(parameters)
      // Storybook hands the query of its own address on to this frame.
      return (
        <WorldCanvas
          key={id}
          seed={STORY_SEED}
          {...readUrlOptions()}
          camera={{ position, fov }}
          style={{ height: '100vh', background: '#1b2026' }}
        >
          <Story />
          <Orbit target={target} />
          <UrlEvent />
        </WorldCanvas>
      )
    },
  ],
}

export default preview
