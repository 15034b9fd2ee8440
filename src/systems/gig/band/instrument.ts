import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { Box3, Group, Vector3, type Mesh, type Object3D } from 'three/webgpu'
import { BacklotError, show } from '../../base/errors.js'
import type { Model } from '../../model/model.js'
import { isSkin, nodesOf } from '../../rig/body.js'
import type { Warmable } from '../../stage/warmup.js'
import { check } from '../context.js'

/** A copy of the user's instrument. It shares the model's geometry and materials, and is measured in the model's units. */
export class Instrument implements Warmable {
  /** Move, turn and scale this to fit. Warmup shows it. */
  readonly object = new Group()
  readonly kernels = []
  readonly box: Box3
  readonly meshes: Mesh[]
  readonly #nodes: { node: Object3D; point: Vector3 }[]

  constructor(
    readonly model: Model,
    castShadow: boolean,
  ) {
    const copy = clone(model.scene)
    copy.visible = true
    // A file's lights would recompile every lit material of the scene.
    for (const node of nodesOf(copy)) if ('isLight' in node) node.removeFromParent()
    this.object.add(copy).updateMatrixWorld(true)
    this.box = new Box3().setFromObject(copy, true)
    if (!(this.box.getSize(new Vector3()).length() > 0))
      throw new BacklotError(check.owner, `the instrument ${show(model.name)} has no mesh. Give a model with one.`)
    this.#nodes = nodesOf(copy).map((node) => ({ node, point: node.getWorldPosition(new Vector3()) }))
    this.meshes = nodesOf(copy).filter((node): node is Mesh => 'isMesh' in node)
    for (const mesh of this.meshes) Object.assign(mesh, { castShadow, receiveShadow: true })
  }

  /** The node of a name, in any case. */
  node(name: string): Object3D | null {
    return this.#nodes.find(({ node }) => node.name.toLowerCase() === name.toLowerCase())?.node ?? null
  }

  /** Where that node was in `object` at first. */
  point(name: string): Vector3 | null {
    const wanted = this.node(name)
    return this.#nodes.find(({ node }) => node === wanted)?.point.clone() ?? null
  }

  dispose(): void {
    for (const mesh of this.meshes) mesh.dispose()
    for (const skin of this.meshes.filter(isSkin)) skin.skeleton.dispose()
  }
}
