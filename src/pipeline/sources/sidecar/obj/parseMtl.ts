import { FURTHEST } from '../../common/fields.js'
import { statementsOf, type Statement } from './statements.js'

export type MapKind = 'color' | 'normal' | 'emissive' | 'alpha'

export interface MtlMap {
  /** From the MTL file. */
  file: string
  clamp: boolean
  scale: number[]
  offset: number[]
}

export interface MtlMaterial {
  /** The path of the MTL file. */
  library: string
  /** By keyword, in lower case. */
  values: Map<string, number[]>
  maps: Map<MapKind, MtlMap>
  /** The keywords of maps that glTF has no place for. */
  unread: string[]
}

const VALUES = new Set(['kd', 'ke', 'ns', 'd', 'tr', 'pr', 'pm'])

/** Blender writes a normal map as `map_Bump`. */
const MAPS = new Map<string, MapKind>([
  ['map_kd', 'color'],
  ['norm', 'normal'],
  ['map_bump', 'normal'],
  ['map_ke', 'emissive'],
  ['map_d', 'alpha'],
])

/** Options come before the file's name, which may have spaces in it. */
const OPTION =
  /^-(?:(o|s|t|mm)((?:\s+[+-]?[\d.]+(?:e[+-]?\d+)?(?=\s)){1,3})|(blendu|blendv|bm|boost|cc|clamp|imfchan|texres|type)\s+(\S+))\s+/i

function mapOf(statement: Statement): MtlMap {
  const map: MtlMap = { file: statement.rest, clamp: false, scale: [], offset: [] }
  for (let option; (option = OPTION.exec(map.file)); map.file = map.file.slice(option[0].length)) {
    const values = option[2]?.trim().split(/\s+/).map(Number)
    if (values?.some((value) => !(Math.abs(value) <= FURTHEST)))
      throw statement.fault(
        'has a value that is no number, or is far too large. Export the file again.',
        option[0].trim(),
      )
    if (option[1] === 's') map.scale = values
    if (option[1] === 'o') map.offset = values
    if (option[3] === 'clamp') map.clamp = option[4] === 'on'
  }
  return { ...map, file: map.file.replace(/^"(.*)"$/, '$1') }
}

export function parseMtl(bytes: Uint8Array, path: string): Map<string, MtlMaterial> {
  const materials = new Map<string, MtlMaterial>()
  let material: MtlMaterial | undefined
  for (const statement of statementsOf(bytes, path)) {
    const { keyword, rest } = statement
    if (keyword === 'newmtl')
      materials.set(rest, (material = { library: path, values: new Map(), maps: new Map(), unread: [] }))
    // A colour may also be a spectrum or in CIE XYZ, and `d` a halo.
    else if (VALUES.has(keyword) && !/^(spectral|xyz|-halo)\b/.test(rest))
      material?.values.set(keyword, statement.numbers(1))
    else if (MAPS.has(keyword) && rest) material?.maps.set(MAPS.get(keyword)!, mapOf(statement))
    else if (/^(map_(?!ka$)\w{1,12}|bump|disp)$/.test(keyword) && rest) material?.unread.push(keyword)
  }
  return materials
}
