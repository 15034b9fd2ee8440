import sharp from 'sharp'
import { Texture, TextureLoader } from 'three/webgpu'
import { fetchOrThrow } from '../../systems/base/loading.js'

async function decode(url: string): Promise<{ data: Uint8Array; width: number; height: number }> {
  const image = sharp(await (await fetchOrThrow(url)).arrayBuffer())
  const { data, info } = await image.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true })
  return { data: new Uint8Array(data), width: info.width, height: info.height }
}

/** Lets three's TextureLoader, and so `useTexture` and `useGLTF`, work where there is no `<img>`. */
export function installTextureLoader(): void {
  TextureLoader.prototype.load = function (name, onLoad, _, onError) {
    const texture = new Texture<HTMLImageElement>()
    const url = this.manager.resolveURL(this.path + name)
    this.manager.itemStart(url)
    void decode(url)
      .then(
        (image) => {
          Object.assign(texture, { image, isDataTexture: true, needsUpdate: true })
          onLoad?.(texture)
        },
        (cause: Error) => {
          this.manager.itemError(url)
          if (onError) onError(cause)
          else throw new Error(`the texture ${JSON.stringify(name)} would not load: ${cause.message}`, { cause })
        },
      )
      .finally(() => this.manager.itemEnd(url))
    return texture
  }
}
