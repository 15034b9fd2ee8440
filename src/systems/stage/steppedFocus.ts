import type { Vector3 } from 'three/webgpu'
import { locatePoint } from '../base/objectRef.js'
import type { Stage } from './stage.js'

/** Writes where the focus is for a simulation: its target, else the player, a shot or a flight as last stepped, else the camera. */
export function locateFocus({ world, camera, view, shown }: Stage, position: Vector3): void {
  const { focus, players } = world.scope
  if (focus.locateTarget(position)) return
  if (players.length > 0) return void position.copy(players[0].stepped)
  if (shown.flown.by?.stepping) return void position.copy(shown.flown.position)
  // An orthographic camera may stand any way off, so it counts as where the view last put it.
  const framed = 'isOrthographicCamera' in camera && view.pixelSize > 0
  if (framed || !locatePoint(camera, position)) position.copy(view.position)
}
