import { GrassField, loadImageMap, Terrain } from 'backlot'
import { createRef } from 'react'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { Mesh, OrthographicCamera, PlaneGeometry, Raycaster, Vector3 } from 'three/webgpu'
import { describe, expect, test, vi } from 'vitest'
import { corpusFile } from '../support/corpus.js'
import { max, mean, min, open } from '../support/scene.js'

/** Looks down on a corner where four tiles meet, from near enough that every blade in the middle is drawn. */
const ABOVE = {
  quality: 'ultra',
  antialias: 'none',
  width: 64,
  height: 64,
  camera: { position: [0, 7, 0.01], target: [0, 0, 0], fov: 50 },
}
const worstGap = (blades, heightAt) => max(blades.map(({ x, y, z }) => Math.abs(y - heightAt(x, z))))
const within = (blades, half) => blades.filter(({ x, z }) => Math.abs(x) < half && Math.abs(z) < half)

describe('roots', () => {
  test.each([
    ['a slope', (x, z) => x * 0.5 + z * 0.2],
    ['rolling ground', (x, z) => Math.sin(x * 0.9) * 0.5 + Math.cos(z * 1.3) * 0.3],
    ['a sharp slanting ridge', (x, z) => 1 - Math.abs(x * 0.6 + z * 0.45 - 0.37)],
    ['a gentle ridge', (x) => -Math.abs(x - 1.5) * 0.06],
    ['a ridge beside a seam', (x, z) => -Math.abs(z - 0.13) * 0.8],
    ['a kerb', (x) => (x > 0.63 ? 0.12 : 0)],
    ['a cone', (x, z) => 1 - Math.hypot(x - 0.4, z + 1.3) * 0.7],
  ])('lie within 2 cm of %s', async (_, heightAt) => {
    const blades = await (await open(<GrassField heightAt={heightAt} />, ABOVE)).blades()
    expect(blades.length).toBeGreaterThan(6000)
    expect(worstGap(blades, heightAt)).toBeLessThan(0.02)
  })

  test.each([1, 0.5, 3])("lie on a terrain's triangles with cells of %f m", async (cellSize) => {
    const scene = await open(
      <>
        <Terrain heightAt={(x, z) => Math.sin(x * 1.1) * Math.sin(z * 0.8) * 0.6} cellSize={cellSize} distance={100} />
        <GrassField />
      </>,
      ABOVE,
    )
    const blades = await scene.blades()
    expect(blades.length).toBeGreaterThan(6000)
    expect(worstGap(blades, scene.world.scope.ground.heightAt)).toBeLessThan(0.02)
  })

  test('follow the ground when a region of it is invalidated', async () => {
    let lift = 0
    const scene = await open(
      <>
        <Terrain heightAt={(x) => (x > 0 ? x * lift : 0)} distance={100} />
        <GrassField />
      </>,
      ABOVE,
    )
    lift = 0.3
    scene.world.scope.ground.invalidate([0, -50, 50, 50])
    await scene.step()
    expect(worstGap(await scene.blades(), (x) => Math.max(x, 0) * 0.3)).toBeLessThan(0.02)
  })

  test('stay on a surface, up to its edge, and follow it when it moves', async () => {
    const surface = new Mesh(new PlaneGeometry(3, 3).rotateX(-Math.PI / 2).rotateY(Math.PI / 4))
    const scene = await open(<GrassField surface={surface} />, ABOVE)
    surface.position.set(0.3, 1, 0)
    await scene.step()
    const blades = await scene.blades()
    expect(max(blades.map(({ x, z }) => Math.abs(x - 0.3) + Math.abs(z)))).toBeLessThan(1.5 * Math.SQRT2 + 0.001)
    expect(blades.length / 9 / (4 / 0.135 ** 2)).toBeCloseTo(1, 1)
    expect(worstGap(blades, () => 1)).toBeLessThan(1e-4)
  })
})

describe('where it grows', () => {
  test('a surface smaller than a cell is found wherever it stands', async () => {
    const planter = new Mesh(new PlaneGeometry(0.6, 0.6).rotateX(-Math.PI / 2).translate(0.5, 0.4, 0.5))
    expect((await (await open(<GrassField surface={planter} />, ABOVE)).blades()).length).toBeGreaterThan(50)
  })

  test('an orthographic camera sees the same blades from any distance', async () => {
    const from = async (distance) => {
      const camera = Object.assign(new OrthographicCamera(-8, 8, 8, -8, 0.1, 1000), { manual: true })
      camera.position.setScalar(distance)
      camera.lookAt(0, 0, 0)
      return (await (await open(<GrassField />, { camera })).blades()).length
    }
    const near = await from(20)
    expect(near).toBeGreaterThan(2000)
    expect((await from(200)) / near).toBeCloseTo(1, 2)
  })

  test('the defaults are clumps of four on a 0.135 m grid, even across seams', async () => {
    const blades = within(await (await open(<GrassField />, ABOVE)).blades(), 2.7)
    expect(blades.length / (4 * 40 ** 2)).toBeCloseTo(1, 1)
    const clumps = blades.reduce(
      (map, { x, z }) => map.set(`${x} ${z}`, [...(map.get(`${x} ${z}`) ?? []), 0]),
      new Map(),
    )
    expect(new Set([...clumps.values()].map((clump) => clump.length))).toEqual(new Set([4]))
    expect(blades.filter(({ x }) => Math.abs(x) < 0.135).length / (4 * 80)).toBeCloseTo(1, 0.6)
    expect(min(blades.map((blade) => blade.length))).toBeGreaterThan(0.22 * 0.84)
    expect(max(blades.map((blade) => blade.length))).toBeLessThan(0.4 * 1.16)
  })

  let uncut
  test.each([
    ['a slanting road', (x, z) => Math.abs(x * 0.8 + z * 0.6 - 0.3) - 0.7],
    ['a path that runs between the samples', (x) => Math.abs(x - 0.5) - 0.45],
    ['a round plaza', (x, z) => Math.hypot(x - 0.5, z - 0.5) - 1.55],
    ['a corner that pokes over a seam', (x, z) => (x + 3 + Math.abs(z - 0.5) - 3.45) / Math.SQRT2],
  ])('the edge of %s is true within 20 cm', async (_, clearance) => {
    const blades = within(
      await (await open(<GrassField accept={(x, z) => clearance(x, z) > 0} />, ABOVE)).blades(),
      2.7,
    )
    uncut ??= within(await (await open(<GrassField />, ABOVE)).blades(), 2.7)
    const clear = (list) => list.filter(({ x, z }) => clearance(x, z) > 0.2).length
    expect(min(blades.map(({ x, z }) => clearance(x, z)))).toBeGreaterThan(-0.2)
    expect(clear(blades)).toBe(clear(uncut))
  })

  test('a density thins it in proportion', async () => {
    const blades = within(await (await open(<GrassField accept={() => 0.3} />, ABOVE)).blades(), 2.7)
    expect(blades.length / (4 * 40 ** 2)).toBeCloseTo(0.3, 1)
  })

  test('it keeps off a cliff, and grows on either side', async () => {
    const blades = await (
      await open(<GrassField heightAt={(x) => Math.min(Math.max(x - 0.3, 0), 1) * -2} />, ABOVE)
    ).blades()
    expect(blades.filter(({ x }) => x > 0.5 && x < 1.25)).toEqual([])
    expect(
      min([blades.filter(({ x }) => x > -0.2 && x < 0.25).length, blades.filter(({ x }) => x > 1.5 && x < 2).length]),
    ).toBeGreaterThan(400)
  })

  test('bounds make a patch, however small', async () => {
    const blades = await (await open(<GrassField bounds={[0.2, -0.9, 0.8, -0.1]} />, ABOVE)).blades()
    expect(blades.length).toBeGreaterThan(70)
    expect(blades.filter(({ x, z }) => x < 0.2 || x > 0.8 || z < -0.9 || z > -0.1)).toEqual([])
  })

  test('a heightAt that fails leaves that spot bare, and no more', async () => {
    const onError = vi.fn()
    const blades = await (
      await open(<GrassField heightAt={(x, z) => (Math.hypot(x, z) < 1.5 ? NaN : 0.5)} onError={onError} />, ABOVE)
    ).blades()
    expect(min(blades.map(({ x, z }) => Math.hypot(x, z)))).toBeCloseTo(1.52, 1)
    expect(worstGap(blades, () => 0.5)).toBeLessThan(1e-6)
    expect(onError).toHaveBeenCalledTimes(1)
  })

  test('leaving and returning gives the same blades', async () => {
    const scene = await open(<GrassField />, ABOVE)
    const before = await scene.blades()
    await scene.look([900, 7, 300], [900, 0, 299])
    await scene.look(ABOVE.camera.position, ABOVE.camera.target)
    expect(await scene.blades()).toEqual(before)
  })
})

describe('with distance', () => {
  test('blades get simpler, fewer and wider with no step, and are gone at 57 m', async () => {
    const field = createRef()
    const scene = await open(<GrassField ref={field} />, { quality: 'high', antialias: 'none' })
    const blades = (await scene.blades()).map((blade) => ({
      ...blade,
      distance: Math.hypot(blade.x, 1.6, blade.z - 6),
    }))
    expect(await field.current.stats()).toMatchObject({ path: 'compute', draws: 3, dropped: 0, drawn: blades.length })

    const ring = (from, to) =>
      blades.filter(({ x, z, distance }) => distance >= from && distance < to && Math.abs(x) < (6 - z) * Math.tan(0.5))
    const areaPerSquareMetre = (from) =>
      ring(from, from + 2).reduce((sum, { width, length }) => sum + width * length, 0) / (2 * (from + 1))
    for (let from = 5; from < 44; from += 2)
      expect(areaPerSquareMetre(from) / areaPerSquareMetre(3)).toBeCloseTo(0.95, 0.4)
    expect(mean(ring(40, 44).map((blade) => blade.width))).toBeGreaterThan(
      mean(ring(3, 5).map((blade) => blade.width)) * 5,
    )
    expect(new Set(ring(8.5, 9).map((blade) => blade.level))).toEqual(new Set([1, 2]))
    expect(areaPerSquareMetre(50.5) / areaPerSquareMetre(43)).toBeCloseTo(0.5, 0.7)
    expect(max(blades.map((blade) => blade.distance))).toBeCloseTo(56.9, 0.5)
  })

  test.each([
    [100, [0, 1.6, 0], [0, 1, -9]],
    [12, [0, 1.6, 0], [0, 0, -25]],
    [110, [0, 4, 0], [0, 0, -0.01]],
  ])('no blade is dropped with a %i° lens', async (fov, position, target) => {
    const field = createRef()
    await open(<GrassField ref={field} flowers={1} />, { camera: { fov, position, target } })
    expect(await field.current.stats()).toMatchObject({ dropped: 0, draws: 4 })
  })
})

describe('on the corpus', () => {
  test('it grows on the green of valley.png', async (context) => {
    const map = await loadImageMap(corpusFile(context, 'terrain/valley.png'))
    const mask = map.sampler({ size: 512, channel: 'g' })
    const scene = await open(
      <>
        <Terrain heightmap={map} range={[0, 60]} />
        <GrassField accept={mask} />
      </>,
    )
    const { heightAt } = scene.world.scope.ground
    await scene.look([17, heightAt(17, -16) + 4, -16], [17, heightAt(17, -30), -30])
    const blades = await scene.blades()
    const nearby = ({ x, z }) => max([-0.2, 0, 0.2].flatMap((dx) => [-0.2, 0, 0.2].map((dz) => mask(x + dx, z + dz))))
    expect(blades.length).toBeGreaterThan(2000)
    expect(worstGap(blades, heightAt)).toBeLessThan(0.02)
    expect(blades.filter((blade) => nearby(blade) === 0)).toEqual([])
  })

  test('it grows on mountains.glb scaled to a hillside', async (context) => {
    const { scene: model } = await new GLTFLoader().parseAsync(
      Uint8Array.from(corpusFile(context, 'terrain/mountains.glb')).buffer,
      '',
    )
    model.scale.set(14, 6, 14)
    const scene = await open(<GrassField surface={model} />, { camera: { position: [0, 14, 30], target: [0, 4, 0] } })
    const blades = await scene.blades()
    const topAt = (x, z) =>
      new Raycaster(new Vector3(x, 99, z), new Vector3(0, -1, 0)).intersectObject(model)[0]?.point.y
    expect(blades.length).toBeGreaterThan(3000)
    expect(worstGap(blades, topAt)).toBeLessThan(0.02)
  })
})
