// The usual design: pooled, frustum-culled InstancedMesh tiles that the CPU fills, with no levels of detail.
// It shades with the library's own nodes, and its blades have the same size and area.
import type { ReactElement } from 'react'
import { attribute, float, modelPosition, positionGeometry, positionLocal, smoothstep } from 'three/tsl'
import {
  BufferGeometry,
  DataTexture,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  Sphere,
  type Material,
  type Node,
} from 'three/webgpu'
import { useFeature } from '../../src/hooks/useFeature.js'
import { useStage } from '../../src/hooks/useStage.js'
import { createBladeMaterial } from '../../src/shaders/grass/bladeMaterial.js'
import { BLADES_PER_CLUMP, TILE_SAMPLES } from '../../src/shaders/grass/layout.js'
import { poseBlade, type Pose } from '../../src/shaders/grass/pose.js'
import { createBladeUniforms, createTrampleUniforms } from '../../src/shaders/grass/uniforms.js'
import { lerp } from '../../src/systems/base/math.js'
import { scramble } from '../../src/systems/base/random.js'
import { distanceToSquare } from '../../src/systems/base/region.js'
import { batchGeometry, bladeShape } from '../../src/systems/grass/geometry.js'
import { writeLook } from '../../src/systems/grass/look.js'
import { resolveLayout, resolveLook } from '../../src/systems/grass/settings.js'
import { DRAW_ORDER } from '../../src/systems/stage/drawOrder.js'
import { Feature } from '../../src/systems/stage/feature.js'
import type { Stage } from '../../src/systems/stage/stage.js'
import { ORDER } from '../../src/systems/world/phases.js'

const layout = resolveLayout({})
const look = resolveLook({}, layout)
const { tileSize, spacing, showRadius, hideRadius } = layout
const SIDE = Math.round(tileSize / spacing)
const POOL = Math.ceil(Math.PI * (hideRadius / tileSize + 0.8) ** 2)

export const BASELINE_TILE = {
  blades: SIDE ** 2 * BLADES_PER_CLUMP,
  trianglesPerBlade: 6,
  poolBytes: POOL * SIDE ** 2 * (16 + 3) * 4,
}

/** Four blades of three quads each. */
function clumpGeometry(): BufferGeometry {
  const { positions, indices } = bladeShape([0, 0.4, 0.74])
  const blunt = {
    positions: [...positions.slice(0, -3), 1, -0.01, -0.01, 1, 0.01, 0.01],
    indices: [...indices, 5, 7, 6],
  }
  return new BufferGeometry().copy(batchGeometry(blunt, BLADES_PER_CLUMP))
}

function createMaterial(stage: Stage): Material {
  const untrampled = Object.assign(new DataTexture(new Uint8Array(4), 1, 1), { needsUpdate: true })
  const context = { world: stage.uniforms, blades: createBladeUniforms(), trample: createTrampleUniforms(untrampled) }
  writeLook(context.blades, layout, look)
  const corner = modelPosition.sub(stage.uniforms.origin)
  const readPose = (): Pose => {
    const clump = attribute('clump', 'vec3')
    const root = positionLocal.sub(positionGeometry).add(corner).toVar()
    const distance = root.distance(stage.uniforms.eye).toVar()
    const presence = smoothstep(...layout.dissolve, distance).oneMinus()
    return poseBlade(context, {
      root,
      distance,
      presence,
      gradient: clump.xy,
      clumpSeed: clump.z.toUint(),
      member: attribute('lane', 'float'),
      widening: float(1),
    })
  }
  const material = createBladeMaterial(context, readPose, 0)
  material.positionNode = (material.positionNode as Node<'vec3'>).sub(corner)
  return material
}

class BaselineSystem extends Feature {
  readonly #free: InstancedMesh[] = []
  readonly #live = new Map<number, InstancedMesh>()
  readonly #heights = new Float32Array(TILE_SAMPLES ** 2)
  readonly #matrix = new Matrix4()
  #missing = true

  constructor(stage: Stage) {
    super(stage, 'baseline')
    const [clump, material] = [clumpGeometry(), this.own(createMaterial(stage))]
    for (let i = 0; i < POOL; i++) {
      const geometry = this.own(clump.clone()).setAttribute(
        'clump',
        new InstancedBufferAttribute(new Float32Array(SIDE ** 2 * 3), 3),
      )
      const mesh = this.own(new InstancedMesh(geometry, material, SIDE ** 2))
      Object.assign(mesh, {
        visible: false,
        matrixAutoUpdate: false,
        boundingSphere: new Sphere(),
        renderOrder: DRAW_ORDER.grass,
      })
      this.object.add(mesh)
      this.#free.push(mesh)
    }
    this.tick('late', ORDER.grass, () => this.#stream())
    this.enter()
  }

  override get settled(): boolean {
    return !this.#missing
  }

  set(): void {}

  /** Builds at most one tile a frame, the nearest that is missing. */
  #stream(): void {
    const { x, z } = this.stage.view.position
    for (const [key, mesh] of this.#live) {
      if (distanceToSquare(x, z, mesh.position.x, mesh.position.z, tileSize) <= hideRadius) continue
      mesh.visible = false
      this.#live.delete(key)
      this.#free.push(mesh)
    }
    let [nearest, bestColumn, bestRow] = [Infinity, 0, 0]
    for (let row = Math.floor((z - showRadius) / tileSize); row * tileSize <= z + showRadius; row++) {
      for (let column = Math.floor((x - showRadius) / tileSize); column * tileSize <= x + showRadius; column++) {
        const distance = distanceToSquare(x, z, column * tileSize, row * tileSize, tileSize)
        if (distance <= showRadius && distance < nearest && !this.#live.has(row * 4096 + column))
          [nearest, bestColumn, bestRow] = [distance, column, row]
      }
    }
    this.#missing = nearest < Infinity
    if (this.#missing) this.#live.set(bestRow * 4096 + bestColumn, this.#build(this.#free.pop()!, bestColumn, bestRow))
  }

  #build(mesh: InstancedMesh, column: number, row: number): InstancedMesh {
    const { heightAt } = this.stage.world.scope.ground
    const heights = this.#heights
    const step = tileSize / (TILE_SAMPLES - 1)
    for (let i = 0; i < heights.length; i++) {
      heights[i] = heightAt(
        column * tileSize + (i % TILE_SAMPLES) * step,
        row * tileSize + Math.floor(i / TILE_SAMPLES) * step,
      )
    }
    const clumps = mesh.geometry.getAttribute('clump') as InstancedBufferAttribute
    const tileSeed = scramble(scramble(column) + row)
    for (let i = 0; i < SIDE ** 2; i++) {
      const seed = scramble(tileSeed + i)
      const x = (((i % SIDE) + 0.5) * tileSize) / SIDE + ((seed & 0xffff) / 0x8000 - 1) * look.jitter
      const z = ((Math.floor(i / SIDE) + 0.5) * tileSize) / SIDE + ((seed >>> 16) / 0x8000 - 1) * look.jitter
      const cellX = Math.min(Math.max(Math.floor(x / step), 0), TILE_SAMPLES - 2)
      const cellZ = Math.min(Math.max(Math.floor(z / step), 0), TILE_SAMPLES - 2)
      const k = cellZ * TILE_SAMPLES + cellX
      const near = lerp(heights[k], heights[k + 1], x / step - cellX)
      const far = lerp(heights[k + TILE_SAMPLES], heights[k + TILE_SAMPLES + 1], x / step - cellX)
      mesh.setMatrixAt(i, this.#matrix.makeTranslation(x, lerp(near, far, z / step - cellZ), z))
      clumps.setXYZ(i, (heights[k + 1] - heights[k]) / step, (far - near) / step, scramble(seed) >>> 8)
    }
    clumps.needsUpdate = mesh.instanceMatrix.needsUpdate = mesh.visible = true
    const [low, high] = [Math.min(...heights), Math.max(...heights) + look.height[1]]
    mesh.boundingSphere!.center.set(tileSize / 2, (low + high) / 2, tileSize / 2)
    mesh.boundingSphere!.radius = Math.hypot(tileSize, tileSize, high - low) / 2 + look.height[1]
    mesh.position.set(column * tileSize, 0, row * tileSize)
    mesh.updateMatrix()
    return mesh
  }
}

export function BaselineGrass(): ReactElement {
  const { anchor } = useFeature(useStage('baseline'), BaselineSystem, undefined)
  return <group ref={anchor} />
}
