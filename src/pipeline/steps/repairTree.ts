import type { Document, Node } from '@gltf-transform/core'
import { show } from '../../systems/base/errors.js'
import { vertexCount } from '../gltf/arrays.js'
import { sceneOf } from '../gltf/view.js'
import { count } from '../terminal.js'
import { ownMesh } from './bindPose.js'
import type { Reporting } from './report.js'

const lineOf = (node: Node | null): Node[] => (node ? [node, ...lineOf(node.getParentNode())] : [])
const topOf = (node: Node): Node => lineOf(node).at(-1)!

/** A skin needs weights, and weights a skin. */
function matchSkins(node: Node, { onRepair }: Reporting): void {
  const primitives = node.getMesh()?.listPrimitives() ?? []
  const weighted = primitives.some((it) => it.getAttribute('JOINTS_0') && it.getAttribute('WEIGHTS_0'))
  if (node.getSkin() && !(weighted && node.getSkin()!.listJoints().length > 0)) {
    node.setSkin(null)
    onRepair?.(`Took the skin off ${show(node.getName())}, which has no weights.`)
  }
  if (node.getSkin() || !primitives.some((it) => it.getAttribute('JOINTS_0'))) return
  for (const primitive of ownMesh(node))
    for (const semantic of primitive.listSemantics())
      if (/^(JOINTS|WEIGHTS)_/.test(semantic)) primitive.setAttribute(semantic, null)
  onRepair?.(`Took the weights off ${show(node.getName())}, which has no skin.`)
}

/** Leaves one scene, which holds every joint of its skins under one node each. */
export function repairTree(document: Document, reporting: Reporting): void {
  const root = document.getRoot()
  const scene = sceneOf(document) ?? document.createScene()
  root.setDefaultScene(scene)
  const others = root.listScenes().filter((other) => other !== scene)
  for (const other of others) other.dispose()
  if (others.length > 0) reporting.onWarning?.(`Left out ${count(others.length, 'scene')} beside the default one.`)

  for (const mesh of root.listMeshes()) {
    for (const primitive of mesh.listPrimitives())
      if (vertexCount(primitive) === 0 || primitive.getIndices()?.getCount() === 0) primitive.dispose()
    if (mesh.listPrimitives().length === 0) mesh.dispose()
  }
  const shown = new Set<Node>()
  scene.traverse((node) => void shown.add(node))
  for (const node of shown) {
    matchSkins(node, reporting)
    const [rotation, length] = [node.getRotation(), Math.hypot(...node.getRotation())]
    if (Math.abs(length - 1) > 1e-6)
      node.setRotation(length > 0 ? (rotation.map((x) => x / length) as typeof rotation) : [0, 0, 0, 1])
    if (node.getWeights().length !== node.getMesh()?.listPrimitives()[0].listTargets().length) node.setWeights([])
  }
  const worn = new Set([...shown].map((node) => node.getSkin()))
  for (const skin of root.listSkins()) {
    const joints = skin.listJoints()
    if (!worn.has(skin) && !(joints.length > 0 && joints.every((joint) => shown.has(joint)))) {
      skin.dispose()
      continue
    }
    const matrices = skin.getInverseBindMatrices()
    if (matrices && (matrices.getType() !== 'MAT4' || matrices.getCount() < joints.length))
      throw new Error(`A skin of ${count(joints.length, 'joint')} lacks their inverse bind matrices. Export it again.`)
    const tops = [...new Set(joints.map(topOf))]
    if (tops.length > 1) {
      scene.addChild(tops.reduce((parent, top) => parent.addChild(top), document.createNode()))
      reporting.onRepair?.(`Hung the ${tops.length} roots of a skeleton from one node.`)
    } else if (!scene.listChildren().includes(tops[0])) scene.addChild(tops[0])
    const skeleton = skin.getSkeleton()
    if (skeleton && !joints.every((joint) => lineOf(joint).includes(skeleton))) skin.setSkeleton(null)
  }
  scene.traverse((node) => void shown.add(node))
  for (const node of root.listNodes()) if (!shown.has(node)) node.dispose()
}
