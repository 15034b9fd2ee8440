// Nothing runs this file. `tsc` fails if a line that expects an error has none.
import { defineActions, PLAYER_ACTIONS, useAction, useActions, type TouchButton } from 'backlot'

const CAR = defineActions({
  horn: { type: 'button', bindings: ['KeyH'], context: 'driving' },
  steer: { type: 'axis', bindings: ['LeftStickX'], context: ['driving', 'towing'] },
  map: { type: 'button', bindings: ['KeyM'] },
})

export function useTypedActions(): [boolean, number, number, string] {
  const actions = useActions(CAR)
  actions.setContexts('driving', 'towing')
  actions.bindings.set('steer', [{ negative: 'KeyA', positive: 'KeyD' }])
  // @ts-expect-error There is no such action.
  actions.hit('honk')
  // @ts-expect-error It is an axis.
  actions.hit('steer')
  // @ts-expect-error There is no such context.
  actions.setContexts('flying')
  // @ts-expect-error A button has no pair.
  actions.bindings.set('horn', [{ negative: 'KeyA', positive: 'KeyD' }])
  // @ts-expect-error There is no such action.
  useAction(CAR, 'honk')
  // @ts-expect-error Only a button has handlers.
  useAction(CAR, 'steer', { onPress() {} })
  // @ts-expect-error A vector takes a stick or four controls.
  defineActions({ move: { type: 'vector', bindings: ['KeyW'] } })
  return [
    useAction(CAR, 'horn', (horn) => horn.down),
    useAction(CAR, 'steer').value,
    useAction(PLAYER_ACTIONS, 'move').value.x,
    useActions(CAR, (car) => car.label('map')),
  ]
}

// @ts-expect-error A button presses one thing.
export const both: TouchButton = { label: 'Fire', key: 'KeyF', mouse: 0 }
