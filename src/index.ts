'use client'

export { GrassField, type GrassFieldHandle, type GrassFieldProps } from './components/GrassField.js'
export { ScreenGrade, type ScreenGradeProps } from './components/ScreenGrade.js'
export { Sky, type SkyProps } from './components/Sky.js'
export { Terrain, type TerrainProps } from './components/Terrain.js'
export { Trampler, type TramplerProps } from './components/Trampler.js'
export { World, type WorldProps } from './components/World.js'
export { WorldCanvas, type WorldCanvasProps } from './components/WorldCanvas.js'
export { WorldProvider, type WorldProviderProps } from './components/WorldProvider.js'
export { useGround } from './hooks/useGround.js'
export { useTick, type UseTickOptions } from './hooks/useTick.js'
export { useTrampler, type TramplerOptions } from './hooks/useTrampler.js'
export { useWeather } from './hooks/useWeather.js'
export { useWorld } from './hooks/useWorld.js'
export { useWorldStatus } from './hooks/useWorldStatus.js'
export type { Grade } from './shaders/index.js'
export {
  BacklotError,
  createRenderer,
  createWorld,
  FIXED_STEP,
  ImageMap,
  loadImageMap,
  PHASES,
  QUALITY_PRESETS,
  readUrlOptions,
} from './systems/index.js'
export type {
  Backend,
  Clock,
  FocusTarget,
  GrassPreset,
  GrassStats,
  Ground,
  GroundHit,
  HeightFunction,
  Heightfield,
  HeightfieldOptions,
  ImageSource,
  Phase,
  Quality,
  RandomStream,
  Region,
  RendererOptions,
  Seed,
  Tick,
  WeatherState,
  WeatherValues,
  WorldHandle,
  WorldOptions,
  WorldStatus,
} from './systems/index.js'
