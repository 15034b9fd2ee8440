import { createWorld, Stage } from 'backlot/systems'
import { IcosahedronGeometry, PerspectiveCamera, PlaneGeometry, Scene } from 'three/webgpu'
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Figures } from '../../src/systems/figures/figures.js'
import { planPoses } from '../../src/systems/figures/impostorPoses.js'
import { FIGURE_CLIPS, Poses } from '../../src/systems/figures/poses.js'
import { pairTriangles, quadTopology } from '../../src/systems/figures/topology.js'

/** Each triangle that has an area, as text that keeps its winding. */
function trianglesOf(indices) {
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) => Array.from(indices.subarray(i * 3, i * 3 + 3)))
  return triangles
    .filter((corners) => new Set(corners).size === 3)
    .map((corners) => [0, 1, 2].map((k) => corners[(corners.indexOf(Math.min(...corners)) + k) % 3]).join())
    .toSorted()
}

test.each([
  ['a grid', new PlaneGeometry(1, 1, 7, 5).index.array, 2.2],
  ['a ball', mergeVertices(new IcosahedronGeometry(1, 3)).index.array, 2.2],
  ['loose, two-sided and repeated triangles', [0, 1, 2, 2, 1, 0, 3, 4, 5, 3, 4, 5, 6, 6, 7], 4],
])('the shared topology draws exactly the triangles of %s', (_, list, cornersEach) => {
  const indices = Uint16Array.from(list)
  const corners = pairTriangles({ indices, vertexCount: Math.max(...indices) + 1 })
  const drawn = quadTopology(corners.length).indices.map((corner) => corners[corner])
  expect(trianglesOf(drawn)).toEqual(trianglesOf(indices))
  expect(corners.length).toBeLessThanOrEqual((indices.length / 3) * cornersEach)
})

test('any number of further clips takes a bounded number of impostor poses', () => {
  const builtIn = planPoses(FIGURE_CLIPS.length).total
  for (const further of [1, 7, 64]) {
    const { runs, total } = planPoses(FIGURE_CLIPS.length + further)
    expect(runs[FIGURE_CLIPS.length].first).toBe(builtIn)
    expect(total - builtIn).toBeLessThanOrEqual(20)
    expect(runs.every(({ first, count }) => count > 0 && first + count <= total)).toBe(true)
  }
})

test('with no renderer nothing is loaded, and bad options are still refused', async () => {
  const stage = new Stage({ world: createWorld(), renderer: null, scene: new Scene(), camera: new PerspectiveCamera() })
  onTestFinished(() => stage.dispose())
  const make = (options) => new Figures(stage, { owner: '<Test>', poses: new Poses(10), ...options })
  const onError = vi.fn()
  const figures = make({ cast: [new Uint8Array(8)], onError })
  expect(figures.settled).toBe(true)
  expect(await figures.stats()).toEqual({ tiers: [0, 0, 0, 0], draws: 0, triangles: 0 })
  expect(onError).not.toHaveBeenCalled()

  const { size } = stage.features
  expect(() => make({ poses: new Poses(100_001) })).toThrow(/<Test>: capacity is 100001.*100000/)
  expect(() => make({ cast: 'a.glb' })).toThrow('<Test>: cast is "a.glb". Give a list of files.')
  expect(stage.features.size).toBe(size)
})
