export type { CameraOptions } from '../testing/manualRoot.js'
export {
  renderScene,
  type FrameTiming,
  type HeadlessScene,
  type RenderSceneOptions,
  type SceneStats,
  type SceneStepOptions,
} from './renderScene.js'
