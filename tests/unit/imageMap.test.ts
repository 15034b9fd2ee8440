import { ImageMap, loadImageMap } from 'backlot/systems'
import { encode } from 'fast-png'
import { expect, test } from 'vitest'

test('an image is centred, with its top toward −Z, and mirrored beyond its edges', () => {
  const read = new ImageMap({ width: 2, height: 2, data: Float32Array.of(0, 1, 0.25, 0.5) }).sampler({ size: 10 })
  expect([read(-5, -5), read(5, -5), read(-5, 5), read(0, -5), read(7, -5)]).toEqual([
    0,
    1,
    0.25,
    0.5,
    expect.closeTo(0.8),
  ])
})

test.each([
  ['16-bit grey', { channels: 1, depth: 16, data: Uint16Array.of(1, 65535) }, 'r', [1 / 65535, 1]],
  ['grey with alpha', { channels: 2, data: Uint8Array.of(51, 0, 255, 255) }, 'g', [0.2, 1]],
  ['RGBA where alpha is 0', { channels: 4, data: Uint8Array.of(9, 102, 9, 0, 9, 204, 9, 0) }, 'g', [0.4, 0.8]],
  ['RGB read for alpha', { channels: 3, data: new Uint8Array(6) }, 'a', [1, 1]],
  ['1-bit grey', { channels: 1, depth: 1, data: Uint8Array.of(0b01000000) }, 'r', [0, 1]],
  [
    'a palette',
    {
      channels: 1,
      data: Uint8Array.of(1, 0),
      palette: [
        [255, 0, 0],
        [0, 0, 51],
      ],
    },
    'b',
    [0.2, 0],
  ],
])('a PNG in %s keeps its values', async (_, png, channel, expected) => {
  const read = (await loadImageMap(encode({ width: 2, height: 1, ...png }))).sampler({ size: 2, channel })
  expect([read(-1, 0), read(1, 0)]).toEqual(expected.map((value) => expect.closeTo(value, 6)))
})

test('smoothing takes the terraces out of an 8-bit slope, and moves nothing by more than half a step', () => {
  const map = new ImageMap({
    width: 64,
    height: 64,
    data: Uint8Array.from({ length: 64 * 64 }, (_, i) => Math.round((i % 64) / 5)),
  })
  const [raw, smooth] = [map.sampler({ size: 63 }), map.sampler({ size: 63, smooth: true })]
  for (let x = -20.5; x < 20; x++) {
    expect((smooth(x + 1, 0) - smooth(x, 0)) * 255).toBeCloseTo(0.2, 1)
    expect(Math.abs(smooth(x, 0) - raw(x, 0)) * 255).toBeLessThanOrEqual(0.501)
  }
})

test('a broken or oversized file is refused with its cause', async () => {
  const file = encode({ width: 2, height: 1, channels: 1, data: new Uint8Array(2) })
  await expect(loadImageMap(file.slice(0, 40))).rejects.toThrow(/loadImageMap: the image .* would not load/)
  await expect(loadImageMap(new TextEncoder().encode('<html>'))).rejects.toThrow(/not a PNG/)
  new DataView(file.buffer, file.byteOffset).setUint32(16, 90000)
  await expect(loadImageMap(file)).rejects.toThrow(/90000 × 1 pixels/)
})
