import { Ray, Vector3, type Matrix4, type Mesh, type Object3D, type Vector3Like } from 'three/webgpu'
import type { Figure } from '../../actor/figure.js'
import { isSkin } from '../../rig/body.js'
import type { HumanBone } from '../../rig/humanoid.js'

/** The trunk includes the legs and whatever is worn on them. */
export type Region = 'trunk' | 'head' | 'rightLowerArm' | 'leftHand' | 'rightHand'

function regionOf(bone: string): Region | null {
  if (bone === 'head' || bone === 'rightLowerArm') return bone
  if (bone.endsWith('Arm')) return null
  if (/Hand|Thumb|Index|Middle|Ring|Little/.test(bone)) return bone.startsWith('left') ? 'leftHand' : 'rightHand'
  return 'trunk'
}

function regionsOf({ puppet }: Figure): (node: Object3D | null) => Region | null {
  const named = new Map(Object.entries(puppet.bones).map(([bone, node]) => [node, bone as HumanBone]))
  const above = (node: Object3D | null): Region | null =>
    node ? (named.has(node) ? regionOf(named.get(node)!) : above(node.parent)) : 'trunk'
  return above
}

/** What a skinned figure holds, such as a sword: rigid meshes that hang from its hands. */
export function heldBy(figure: Figure): Mesh[] {
  const above = regionsOf(figure)
  return figure.meshes.some(isSkin)
    ? figure.meshes.filter((mesh) => !isSkin(mesh) && above(mesh)?.endsWith('Hand'))
    : []
}

/** A figure's skin and clothes, as it was posed when this was made. */
export class Surface {
  /** Three corners for each triangle. */
  readonly corners: Record<Region, Vector3[]> = { trunk: [], head: [], rightLowerArm: [], leftHand: [], rightHand: [] }

  /** @param fromWorld From world space to the one to measure in. */
  constructor(figure: Figure, fromWorld: Matrix4) {
    const above = regionsOf(figure)
    for (const mesh of figure.meshes) {
      const { index, attributes } = mesh.geometry
      const regions = isSkin(mesh) ? mesh.skeleton.bones.map(above) : null
      const whole = above(mesh)
      if (!attributes.position || !mesh.visible) continue
      const regionAt = (vertex: number): Region | null => {
        if (!regions) return whole
        const { skinIndex, skinWeight } = attributes
        let most = 0
        for (let k = 1; k < 4; k++)
          if (skinWeight.getComponent(vertex, k) > skinWeight.getComponent(vertex, most)) most = k
        return regions[skinIndex.getComponent(vertex, most)]
      }
      const matrix = fromWorld.clone().multiply(mesh.matrixWorld)
      const vertices = Array.from({ length: attributes.position.count }, (_, i) => ({
        point: mesh.getVertexPosition(i, new Vector3()).applyMatrix4(matrix),
        region: regionAt(i),
      }))
      for (let i = 0; i + 2 < (index ?? attributes.position).count; i += 3) {
        const [a, b, c] = [i, i + 1, i + 2].map((k) => vertices[index?.getX(k) ?? k])
        const region = b.region === c.region ? b.region : a.region
        if (region) this.corners[region].push(a.point, b.point, c.point)
      }
    }
  }

  /** Metres along a ray to where it last leaves a region, or 0 if it never meets it. */
  exit(region: Region, from: Vector3Like, direction: Vector3Like): number {
    const ray = new Ray(new Vector3().copy(from), new Vector3().copy(direction).normalize())
    const [corners, hit] = [this.corners[region], new Vector3()]
    let farthest = 0
    for (let i = 0; i < corners.length; i += 3)
      if (ray.intersectTriangle(corners[i], corners[i + 1], corners[i + 2], false, hit))
        farthest = Math.max(farthest, hit.distanceTo(ray.origin))
    return farthest
  }
}
