import { Bone, DetachedBindMode, Group, Matrix4, Sphere, type Material } from 'three/webgpu'
import { LocalSkeleton, LocalSkin } from '../actor/localSkin.js'
import type { PropBuilder } from './propBuilder.js'

/** All have this many parts, so that all share one pipeline. */
const MOST_PARTS = 32

/** Rigid parts that move by themselves, in one draw. Move, turn and scale `parts`; at a scale of 0 one is hidden. */
export class MovingProps {
  readonly object = new Group()
  readonly parts = Array.from({ length: MOST_PARTS }, () => new Bone())
  readonly mesh: LocalSkin

  /** @param reach Metres from its origin that no part goes beyond. */
  constructor(builder: PropBuilder, material: Material, reach: number) {
    const mesh = (this.mesh = new LocalSkin(builder.build(true), material))
    const unmoved = this.parts.map(() => new Matrix4())
    mesh.bindMode = DetachedBindMode
    mesh.skeleton = new LocalSkeleton(this.parts, unmoved, mesh)
    mesh.boundingSphere = new Sphere(undefined, reach)
    mesh.receiveShadow = true
    this.object.add(mesh, ...this.parts)
  }

  /** The material stays the caller's. */
  dispose(): void {
    this.object.removeFromParent()
    this.mesh.dispose()
    this.mesh.geometry.dispose()
    this.mesh.skeleton.dispose()
  }
}
