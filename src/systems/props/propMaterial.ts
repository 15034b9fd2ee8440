import type { Material } from 'three/webgpu'
import { createPropMaterial } from '../../shaders/props.js'
import { Pool, type Lease } from '../base/pool.js'
import type { Stage } from '../stage/stage.js'

const pools = /* @__PURE__ */ new WeakMap<Stage, Pool<Material>>()

/** A claim on the material that all props of a stage share. */
export function leasePropMaterial(stage: Stage): Lease<Material> {
  if (!pools.has(stage)) pools.set(stage, new Pool((material) => stage.warmup.release(() => material.dispose())))
  return pools.get(stage)!.lease(null, () => createPropMaterial(stage.uniforms))
}
