import type { Document, Node, Skin } from '@gltf-transform/core'
import type { Matrix4 } from 'three/webgpu'
import { inverseBindsOf } from '../../gltf/inverseBinds.js'
import { addMatrices } from '../common/geometry.js'
import { looseName } from '../common/names.js'
import { areAlike } from '../common/skins.js'

/** Without the namespace that an exporter puts first, as in `mixamorig:Hips` and, from FBX, `mixamorigHips`. */
const bareName = (name: string): string => looseName(name.replace(/^(.*[:|]|mixamorig\d*)/, ''))

/** Spellings that are tried in turn. */
const FORMS = [(name: string): string => name, looseName, bareName]

/** The one skeleton that all of a doll's parts go on. */
export class DollSkeleton {
  readonly joints: Node[]
  readonly inverses: Matrix4[]
  readonly #skins: Skin[]
  readonly #byName: Map<string, Node>[]

  constructor(
    readonly document: Document,
    skin: Skin,
  ) {
    this.joints = skin.listJoints()
    this.inverses = inverseBindsOf(skin)
    this.#skins = [skin]
    const nodes = [...this.joints, ...document.getRoot().listNodes()].filter((node) => node.getName()).toReversed()
    this.#byName = FORMS.map((form) => new Map(nodes.map((node) => [form(node.getName()), node])))
  }

  /** A joint or, failing that, another node such as a socket. */
  find(name: string): Node | undefined {
    return FORMS.map((form, i) => this.#byName[i].get(form(name))).find(Boolean)
  }

  /** The place among the joints, or −1. */
  placeOf(name: string): number {
    return this.joints.indexOf(this.find(name)!)
  }

  /** The doll's own skin, or one on the same joints for a part that was bound to other proportions. */
  skinWith(inverses: readonly Matrix4[]): Skin {
    const known = this.#skins.find((skin) => inverseBindsOf(skin).every((inverse, j) => areAlike(inverse, inverses[j])))
    if (known) return known
    const skin = this.document.createSkin().setInverseBindMatrices(addMatrices(this.document, inverses))
    this.#skins.push(this.joints.reduce((all, joint) => all.addJoint(joint), skin))
    return skin
  }
}
