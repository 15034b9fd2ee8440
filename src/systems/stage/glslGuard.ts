import { vec4 } from 'three/tsl'
import { NodeMaterial, type Material, type Mesh, type Scene, type WebGPURenderer } from 'three/webgpu'

/** The part of the renderer that turns a classic material into nodes. */
interface Library {
  fromMaterial(material: Material): NodeMaterial | null
}

function describe(material: Material, scene: Scene): string {
  let user = ''
  scene.traverse((object) => {
    if ([(object as Mesh).material].flat().includes(material))
      user ||= object.name ? `"${object.name}"` : `a ${object.type}`
  })
  return `${material.name ? `"${material.name}" (${material.type})` : material.type}${user && ` on ${user}`}`
}

/** Leaves out what has a GLSL material, with one warning for each. three would draw it black. Returns the undo. */
export function guardAgainstGlsl(renderer: WebGPURenderer, scene: Scene): () => void {
  const library = renderer.library as unknown as Library
  const { fromMaterial } = library
  const warned = new WeakSet<Material>()
  library.fromMaterial = (material) => {
    const converted = fromMaterial.call(library, material)
    if (converted) return converted
    if (!warned.has(material)) {
      console.warn(
        `<World>: the material ${describe(material, scene)} is GLSL, which this renderer cannot run, so it is not drawn. Use a node material.`,
      )
    }
    warned.add(material)
    return Object.assign(new NodeMaterial(), { vertexNode: vec4(0, 0, 0, 1), fragmentNode: vec4(0) })
  }
  return () => void (library.fromMaterial = fromMaterial)
}
