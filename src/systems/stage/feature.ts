import { Group, Matrix4, type ComputeNode, type Mesh, type NodeMaterial } from 'three/webgpu'
import { BacklotError } from '../base/errors.js'
import type { Phase } from '../world/phases.js'
import type { Tick } from '../world/scheduler.js'
import type { Holder, Post } from './backstage.js'
import type { Stage } from './stage.js'

const IDENTITY = /* @__PURE__ */ new Matrix4()

export interface DrawCounts {
  draws: number
  triangles: number
}

interface Freeable {
  dispose(): void
}

/** A part of the world that lives on a stage: it runs its own ticks, and frees all that it made. */
export abstract class Feature {
  /** What the feature draws. It starts in the stage's scene, and may be moved to any parent there. */
  readonly object = new Group()
  /** @internal Compute passes to compile along with `object`. */
  readonly kernels: ComputeNode[] = []
  /** @internal Receives what a tick throws. Without it the error leaves the frame. */
  onFault: ((error: unknown) => void) | null = null
  /** @internal */
  disposed = false
  /** @internal Whether it holds the post that it has taken, now. */
  protected leading = false
  readonly #undo: (() => void)[] = []
  readonly #owned: Freeable[] = []

  /** @internal @param owner The component's name, for errors. */
  protected constructor(
    /** @internal */
    readonly stage: Stage,
    /** @internal */
    protected readonly owner: string,
  ) {
    this.object.name = owner
  }

  /** Whether nothing is left to load or stream. */
  get settled(): boolean {
    return true
  }

  /** @internal How much of its first loading is done, from 0 to 1. */
  get progress(): number {
    return this.settled ? 1 : 0
  }

  /** @internal What the last frame drew indirectly, which the renderer does not count. */
  async indirectWork(): Promise<DrawCounts> {
    return { draws: 0, triangles: 0 }
  }

  dispose(): void {
    this.disposed = true
    this.stage.features.delete(this)
    this.stage.warmup.remove(this)
    this.object.removeFromParent()
    for (const undo of this.#undo.splice(0).reverse()) undo()
    const owned = this.#owned.splice(0)
    this.stage.warmup.release(() => owned.forEach((resource) => resource.dispose()))
    this.stage.world.invalidate()
  }

  /** @internal Joins the stage. A constructor calls this last, so that a refused option leaves nothing behind. */
  protected enter(): void {
    this.stage.features.add(this)
    this.stage.group.add(this.object)
    this.stage.warmup.add(this)
    this.stage.world.invalidate()
  }

  /** @internal */
  protected tick(phase: Phase, order: number, tick: Tick): void {
    this.onDispose(this.stage.world.scheduler.add(phase, tick, { order, onError: (error) => this.fault(error) }))
  }

  /** @internal Stands for something that a world has one of. */
  protected takePost(post: Post, { enter, leave }: Holder): void {
    const lead = (leading: boolean, then: Holder['enter']) => (swap: boolean) => {
      this.leading = leading
      then(swap)
    }
    this.onDispose(this.stage.backstage.take(post, this.stage, { enter: lead(true, enter), leave: lead(false, leave) }))
  }

  /** @internal */
  protected fault(error: unknown): void {
    if (!this.onFault) throw error
    this.onFault(error)
  }

  /** @internal */
  protected onDispose(undo: () => void): void {
    this.#undo.push(undo)
  }

  /** @internal Frees a GPU resource along with the feature. */
  protected own<T extends Freeable>(resource: T): T {
    this.#owned.push(resource)
    return resource
  }

  /** @internal Shows and owns a mesh whose vertices are in the view's local space, and which culls for itself. */
  protected addMesh(mesh: Mesh, renderOrder: number): void {
    mesh.renderOrder = renderOrder
    mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false
    mesh.receiveShadow = (mesh.material as NodeMaterial).lights
    mesh.userData.backlot = true
    mesh.raycast = () => {}
    this.object.add(mesh)
    for (const resource of [mesh, mesh.geometry, mesh.material].flat()) this.own(resource)
  }

  /** @internal Moves the meshes to this frame's local origin. */
  protected followOrigin(): void {
    const { children } = this.object
    for (let i = 0; i < children.length; i++) children[i].matrixWorld.makeTranslation(this.stage.view.origin)
  }

  /** @internal */
  protected refuseParentTransform(fix: string): void {
    for (let parent = this.object.parent; parent; parent = parent.parent) {
      if (parent.matrixAutoUpdate) parent.updateMatrix()
      if (parent.matrix.equals(IDENTITY)) continue
      const name = parent.name ? `"${parent.name}"` : `a ${parent.type}`
      throw new BacklotError(
        this.owner,
        `it works in world space, but its parent (${name}) is moved, turned or scaled. ${fix}`,
      )
    }
  }
}
