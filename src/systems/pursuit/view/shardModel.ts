import { ExtrudeGeometry, Shape, Vector2, type BufferGeometry } from 'three/webgpu'
import { PropBuilder, type Finish } from '../../props/propBuilder.js'

const PLATE: Finish = { color: '#4a4550', roughness: 0.55, metal: 1 }
/** With no metal, it glows with its instance's heat. */
const TORN: Finish = { color: '#2a1a14', roughness: 1 }

// prettier-ignore
const OUTLINE = [[-1, -0.55], [0.35, -0.7], [0.55, -0.3], [1.15, -0.2], [0.7, 0.15], [0.85, 0.6], [0.2, 0.35], [-0.15, 0.75], [-0.45, 0.3], [-0.95, 0.45]] as const

/** A bent plate with torn edges, about 2 m across. */
export function createShardModel(): BufferGeometry {
  const outline = new Shape(OUTLINE.map(([x, y]) => new Vector2(x, y)))
  const plate = new ExtrudeGeometry(outline, { depth: 0.16, bevelEnabled: false })
  const builder = new PropBuilder().add(plate, (_, normal) => (Math.abs(normal.z) > 0.5 ? PLATE : TORN))
  const model = builder.build()
  const { position } = model.attributes
  for (let i = 0; i < position.count; i++) position.setZ(i, position.getZ(i) + Math.abs(position.getX(i)) * 0.45 - 0.3)
  model.computeVertexNormals()
  return model
}
