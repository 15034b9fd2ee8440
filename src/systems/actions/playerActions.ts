import type { ActionMap } from './define.js'

/** What `<Player>` listens to. Rebind it through `useActions(PLAYER_ACTIONS)`. */
export const PLAYER_ACTIONS = {
  move: {
    type: 'vector',
    bindings: [
      { up: 'KeyW', left: 'KeyA', down: 'KeyS', right: 'KeyD' },
      { up: 'ArrowUp', left: 'ArrowLeft', down: 'ArrowDown', right: 'ArrowRight' },
      'LeftStick',
    ],
  },
  jump: { type: 'button', bindings: ['Space', 'Pad0'] },
  sprint: { type: 'button', bindings: ['ShiftLeft', 'ShiftRight', 'Pad6', 'Pad10'] },
  // Ctrl or Alt with W, S or D would close the tab, save the page or leave for the address bar.
  walk: { type: 'button', bindings: ['KeyC'] },
} as const satisfies ActionMap
