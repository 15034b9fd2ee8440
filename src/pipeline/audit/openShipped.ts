import { Texture } from 'three/webgpu'
import { openFile, type Bytes } from '../../systems/model/file.js'
import type { Model } from '../../systems/model/model.js'
import { parseModel, refusal } from '../../systems/model/parseModel.js'

/** A shipped GLB must be whole, so nothing that it points to is fetched. */
async function refuseSide(): Promise<never> {
  throw new Error('it is not inside the GLB')
}

/** Loads a GLB with the game's own loader, but leaves its images encoded. */
export async function openShipped(
  bytes: Bytes,
  name: string,
  warn: (problem: string) => void = () => {},
): Promise<Model> {
  try {
    const file = await openFile(bytes, { name })
    const readSide = (uri: string): Promise<Bytes> => (uri.startsWith('data:') ? file.readSide(uri) : refuseSide())
    return await parseModel({ ...file, readSide }, { decodeImage: async () => new Texture(), warn })
  } catch (cause) {
    throw new Error(refusal('', name, cause).message.slice(': '.length), { cause })
  }
}
