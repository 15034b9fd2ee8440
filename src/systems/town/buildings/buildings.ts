import { ExtrudeGeometry, Group, Mesh, MeshLambertNodeMaterial, Shape, Vector2 } from 'three/webgpu'
import type { Layout } from '../../plan/layout.js'
import type { Stage } from '../../stage/stage.js'

/** The buildings of a town. */
export class Buildings {
  readonly object = new Group()
  readonly #mesh: Mesh<ExtrudeGeometry, MeshLambertNodeMaterial>

  constructor(
    private readonly stage: Stage,
    private readonly layout: Layout,
    { level }: { level: number },
  ) {
    const shapes = layout.buildings.map(({ outline }) => new Shape(outline.map(([x, z]) => new Vector2(x, -z))))
    const geometry = new ExtrudeGeometry(shapes, { depth: 9, bevelEnabled: false }).rotateX(-Math.PI / 2)
    this.#mesh = new Mesh(geometry, new MeshLambertNodeMaterial({ color: '#c9a583' }))
    this.#mesh.position.y = level
    this.#mesh.castShadow = this.#mesh.receiveShadow = true
    this.object.add(this.#mesh)
  }

  get settled(): boolean {
    return true
  }

  /** Metres from the pavement to a building's eaves. */
  eavesOf(index: number): number {
    return this.layout.buildings[index].height ?? 9
  }

  update(_deadline: number): void {}

  dispose(): void {
    this.object.removeFromParent()
    this.stage.warmup.release(() => [this.#mesh.geometry, this.#mesh.material].forEach((part) => part.dispose()))
  }
}
