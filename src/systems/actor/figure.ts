import { Group, Sphere, Vector3, type Bone, type Mesh, type Object3D, type SkinnedMesh } from 'three/webgpu'
import { Puppet } from '../animator/puppet.js'
import { isSkin, matrixWithin } from '../rig/body.js'
import type { Rig } from '../rig/rig.js'
import { stanceOf } from '../rig/stance.js'
import type { Warmable } from '../stage/warmup.js'
import { LocalSkeleton, LocalSkin } from './localSkin.js'

/** In heights: room in the bounds for what the rig was not measured with, such as hats, coats and morphs. */
const MARGIN = 0.12

function copyTree(node: Object3D, copies: Map<Object3D, Object3D>): Object3D {
  const copy = isSkin(node) ? new LocalSkin().copy(node, false) : node.clone(false)
  copies.set(node, copy)
  // A file's lights would recompile every lit material of the scene.
  for (const child of node.children) if (!('isLight' in child)) copy.add(copyTree(child, copies))
  return copy
}

/** A copy of a model, at rest, standing on its group's origin and facing −Z. It shares the model's geometry and materials. */
export class Figure implements Warmable {
  readonly object = new Group()
  readonly kernels = []
  readonly puppet: Puppet
  readonly meshes: Mesh[]
  readonly #skins: LocalSkin[] = []
  /** Each joint that moves vertices, and how far from it they reach in its own units. */
  readonly #flesh: { node: Object3D; reach: number }[]
  readonly #sphere = new Sphere()
  readonly #point = new Vector3()

  constructor(readonly rig: Rig) {
    const copies = new Map<Object3D, Object3D>()
    const root = copyTree(rig.model.scene, copies)
    root.visible = root.matrixAutoUpdate = true
    rig.upright.decompose(root.position, root.quaternion, root.scale)
    this.object.add(root)
    this.puppet = new Puppet(rig, copies)
    this.meshes = [...copies.values()].filter((node): node is Mesh => 'isMesh' in node)
    for (const mesh of this.meshes) mesh.receiveShadow = true

    for (const joint of rig.joints) {
      const [node, rest] = [copies.get(joint.node)!, stanceOf(rig).localRest(joint)]
      node.matrixAutoUpdate = true
      node.position.copy(rest.position)
      node.quaternion.copy(rest.quaternion)
      node.scale.copy(rest.scale)
    }
    this.#bindSkins(copies)
    this.#flesh = rig.joints
      .filter(({ bounds }) => !bounds.isEmpty())
      .map(({ node, bounds }) => ({
        node: copies.get(node)!,
        reach: bounds.max.clone().max(bounds.min.clone().negate()).length(),
      }))
  }

  /** Fits the bounds to the pose as it is now. `height` is the figure's, in world space. */
  bound(height: number): void {
    const sphere = this.#sphere
    const flesh = this.#flesh
    sphere.center.setFromMatrixPosition((this.puppet.bones.hips ?? flesh[0]?.node ?? this.object).matrixWorld)
    sphere.radius = 0
    for (let i = 0; i < flesh.length; i++) {
      const { matrixWorld } = flesh[i].node
      const distance = this.#point.setFromMatrixPosition(matrixWorld).distanceTo(sphere.center)
      sphere.radius = Math.max(sphere.radius, distance + flesh[i].reach * matrixWorld.getMaxScaleOnAxis())
    }
    sphere.radius += MARGIN * height
    for (const skin of this.#skins) skin.fit(sphere)
  }

  dispose(): void {
    this.object.removeFromParent()
    for (const mesh of this.meshes) mesh.dispose()
    for (const skin of this.meshes.filter(isSkin)) skin.skeleton.dispose()
  }

  /** Meshes that shared a skeleton and stand in one place go on sharing one. */
  #bindSkins(copies: Map<Object3D, Object3D>): void {
    const { scene } = this.rig.model
    const made: [SkinnedMesh, LocalSkeleton][] = []
    const alike = (a: SkinnedMesh, b: SkinnedMesh): boolean =>
      a.skeleton === b.skeleton &&
      a.bindMatrix.equals(b.bindMatrix) &&
      matrixWithin(a, scene).equals(matrixWithin(b, scene))
    for (const [source, copy] of copies) {
      if (!isSkin(source) || !(copy instanceof LocalSkin)) continue
      const { bones, boneInverses } = source.skeleton
      const shared = made.find(([other]) => alike(source, other))?.[1]
      copy.skeleton =
        shared ??
        new LocalSkeleton(
          bones.map((bone) => (copies.get(bone) ?? bone) as Bone),
          boneInverses,
          copy,
        )
      copy.boundingSphere = null!
      if (!shared) made.push([source, copy.skeleton as LocalSkeleton])
      if (bones.some((bone) => this.rig.jointOf.has(bone))) this.#skins.push(copy)
    }
  }
}
