import { Loader, Texture, type MeshPhongMaterial, type Object3D } from 'three/webgpu'
import { messageOf, show } from '../../base/errors.js'
import type { ParseContext } from '../context.js'
import { materialsOf, texturesOf } from '../disposeModel.js'
import { baseName, type Bytes, type ModelFile } from '../file.js'

const isEmbedded = (path: string): boolean => /^(blob|data):/.test(path)

/** Stands in for three's TextureLoader, and only notes what is asked for. */
export class TextureRequests extends Loader {
  readonly paths = new Map<Texture, string>()

  override load(path: string): Texture {
    const texture = new Texture()
    this.paths.set(texture, path)
    return texture
  }

  dispose(): void {
    for (const path of this.paths.values()) if (path.startsWith('blob:')) URL.revokeObjectURL(path)
  }
}

/** An FBX holds paths from its author's machine, so only the file's name is sure. */
async function findImage(file: ModelFile, path: string): Promise<Bytes> {
  if (isEmbedded(path)) return file.readSide(path)
  const name = encodeURIComponent(baseName(path))
  const onDisk = file.url?.protocol === 'file:'
  const media = onDisk ? baseName(file.url.pathname).replace(/\.\w+$/, '.fbm') : ''
  const elsewhere = onDisk ? [media, 'textures', 'Textures', '../textures', '../Textures'] : []
  const relative = /^(?!\/|\w+:).+\//.test(path) ? [path] : []
  return [...relative, ...elsewhere.map((folder) => `${folder}/${name}`)].reduce(
    (search, uri) => search.catch(() => file.readSide(uri)),
    file.readSide(name),
  )
}

function placed(image: Texture, asked: Texture): Texture {
  const { name, wrapS, wrapT, colorSpace, mapping, repeat, offset } = asked
  const texture = Object.assign(image.clone(), { name, wrapS, wrapT, colorSpace, mapping })
  // V runs upwards in FBX. It is turned here, since WebGL ignores flipY for bitmaps and compressed data has none.
  texture.repeat.set(repeat.x, -repeat.y)
  texture.offset.set(offset.x, 1 - offset.y)
  return texture
}

/** Mends what three reads differently from the tools that write FBX. */
function mendMaterial(material: MeshPhongMaterial, { paths }: TextureRequests): void {
  if (!material.map) return
  // A texture replaces the colour, which Maya then writes as black. three multiplies the two.
  if (material.color.getHex() === 0) material.color.set(0xffffff)
  // The colour's image is named as the transparency for the sake of its alpha. three would read its green.
  if (material.alphaMap && paths.get(material.alphaMap) === paths.get(material.map)) material.alphaMap = null
}

/** Fills each material's slots with decoded images, and empties those that have none, which would draw black. */
export async function fillTextures(root: Object3D, requests: TextureRequests, file: ModelFile, context: ParseContext) {
  const images = new Map<string, Promise<Texture | null>>()
  const decode = async (path: string, label: string): Promise<Texture | null> => {
    try {
      // An embedded image has lost its name, and of FBX's formats only TGA needs one.
      return await context.decodeImage(await findImage(file, path), isEmbedded(path) ? `${label}.tga` : label)
    } catch (error) {
      context.warn(`is drawn without its texture ${show(label)}: ${messageOf(error)}.`)
      return null
    }
  }
  for (const material of materialsOf(root)) mendMaterial(material as MeshPhongMaterial, requests)
  const fills = [...materialsOf(root)].flatMap((material) =>
    texturesOf(material).map(async ([slot, asked]) => {
      const path = requests.paths.get(asked)
      if (path && !images.has(path)) images.set(path, decode(path, isEmbedded(path) ? asked.name : baseName(path)))
      const image = path ? await images.get(path) : null
      Object.assign(material, { [slot]: image && placed(image, asked) })
    }),
  )
  await Promise.all(fills)
}
