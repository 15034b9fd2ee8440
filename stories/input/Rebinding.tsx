import { PLAYER_ACTIONS, useActions, type ActionName, type RebindOptions } from 'backlot'
import { useEffect, useState, type ReactElement } from 'react'

type Name = ActionName<typeof PLAYER_ACTIONS>
type OnConflict = NonNullable<RebindOptions['onConflict']>

const NAMES = Object.keys(PLAYER_ACTIONS) as Name[]
const POLICIES: Record<OnConflict, string> = {
  keep: 'Keep both, and warn',
  swap: 'Swap with the other action',
  refuse: 'Refuse it',
}
/** The most bindings that a row has room for. */
const ROOM = 6

function Row({ name, onRebind }: { name: Name; onRebind(index: number): void }): ReactElement {
  const labels = useActions(PLAYER_ACTIONS, (actions) => actions.labels(name))
  const waiting = useActions(PLAYER_ACTIONS, ({ rebinding }) => (rebinding?.name === name ? rebinding : null))
  const clashing = useActions(PLAYER_ACTIONS, ({ bindings }) =>
    bindings.conflicts.some((c) => c.actions.includes(name)),
  )
  const active = useActions(PLAYER_ACTIONS, (actions) =>
    name === 'move' ? actions.vector(name).x !== 0 || actions.vector(name).y !== 0 : actions.down(name),
  )
  return (
    <>
      <dt className={clashing ? 'clashing' : active ? 'active' : ''}>{name}</dt>
      <dd className="lamps">
        {[...labels, '+'].slice(0, ROOM).map((label, index) => (
          <button
            key={index}
            className={waiting?.index === index ? 'cap waiting' : 'cap'}
            aria-label={index < labels.length ? `Rebind ${name}: ${label}` : `Add a binding to ${name}`}
            onClick={() => onRebind(index)}
          >
            {waiting?.index === index ? `Press ${waiting.part ?? 'one'}…` : label}
          </button>
        ))}
      </dd>
    </>
  )
}

export function Rebinding(): ReactElement {
  const actions = useActions(PLAYER_ACTIONS)
  const conflicts = useActions(PLAYER_ACTIONS, ({ bindings }) => bindings.conflicts)
  const listening = useActions(PLAYER_ACTIONS, ({ rebinding }) => rebinding !== null)
  const prompt = useActions(PLAYER_ACTIONS, (current) => current.label('jump'))
  const [onConflict, setOnConflict] = useState<OnConflict>('keep')
  const [refusal, setRefusal] = useState('')
  useEffect(() => () => actions.cancelRebind(), [actions])

  const rebind = async (name: Name, index: number): Promise<void> => {
    setRefusal('')
    const [met] = (await actions.rebind(name, { index, onConflict }))?.conflicts ?? []
    if (met && onConflict === 'refuse') setRefusal(`${met.control} is taken by ${met.actions[1]}.`)
    // Space would otherwise press the button again, and not reach the player.
    if (!actions.rebinding) (document.activeElement as HTMLElement | null)?.blur()
  }

  return (
    <>
      <h2>Actions</h2>
      <dl className="live">
        {NAMES.map((name) => (
          <Row key={name} name={name} onRebind={(index) => void rebind(name, index)} />
        ))}
      </dl>
      <div role="status">
        <p className="hint">
          {listening ? 'Press a key, a button or a stick. Esc cancels.' : 'Choose a binding to change it.'}
          {!listening && prompt && ` Press ${prompt} to jump.`}
          {listening && <button onClick={() => actions.cancelRebind()}>Cancel</button>}
        </p>
        {refusal && <p className="problem">{refusal}</p>}
        {conflicts.map(({ control, actions: [first, second] }) => (
          <p key={control + first + second} className="problem">
            {control} works {first === second ? `two directions of ${first}` : `both ${first} and ${second}`}.
          </p>
        ))}
      </div>
      <label className="policy">
        On a conflict
        <select value={onConflict} onChange={(event) => setOnConflict(event.target.value as OnConflict)}>
          {Object.entries(POLICIES).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </label>
    </>
  )
}
