import { loadModel } from 'backlot'
import { AmbientLight, OrthographicCamera, Scene, WebGPURenderer } from 'three/webgpu'

/** Draws the files in `?files` side by side. One that ends in `?alone` is loaded with no renderer. */
export async function showModels() {
  const query = new URLSearchParams(location.search)
  const files = query.get('files').split(',')
  const renderer = await new WebGPURenderer({ forceWebGL: query.has('webgl') }).init()
  renderer.setSize(innerWidth, innerHeight)
  document.body.append(renderer.domElement)
  const scene = new Scene().add(new AmbientLight(0xffffff, 3))
  try {
    const models = await Promise.all(files.map((file) => loadModel(file, file.endsWith('?alone') ? {} : { renderer })))
    for (const [i, model] of models.entries()) {
      model.scene.position.x = 2 * i + 1
      model.scene.scale.setScalar(model.format === 'fbx' ? 0.01 : 1)
      scene.add(model.scene)
    }
    renderer.render(scene, new OrthographicCamera(0, 2 * files.length, 2, 0, -5, 5))
    document.title = 'drawn'
  } catch (error) {
    document.title = error.message
  }
}
