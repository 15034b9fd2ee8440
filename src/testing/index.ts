export type { CameraOptions } from './manualRoot.js'
export { mountScene, type MountedScene, type MountSceneOptions } from './mountScene.js'
export { renderInWorld, renderWorldHook, type TestWorld, type TestWorldOptions } from './renderInWorld.js'
export type { StepOptions } from './step.js'
