import type { Meta, StoryObj } from '@storybook/react-vite'
import { Captions, ScreenGrade, Sky, useWorld, Weather } from 'backlot'
import { useEffect, type ReactElement } from 'react'
import { slider } from './support/controls.js'
import { Meadow } from './support/Meadow.js'
import { Panel } from './support/Panel.js'

export default { title: 'Captions', argTypes: { pace: slider(5, 120, 1) } } satisfies Meta

function Buttons(): ReactElement {
  const { events } = useWorld()
  useEffect(
    () => events.emit({ kind: 'say', speaker: 'base', text: 'Ridge, this is base. How is the weather?' }),
    [events],
  )
  return (
    <>
      {(['lightning', 'gust', 'cut'] as const).map((kind) => (
        <button key={kind} type="button" onClick={() => events.emit({ kind })}>
          {kind}
        </button>
      ))}
    </>
  )
}

export const YourOwnLines: StoryObj<{ pace: number }> = {
  args: { pace: 45 },
  render: ({ pace }) => (
    <>
      <Sky hour={17} />
      <Weather state="rain" intensity={0.3} />
      <Meadow />
      <ScreenGrade />
      <Captions
        pace={pace}
        speakers={{ base: { name: 'Base', color: 'gold' }, ridge: { name: 'Ridge', color: 'aquamarine' } }}
        lines={{
          lightning: [
            {
              speaker: 'ridge',
              text: 'That one was close.',
              reply: { speaker: 'base', text: 'Come down from there.' },
            },
          ],
          gust: [{ speaker: 'ridge', text: 'The wind is getting up.' }, 'The tent flaps.'],
        }}
      />
      <Panel title="Emit an event">
        <Buttons />
      </Panel>
    </>
  ),
}
