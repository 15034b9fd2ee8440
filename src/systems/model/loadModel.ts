import type { WebGPURenderer } from 'three/webgpu'
import { Check } from '../base/check.js'
import { disposeModel, markOwned } from './disposeModel.js'
import { isUrl, nameOf, openFile, type FileSource } from './file.js'
import { ImageDecoder } from './images/imageDecoder.js'
import type { Model } from './model.js'
import { isLoaded, modelOf, type LoadedSource } from './modelOf.js'
import { parseModel, refusal } from './parseModel.js'

export { disposeModel, isLoaded, modelOf, type LoadedSource }

/** An entry of the module that `backlot build` writes. */
export interface BuiltActor {
  readonly url: string
}

/** A file's address or its bytes, what a loader has made of it, or a built actor. In Node, a path too. */
export type ModelSource = FileSource | LoadedSource | BuiltActor

export interface LoadModelOptions {
  signal?: AbortSignal
  /** An initialised renderer. With it, KTX2 textures stay compressed on the GPU. */
  renderer?: WebGPURenderer
  /** What to call the model. Default: the file's name. */
  name?: string
  /** The buffers and textures that a dropped file refers to, found by name. */
  files?: Iterable<File>
  /** Receives what the model loads without, such as a missing texture. Default: `console.warn`. */
  onWarning?: (message: string) => void
  /** @internal The component that errors name. */
  owner?: string
}

const isBuilt = (source: unknown): source is BuiltActor =>
  typeof (source as BuiltActor | null)?.url === 'string' && !isLoaded(source)

function isFile(source: unknown): source is FileSource {
  if (typeof source === 'string') return source !== ''
  // The tag, since instanceof fails for a buffer from another realm.
  const isBuffer = Object.prototype.toString.call(source) === '[object ArrayBuffer]'
  return isUrl(source) || source instanceof Blob || isBuffer || ArrayBuffer.isView(source)
}

/** Loads a GLB, glTF, VRM, FBX or BVH file, told apart by content. Free the result with `disposeModel`. */
export async function loadModel(given: ModelSource, options: LoadModelOptions = {}): Promise<Model> {
  const source = isBuilt(given) ? given.url : given
  const { signal, renderer, files, onWarning = console.warn, owner = 'loadModel' } = options
  signal?.throwIfAborted()
  if (isLoaded(source)) return modelOf(source, options.name)
  if (!isFile(source))
    new Check(owner).refuse('the model', source, 'Give a URL, a File, bytes, an Object3D or what a loader returned.')
  const name = options.name ?? nameOf(source)
  const images = new ImageDecoder(renderer)
  let model: Model | undefined
  try {
    model = await parseModel(await openFile(source, { name, files, signal }), {
      decodeImage: (bytes, imageName) => images.decode(bytes, imageName),
      warn: (problem) => signal?.aborted || onWarning(`${owner}: ${JSON.stringify(name)} ${problem}`),
    })
    markOwned(model)
    signal?.throwIfAborted()
    return model
  } catch (cause) {
    if (model) disposeModel(model)
    signal?.throwIfAborted()
    throw refusal(owner, name, cause)
  } finally {
    await images.dispose()
  }
}
