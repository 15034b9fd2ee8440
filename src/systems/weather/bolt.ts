import { BufferAttribute, BufferGeometry, Mesh, Vector3 } from 'three/webgpu'
import type { WorldUniforms } from '../../shaders/uniforms.js'
import { createBoltMaterial, createBoltUniforms } from '../../shaders/weather/bolt.js'
import type { WorldEvent } from '../../stores/events.js'
import type { RandomStream } from '../base/random.js'
import type { Ground } from '../ground/ground.js'
import type { View } from '../stage/view.js'

const SEGMENTS = 40
/** The main stroke, then its branches. */
const STROKES = 4
/** In heights of the bolt. */
const WIDTH = 0.008
/** Metres. */
const DISTANCE = [220, 420] as const
const HEIGHT = 230
/** Seconds after its event for which a bolt can be seen. */
const LIFE = 0.7

/** A forked stroke of lightning in the distance, drawn anew for each strike in the same buffers. */
export class Bolt {
  readonly mesh: Mesh
  readonly #uniforms = createBoltUniforms()
  readonly #positions = new BufferAttribute(new Float32Array(STROKES * (SEGMENTS + 1) * 6), 3)
  readonly #foot = new Vector3()
  #struck = -Infinity

  constructor(private readonly world: WorldUniforms) {
    const points = Array.from({ length: STROKES * (SEGMENTS + 1) }, (_, i) => i)
    const strength = (i: number): number =>
      i <= SEGMENTS ? Math.min(i / 6, 1) : 0.5 * (1 - (i % (SEGMENTS + 1)) / SEGMENTS)
    const geometry = new BufferGeometry().setAttribute('position', this.#positions)
    geometry.setAttribute(
      'uv',
      new BufferAttribute(Float32Array.from(points.flatMap((i) => [-1, strength(i), 1, strength(i)])), 2),
    )
    geometry.setIndex(
      points
        .filter((i) => i % (SEGMENTS + 1) < SEGMENTS)
        .flatMap((i) => [0, 1, 2, 2, 1, 3].map((corner) => i * 2 + corner)),
    )
    this.mesh = new Mesh(geometry, createBoltMaterial(world, this.#uniforms))
  }

  /** An event with no direction strikes ahead of the camera. */
  strike({ dir }: WorldEvent<'lightning'>, random: RandomStream, time: number, view: View, ground: Ground): void {
    const heading = dir
      ? Math.atan2(dir[0], dir[2])
      : Math.atan2(view.forward.x, view.forward.z) + random.range(-0.4, 0.4)
    const foot = this.#foot
      .set(Math.sin(heading), 0, Math.cos(heading))
      .multiplyScalar(random.range(...DISTANCE))
      .add(view.position)
    foot.y = ground.heightAt(foot.x, foot.z) || 0
    this.#uniforms.across.value.set(Math.cos(heading), 0, -Math.sin(heading)).multiplyScalar(HEIGHT)
    this.#struck = time

    const positions = this.#positions
    for (let stroke = 0; stroke < STROKES; stroke++) {
      const fork = random.int(8, 26) * 2
      let [x, y] = stroke === 0 ? [random.range(-0.1, 0.1), 1] : [positions.getX(fork) + WIDTH, positions.getY(fork)]
      const [drop, width] = stroke === 0 ? [1 / SEGMENTS, WIDTH] : [random.range(0.15, 0.35) / SEGMENTS, WIDTH * 0.55]
      let slant = 0
      const bias = stroke === 0 ? 0 : random.pick([-0.8, 0.8])
      for (let i = stroke * (SEGMENTS + 1) * 2; i < (stroke + 1) * (SEGMENTS + 1) * 2; i += 2) {
        positions.setXY(i, x - width, y).setXY(i + 1, x + width, y)
        slant = slant * 0.4 + random.range(-1, 1)
        x += (slant + bias) * drop
        y -= drop
      }
    }
    positions.needsUpdate = true
  }

  update(time: number, view: View): void {
    this.mesh.visible = time - this.#struck < LIFE && this.world.flash.value > 0
    this.#uniforms.foot.value.subVectors(this.#foot, view.origin)
  }
}
