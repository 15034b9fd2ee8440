import type { Model, Rig } from 'backlot'
import { useEffect, useMemo } from 'react'
import { Bone, Group, Matrix4, MeshStandardMaterial, Skeleton, SkinnedMesh, type Object3D } from 'three/webgpu'
import { stickGeometry } from './stickGeometry.js'

function stickFigure(rig: Rig): {
  model: Model
  mesh: SkinnedMesh<ReturnType<typeof stickGeometry>, MeshStandardMaterial>
} {
  const scene = new Group()
  const twins = new Map<Object3D | null, Bone>()
  for (const { node, name, rest } of rig.joints) {
    const [bone, parent] = [Object.assign(new Bone(), { name }), twins.get(node.parent) ?? scene]
    bone.applyMatrix4(parent.matrixWorld.clone().invert().multiply(rest))
    parent.add(bone)
    bone.updateMatrixWorld()
    twins.set(node, bone)
  }
  const mesh = new SkinnedMesh(stickGeometry(rig), new MeshStandardMaterial({ vertexColors: true, roughness: 0.6 }))
  mesh.bind(new Skeleton([...twins.values()]), new Matrix4())
  const declared = Object.fromEntries(Object.entries(rig.bones).map(([bone, { node }]) => [bone, twins.get(node)]))
  return { mesh, model: { name: rig.model.name, format: 'object', scene: scene.add(mesh), clips: [], declared } }
}

/** A model for a rig that has no mesh: the same skeleton, with sticks for a body. */
export function useStickFigure(rig: Rig | null): Model | undefined {
  const figure = useMemo(() => rig && stickFigure(rig), [rig])
  // three uploads both again if StrictMode goes on using them.
  useEffect(() => () => [figure?.mesh.geometry, figure?.mesh.material].forEach((made) => made?.dispose()), [figure])
  return figure?.model
}
