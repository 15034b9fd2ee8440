import type { ComputeNode, Object3D, Scene } from 'three/webgpu'

/** Something that is kept out of the picture until its pipelines exist. */
export interface Warmable {
  readonly object: Object3D
  readonly kernels: readonly ComputeNode[]
}

/** Compiles in the background: the whole scene at the start, and again whenever a feature arrives. */
export class Warmup {
  readonly #waiting = new Set<Warmable>()
  #afterwards: (() => void)[] | null = null
  #requested = true
  #unproven = false
  #failure: { error: unknown } | null = null

  /** @param reveal Shows the locations that are hidden, and returns the undo. */
  constructor(
    private readonly wake: () => void,
    private readonly reveal: () => () => void,
  ) {}

  /** Whether anything is compiling or waits to. */
  get busy(): boolean {
    return this.#requested || this.compiling
  }

  get compiling(): boolean {
    return this.#afterwards !== null
  }

  /** Hides something until it has been compiled. */
  add(item: Warmable): void {
    item.object.visible = false
    this.#waiting.add(item)
    this.#requested = true
  }

  /** Has the scene compiled again, with nothing hidden meanwhile. */
  request(): void {
    this.#requested = true
  }

  /** Has the next frame drawn with nothing culled. */
  prove(): void {
    this.#unproven = true
  }

  remove(item: Warmable): void {
    this.#waiting.delete(item)
  }

  /** Frees something once no compilation can touch it, which would bring its buffers back with no one to free them. */
  release(free: () => void): void {
    if (this.#afterwards) this.#afterwards.push(free)
    else free()
  }

  /** Draws. The first time after compiling, nothing is culled, which makes the shadow pipelines that compiling misses. */
  draw(scene: Scene, draw: () => void): void {
    const restore = this.#unproven ? expose(scene, []) : null
    this.#unproven = false
    try {
      draw()
    } finally {
      restore?.()
    }
  }

  /** Starts compiling if there is cause, and throws what the last compilation threw. */
  update(scene: Scene, compile: (kernels: ComputeNode[]) => Promise<unknown>): void {
    if (this.#failure) throw this.#failure.error
    if (!this.#requested || this.#afterwards) return
    const batch = [...this.#waiting]
    const afterwards: (() => void)[] = (this.#afterwards = [])
    this.#requested = false

    const conceal = this.reveal()
    const restore = expose(scene, batch)
    const compiling = compile(batch.flatMap((item) => item.kernels))
    restore()
    conceal()
    void compiling
      .catch((error: unknown) => (this.#failure = { error }))
      .then(() => {
        for (const item of batch) if (this.#waiting.delete(item)) item.object.visible = true
        this.#afterwards = null
        this.#unproven = true
        for (const free of afterwards) free()
        this.wake()
      })
  }
}

/** three compiles only what it would draw, so this turns culling off and shows what waits. Returns the undo. */
function expose(scene: Scene, batch: Warmable[]): () => void {
  const hidden: Object3D[] = []
  const culled: Object3D[] = []
  for (const item of batch) item.object.traverse((object) => void (object.visible || hidden.push(object)))
  scene.traverse((object) => void (object.frustumCulled && culled.push(object)))
  const set = (exposed: boolean): void => {
    for (const object of hidden) object.visible = exposed
    for (const object of culled) object.frustumCulled = !exposed
  }
  set(true)
  return () => set(false)
}
