import { DetachedBindMode, Matrix4, Skeleton, SkinnedMesh, type Bone, type Sphere, type Vector3 } from 'three/webgpu'

/** A skeleton whose matrices are relative to its mesh. In world space they would lose a face's detail far from the origin. */
export class LocalSkeleton extends Skeleton {
  readonly #toMesh = new Matrix4()
  readonly #matrix = new Matrix4()

  constructor(
    bones: Bone[],
    inverses: Matrix4[],
    readonly mesh: SkinnedMesh,
  ) {
    super(bones, inverses)
  }

  override update(): void {
    const { bones, boneInverses, mesh } = this
    const toMesh = this.#toMesh.copy(mesh.matrixWorld).invert().premultiply(mesh.bindMatrix)
    for (let i = 0; i < bones.length; i++)
      this.#matrix
        .multiplyMatrices(toMesh, bones[i].matrixWorld)
        .multiply(boneInverses[i])
        .toArray(this.boneMatrices!, i * 16)
    if (this.boneTexture) this.boneTexture.needsUpdate = true
  }
}

/** The mesh of a `LocalSkeleton`. Raycasts and bounds still skin from the bones' world matrices. */
export class LocalSkin extends SkinnedMesh {
  readonly #world = new Matrix4()
  readonly #toMesh = new Matrix4()

  override copy(source: SkinnedMesh, recursive?: boolean): this {
    super.copy(source, recursive)
    this.bindMode = DetachedBindMode
    return this
  }

  /** Takes a sphere in world space for its bounds. The tight box is worked out again by whoever next asks for it. */
  fit(sphere: Sphere): void {
    ;(this.boundingSphere ??= sphere.clone()).copy(sphere).applyMatrix4(this.#fromWorld())
    this.boundingBox = null!
  }

  override applyBoneTransform<T extends Parameters<SkinnedMesh['applyBoneTransform']>[1]>(index: number, vector: T): T {
    const { bindMatrixInverse } = this
    this.bindMatrixInverse = this.#fromWorld()
    super.applyBoneTransform(index, vector as Vector3)
    this.bindMatrixInverse = bindMatrixInverse
    return vector
  }

  #fromWorld(): Matrix4 {
    if (!this.#world.equals(this.matrixWorld)) this.#toMesh.copy(this.#world.copy(this.matrixWorld)).invert()
    return this.#toMesh
  }
}
