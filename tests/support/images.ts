import { encode as encodePng } from 'fast-png'
import { encode as encodeJpeg } from 'jpeg-js'
import { createDefaultContainer, write as writeKtx } from 'three/addons/libs/ktx-parse.module.js'

export const RED = [255, 0, 0, 255]
export const BLUE = [0, 0, 255, 255]
const SIDE = 16

/** Red above blue, so that a flipped image shows. */
const picture = {
  width: SIDE,
  height: SIDE,
  data: Uint8Array.from({ length: SIDE * SIDE * 4 }, (_, i) => (i < SIDE * SIDE * 2 ? RED : BLUE)[i % 4]),
}

/** UASTC needs no encoder for a block of one colour: five bits for the mode, then RGBA. */
function ktx2() {
  const blocks = (SIDE / 4) ** 2
  const levelData = new Uint8Array(blocks * 16)
  for (let block = 0; block < blocks; block++) {
    const rgba = Buffer.from(block < blocks / 2 ? RED : BLUE).readUInt32LE()
    new DataView(levelData.buffer).setBigUint64(block * 16, 0x17n | (BigInt(rgba) << 5n), true)
  }
  const container = { ...createDefaultContainer(), pixelWidth: SIDE, pixelHeight: SIDE, levelCount: 1 }
  container.levels = [{ levelData, uncompressedByteLength: levelData.length }]
  Object.assign(container.dataFormatDescriptor[0], {
    colorModel: 166,
    texelBlockDimension: [3, 3, 0, 0],
    bytesPlane: [16, 0, 0, 0, 0, 0, 0, 0],
    samples: [
      { bitOffset: 0, bitLength: 127, channelType: 0, samplePosition: [0, 0, 0, 0], sampleLower: 0, sampleUpper: -1 },
    ],
  })
  return writeKtx(container)
}

/** Its rows run upwards, as in most TGA files. */
function tga() {
  const pixels = Array.from({ length: SIDE * SIDE }, (_, i) => (i < (SIDE * SIDE) / 2 ? [255, 0, 0] : [0, 0, 255]))
  return Uint8Array.from([0, 0, 2, ...Array(9).fill(0), SIDE, 0, SIDE, 0, 24, 0, ...pixels.flat()])
}

export const IMAGES = {
  png: () => encodePng(picture),
  jpeg: () => new Uint8Array(encodeJpeg(picture, 100).data),
  ktx2,
  tga,
}
