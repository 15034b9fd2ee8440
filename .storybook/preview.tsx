import type { Preview } from '@storybook/react-vite'
import { readUrlOptions, WorldCanvas, type WorldHandle } from 'backlot'
import { Orbit } from '../stories/support/Orbit.js'
import { UrlEvent } from '../demo/UrlEvent.js'
import { StoryFrame } from '../stories/support/StoryFrame.js'
import { STORY_SEED, viewOf } from '../stories/support/view.js'

/** For the console and the tests: `shown` is the story that last got ready, with its world. */
const announce = (id: string, world: WorldHandle): void => void Object.assign(window, { shown: { id, world } })

const preview: Preview = {
  parameters: { layout: 'fullscreen', docs: { codePanel: true, source: { type: 'code' } } },
  decorators: [
    (Story, { id, parameters }) => {
      const { position, target, fov } = viewOf(parameters)
      // Storybook hands the query of its own address on to this frame.
      return (
        <StoryFrame key={id}>
          <WorldCanvas
            seed={STORY_SEED}
            {...readUrlOptions()}
            camera={{ position, fov }}
            onReady={(world) => announce(id, world)}
          >
            <Story />
            {parameters.orbit !== false && <Orbit target={target} />}
            <UrlEvent />
          </WorldCanvas>
        </StoryFrame>
      )
    },
  ],
}

export default preview
