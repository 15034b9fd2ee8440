import { createElement, isValidElement, type ComponentType, type ReactElement } from 'react'
import { Check } from '../../systems/base/check.js'
import type { CameraOptions } from '../../testing/manualRoot.js'

export interface SceneModule {
  default?: unknown
  camera?: unknown
}

const XYZ = ['x', 'y', 'z']
const check = new Check('the scene file')

export function elementOf({ default: scene }: SceneModule): ReactElement {
  if (isValidElement(scene)) return scene
  // What memo, forwardRef and lazy return is an object.
  if (typeof scene === 'function' || (scene as { $$typeof?: symbol } | undefined)?.$$typeof)
    return createElement(scene as ComponentType)
  return check.refuse('its default export', scene, 'Export a component or an element: the contents of a <World>.')
}

export function cameraOf({ camera = {} }: SceneModule): CameraOptions {
  const { position, target, fov } = check.fields('its camera export', camera, ['position', 'target', 'fov'])
  if (position !== undefined) check.numbers('camera.position', position, XYZ)
  if (target !== undefined) check.numbers('camera.target', target, XYZ)
  if (fov !== undefined) check.number('camera.fov', fov, { above: 0, max: 179 })
  return camera as CameraOptions
}
