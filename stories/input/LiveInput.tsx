import { PLAYER_ACTIONS, useAction, useInput, useTick, type InputDevice } from 'backlot'
import { useState, type ReactElement, type ReactNode } from 'react'
import { Dial } from './Dial.js'

const DEVICES: InputDevice[] = ['keyboard', 'gamepad', 'touch']
const MOUSE_BUTTONS = ['left', 'middle', 'right']
const PAD_BUTTONS = Array.from({ length: 17 }, (_, i) => i)
/** Pixels of travel in a frame that reach a dial's rim. */
const FULL_LOOK = 30

function Lamp({ on, children }: { on: boolean; children: ReactNode }): ReactElement {
  return <span className={on ? 'lamp on' : 'lamp'}>{children}</span>
}

function Wheel(): ReactElement {
  const input = useInput()
  const [notches, setNotches] = useState(0)
  useTick('update', () => input.wheel && setNotches(notches + input.wheel))
  return <Lamp on={false}>wheel {notches}</Lamp>
}

export function LiveInput(): ReactElement {
  const input = useInput()
  const { device, keys, held, pointerLocked, padConnected, down } = useInput((state) => state)
  const move = useAction(PLAYER_ACTIONS, 'move')
  const pressed = keys.filter((code) => !code.startsWith('Pad'))
  return (
    <>
      <div className="lamps">
        {DEVICES.map((name) => (
          <Lamp key={name} on={name === device}>
            {name}
          </Lamp>
        ))}
        <button className={pointerLocked ? 'lamp on' : 'lamp'} onClick={() => input.requestLock()}>
          {pointerLocked ? 'Locked: Esc frees' : 'Lock the pointer'}
        </button>
      </div>
      <div className="dials">
        <Dial title="moveStick" read={() => input.moveStick} />
        <Dial title="stickLook" read={() => input.stickLook} />
        <Dial title="look" read={() => ({ x: input.look.x / FULL_LOOK, y: input.look.y / FULL_LOOK })} />
        <Dial title="move action" read={() => move.value} />
      </div>
      <dl className="live">
        <dt>Keys</dt>
        <dd className="lamps">
          {pressed.length === 0 && <small>None is down</small>}
          {pressed.map((code) => (
            <Lamp key={code} on>
              {code}
            </Lamp>
          ))}
        </dd>
        <dt>Mouse</dt>
        <dd className="lamps">
          {MOUSE_BUTTONS.map((name, button) => (
            <Lamp key={name} on={held(button)}>
              {name}
            </Lamp>
          ))}
          <Wheel />
        </dd>
        <dt>Pad</dt>
        <dd className="lamps">
          {!padConnected && <small>Press a button on one to connect it</small>}
          {(padConnected ? PAD_BUTTONS : []).map((button) => (
            <Lamp key={button} on={down(`Pad${button}`)}>
              {button}
            </Lamp>
          ))}
          {padConnected && (
            <button className="lamp" onClick={() => input.rumble()}>
              Rumble
            </button>
          )}
        </dd>
      </dl>
    </>
  )
}
