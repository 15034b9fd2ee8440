import type { Stage } from '../systems/stage/stage.js'
import { useStage } from './useStage.js'

/** What the nodes of `backlot/shaders` take first. It changes only when the world is rebuilt. */
export function useWorldUniforms(): Stage['uniforms'] {
  return useStage('useWorldUniforms').uniforms
}
