import { PLAYER_ACTIONS, useActions, type ActionName } from 'backlot'
import { useEffect, type ReactElement } from 'react'

type Name = ActionName<typeof PLAYER_ACTIONS>

const NAMES = Object.keys(PLAYER_ACTIONS) as Name[]

interface BindingsProps {
  onChange(bindings: string): void
  onRefuse(problem: string): void
}

function Action({ name, onChange, onRefuse }: BindingsProps & { name: Name }): ReactElement {
  const actions = useActions(PLAYER_ACTIONS)
  const labels = useActions(PLAYER_ACTIONS, (now) => now.labels(name))
  const waiting = useActions(PLAYER_ACTIONS, ({ rebinding }) => (rebinding?.name === name ? rebinding : null))
  const rebind = async (index: number): Promise<void> => {
    const rebound = await actions.rebind(name, { index, onConflict: 'refuse' })
    const [conflict] = rebound?.conflicts ?? []
    if (conflict) onRefuse(`${conflict.control} is taken by "${conflict.actions[1]}". Choose another.`)
    else if (rebound) onChange(actions.bindings.save())
  }
  return (
    <div className="row">
      <span className="action">{name}</span>
      <div className="keys" aria-live="polite">
        {labels.map((label, index) => (
          <button
            key={index}
            aria-label={waiting ? undefined : `Rebind ${name}: ${label}`}
            onClick={() => void rebind(index)}
          >
            {waiting?.index === index ? `Press ${waiting.part ?? 'one'}…` : label}
          </button>
        ))}
      </div>
    </div>
  )
}

/** The player's keys and buttons. Choosing one binds the next press. */
export function Bindings(props: BindingsProps): ReactElement {
  const actions = useActions(PLAYER_ACTIONS)
  useEffect(() => () => actions.cancelRebind(), [actions])
  return (
    <>
      {NAMES.map((name) => (
        <Action key={name} name={name} {...props} />
      ))}
    </>
  )
}
