import { Texture } from 'three/webgpu'
import type { ParseContext } from '../../systems/model/context.js'
import { openFile, type Bytes, type ModelFile } from '../../systems/model/file.js'
import type { Model } from '../../systems/model/model.js'
import { parseModel, refusal } from '../../systems/model/parseModel.js'

/** Parses with the game's own loader. By default images stay encoded. It throws a sentence that names the file. */
export async function parseFile(
  name: string,
  open: () => Promise<ModelFile>,
  { decodeImage = async () => new Texture(), warn = () => {} }: Partial<ParseContext>,
): Promise<Model> {
  try {
    return await parseModel(await open(), { decodeImage, warn })
  } catch (cause) {
    throw new Error(refusal('', name, cause).message.slice(': '.length), { cause })
  }
}

/** A shipped GLB must be whole, so nothing that it points to is fetched. */
export function openShipped(bytes: Bytes, name: string, context: Partial<ParseContext> = {}): Promise<Model> {
  const open = async (): Promise<ModelFile> => {
    const file = await openFile(bytes, { name })
    const readSide = (uri: string): Promise<Bytes> =>
      uri.startsWith('data:') ? file.readSide(uri) : Promise.reject(new Error('it is not inside the GLB'))
    return { ...file, readSide }
  }
  return parseFile(name, open, context)
}
