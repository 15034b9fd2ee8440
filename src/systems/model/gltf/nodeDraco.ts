import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import { BufferAttribute, BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute } from 'three/webgpu'
import { startDecoder } from '../host.js'

const ARRAYS = {
  Float32Array: [Float32Array, 'DT_FLOAT32'],
  Int8Array: [Int8Array, 'DT_INT8'],
  Int16Array: [Int16Array, 'DT_INT16'],
  Uint8Array: [Uint8Array, 'DT_UINT8'],
  Uint16Array: [Uint16Array, 'DT_UINT16'],
  Uint32Array: [Uint32Array, 'DT_UINT32'],
} as const

type ArrayName = keyof typeof ARRAYS

interface DracoMesh {
  num_faces(): number
  num_points(): number
}

interface Draco extends Record<(typeof ARRAYS)[ArrayName][1], number> {
  HEAPU8: Uint8Array<ArrayBuffer>
  Mesh: new () => DracoMesh
  Decoder: new () => {
    DecodeArrayToMesh(bytes: Int8Array, length: number, mesh: DracoMesh): { ok(): boolean; error_msg(): string }
    GetAttributeByUniqueId(mesh: DracoMesh, id: number): { num_components(): number }
    GetAttributeDataArrayForAllPoints(mesh: DracoMesh, attribute: object, type: number, size: number, at: number): void
    GetTrianglesUInt32Array(mesh: DracoMesh, size: number, at: number): void
  }
  _malloc(size: number): number
  _free(at: number): void
  destroy(object: object): void
}

/** WebGPU wants each vertex to begin at a multiple of four bytes. */
function aligned(array: InstanceType<(typeof ARRAYS)[ArrayName][0]>, type: ArrayName, size: number) {
  const stride = (Math.ceil((size * array.BYTES_PER_ELEMENT) / 4) * 4) / array.BYTES_PER_ELEMENT
  if (stride === size) return new BufferAttribute(array, size)
  const padded = new ARRAYS[type][0]((array.length / size) * stride)
  array.forEach((value, i) => (padded[Math.floor(i / size) * stride + (i % size)] = value))
  return new InterleavedBufferAttribute(new InterleavedBuffer(padded, stride), size, 0)
}

function decode(draco: Draco, bytes: ArrayBuffer, ids: Record<string, number>, types: Record<string, ArrayName>) {
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()]
  const take = (type: ArrayName, length: number, write: (size: number, at: number) => void) => {
    const size = length * ARRAYS[type][0].BYTES_PER_ELEMENT
    const at = draco._malloc(size)
    write(size, at)
    const array = new ARRAYS[type][0](draco.HEAPU8.buffer.slice(at, at + size))
    draco._free(at)
    return array
  }
  try {
    const status = decoder.DecodeArrayToMesh(new Int8Array(bytes), bytes.byteLength, mesh)
    if (!status.ok()) throw new Error(`Draco: ${status.error_msg()}`)
    const index = take('Uint32Array', mesh.num_faces() * 3, (size, at) =>
      decoder.GetTrianglesUInt32Array(mesh, size, at),
    )
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(index, 1))
    for (const [name, type] of Object.entries(types)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, ids[name])
      const array = take(type, mesh.num_points() * attribute.num_components(), (size, at) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[ARRAYS[type][1]], size, at),
      )
      geometry.setAttribute(name, aligned(array, type, attribute.num_components()))
    }
    return geometry
  } finally {
    draco.destroy(mesh)
    draco.destroy(decoder)
  }
}

/** The part of three's DRACOLoader that its GLTFLoader calls, with no worker. */
export async function openNodeDraco(): Promise<DRACOLoader> {
  const draco = await startDecoder<Draco>('draco/gltf/draco_wasm_wrapper.js', 'draco/gltf/draco_decoder.wasm')
  const loader = {
    preload() {},
    decodeDracoFile: (
      bytes: ArrayBuffer,
      onLoad: (geometry: BufferGeometry) => void,
      ids: Record<string, number>,
      types: Record<string, ArrayName>,
    ) => onLoad(decode(draco, bytes, ids, types)),
  }
  return loader as unknown as DRACOLoader
}
