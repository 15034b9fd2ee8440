import { clone } from 'three/addons/utils/SkeletonUtils.js'
import {
  Box3,
  ConeGeometry,
  Group,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  Vector3,
  type AnimationClip,
} from 'three/webgpu'
import { disposeModel, markOwned } from '../../systems/model/disposeModel.js'
import { nodesOf } from '../../systems/rig/body.js'
import type { Rig } from '../../systems/rig/rig.js'
import { carry } from '../audit/poses/affine.js'
import { Figure } from '../audit/poses/figure.js'
import { FRAMES } from './layout.js'
import { PITCH, VIEW } from './studio.js'

/** One cell: seconds into the clip, and radians that the figure has turned from facing the camera. */
export interface Frame {
  time: number
  turn: number
}

/** Cell widths: the figure's size where it has room, and what is kept clear round it. */
const SIZE = 0.95
const CLEAR = 0.03
/** The most that a strip is shrunk to fit, and the sizes from the body beyond which a prop is left out of view. */
const SMALLEST = 0.15
const PROP_REACH = 1.1
/** A drawn bone's radius, as a share of the figure's size. */
const BONE = 0.018

const TILT = new Matrix4().makeRotationX(PITCH)

/** Gives a skeleton with no mesh a cone for each bone. */
function addBones(nodes: readonly Object3D[], figure: Figure): void {
  const material = new MeshStandardMaterial({ color: '#c8743c', roughness: 0.7 })
  for (const joint of figure.rig.joints) {
    const offset = joint.node.position
    if (!joint.parent || joint.parent.container || offset.lengthSq() === 0) continue
    const radius = (BONE * figure.size) / joint.parent.rest.getMaxScaleOnAxis()
    const cone = new ConeGeometry(Math.min(radius, offset.length() / 3), offset.length(), 6)
    const mesh = new Mesh(cone.translate(0, offset.length() / 2, 0), material)
    mesh.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, offset.clone().normalize())
    nodes[figure.indexOf(joint.parent)].add(mesh)
  }
}

/** A copy of one actor in each cell. It takes over the rig's model, and frees it. */
export class LineUp {
  readonly object = new Group()
  readonly #figure: Figure
  readonly #copies: { stand: Group; nodes: Object3D[] }[]

  constructor(private readonly rig: Rig) {
    const figure = (this.#figure = new Figure(rig))
    this.#copies = Array.from({ length: FRAMES }, () => {
      const stand = Object.assign(new Group().add(clone(rig.model.scene)), { matrixAutoUpdate: false })
      const nodes = nodesOf(stand.children[0])
      if (figure.skinner.count === 0) addBones(nodes, figure)
      for (const node of nodesOf(stand)) {
        if ('isLight' in node) node.visible = false
        Object.assign(node, { castShadow: true, frustumCulled: false })
      }
      this.object.add(stand)
      return { stand, nodes }
    })
  }

  /** Poses the cells, each centred and all at one scale. With no clip they rest as the file does. */
  pose(clip: AnimationClip | null, frames: readonly Frame[]): void {
    const figure = this.#figure
    const binding = clip ? figure.armature.bind(clip) : []
    // A skeleton with no mesh rests wherever its file's origin is, and its clips stand on 0.
    const upright = this.rig.upright.clone()
    if (clip && figure.skinner.count === 0) upright.setPosition(0, 0, 0)
    const views = frames.map(({ time, turn }, i) => {
      figure.pose(binding, time)
      figure.armature.copyTo(this.#copies[i].nodes)
      const place = new Matrix4()
        .makeRotationY(Math.PI + turn)
        .scale(new Vector3().setScalar(SIZE / figure.size))
        .multiply(upright)
      const { x, z } = this.#bounds(place).getCenter(new Vector3())
      place.premultiply(new Matrix4().makeTranslation(-x, 0, -z))
      return { place, seen: this.#bounds(place.clone().premultiply(TILT)) }
    })
    const seen = views.reduce((whole, view) => whole.union(view.seen), new Box3())
    const [top, bottom] = [VIEW.top - CLEAR, VIEW.bottom + CLEAR]
    const fits = [(0.5 - CLEAR) / seen.max.x, top / seen.max.y, (top - bottom) / (seen.max.y - seen.min.y)]
    const zoom = Math.max(SMALLEST, Math.min(1, ...fits.filter((fit) => fit > 0)))
    // What goes under the floor, as a swimmer does, is lifted into view.
    const lift = Math.max(0, Math.min(bottom - seen.min.y * zoom, top - seen.max.y * zoom)) || 0
    views.forEach(({ place }, i) => {
      const { stand } = this.#copies[i]
      stand.matrix.makeScale(zoom, zoom, zoom).setPosition(i - (FRAMES - 1) / 2, lift, 0)
      stand.matrix.multiply(place)
      stand.matrixWorldNeedsUpdate = true
    })
  }

  dispose(): void {
    const whole = { ...this.rig.model, scene: this.object.removeFromParent() }
    markOwned(whole)
    disposeModel(whole)
  }

  #bounds(place: Matrix4): Box3 {
    const { skinner, body, owners, moves, size } = this.#figure
    const [box, point, middle] = [new Box3(), new Vector3(), new Vector3()]
    const add = (at: Vector3): unknown => Number.isFinite(at.lengthSq()) && box.expandByPoint(at.applyMatrix4(place))
    for (const { node, centre } of body) add(carry(moves, node, centre, point))
    carry(moves, body[0].node, body[0].centre, middle)
    const inBody = new Set(body.map(({ node }) => node))
    const points = skinner.skin()
    for (let vertex = 0; vertex < owners.length; vertex++) {
      point.fromArray(points, vertex * 3)
      if (inBody.has(owners[vertex]) || point.distanceTo(middle) < PROP_REACH * size) add(point)
    }
    return box
  }
}
