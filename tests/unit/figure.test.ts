import { Color, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Triangle, Vector3 } from 'three/webgpu'
import { expect, test } from 'vitest'
import { appearanceOf, type Appearance } from '../../src/systems/cast/appearance.js'
import { SLOTS } from '../../src/systems/cast/figure/palette.js'
import { createPerson, createPersonGeometry } from '../../src/systems/cast/person.js'
import { CAST_BONES, CAST_HEIGHT, SOLE } from '../../src/systems/cast/skeleton.js'

const MAX_TRIANGLES = 3000

const looks = Array.from({ length: 4000 }, (_, seed) => appearanceOf(seed))
const people = looks.slice(0, 40).map((look) => createPersonGeometry(look))

const trianglesOf = (look: Appearance) => createPersonGeometry(look).index.count / 3
const pointsOf = ({ attributes: { position } }) =>
  Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i))
const slotOf = (geometry, vertex) => SLOTS[geometry.attributes.paint.getX(vertex)]

/** One of each combination of some traits that seeds give. */
function combinations(traits: (keyof Appearance)[]): Partial<Appearance>[] {
  const picked = looks.map((look) => Object.fromEntries(traits.map((trait) => [trait, look[trait]])))
  return [...new Map(picked.map((part) => [JSON.stringify(part), part])).values()]
}

test('the costliest head on the costliest outfit is within the triangle budget', () => {
  const face = { ...looks[0].face, smile: 1, freckles: 1 }
  const costliest = (base: Appearance, parts: Partial<Appearance>[]) =>
    parts
      .map((part) => ({ ...base, ...part }))
      .map((look) => ({ look, count: trianglesOf(look) }))
      .reduce((a, b) => (b.count > a.count ? b : a))
  const hair = costliest({ ...looks[0], face, frame: 0, glasses: 'round' }, combinations(['hair', 'hat']))
  const head = costliest(hair.look, combinations(['beard']))
  const whole = costliest(head.look, combinations(['top', 'sleeves', 'pattern', 'scarf', 'bottom', 'shoes']))
  expect(whole.count).toBeLessThanOrEqual(MAX_TRIANGLES)
  for (const person of people) expect(person.index.count / 3).toBeLessThanOrEqual(whole.count)
})

test('a seed always gives the same figure, also after a trip through JSON', () => {
  const again = createPersonGeometry(JSON.parse(JSON.stringify(appearanceOf('7'))))
  for (const [name, { array }] of Object.entries(people[7].attributes))
    expect(again.attributes[name].array).toEqual(array)
})

test('any two of twenty differ in at least three things that show from afar', () => {
  const traits = ({ hair, hat, top, bottom, palette }) => [
    hair,
    hat,
    top,
    bottom,
    palette.top,
    palette.bottom,
    palette.skin,
    palette.hair,
  ]
  const twenty = looks.slice(1, 21).map(traits)
  twenty.forEach((one, i) => {
    for (const other of twenty.slice(i + 1))
      expect(one.filter((trait, k) => trait !== other[k]).length).toBeGreaterThanOrEqual(3)
  })
})

test('heights span 1.55 to 1.95 m', () => {
  const heights = looks.map(({ height }) => height).sort((a, b) => a - b)
  expect(heights[0]).toBeGreaterThanOrEqual(1.55)
  expect(heights[0]).toBeLessThan(1.56)
  expect(heights.at(-1)).toBeGreaterThan(1.94)
  expect(heights.at(-1)).toBeLessThanOrEqual(1.95)
})

test('every number is finite, normals are unit, and weights sum to 1 over bones that exist', () => {
  for (const { attributes } of people) {
    for (const { array } of Object.values(attributes)) expect(array.every(Number.isFinite)).toBe(true)
    const { normal, skinIndex, skinWeight } = attributes
    let worst = 0
    for (let i = 0; i < normal.count; i++) {
      const weight = skinWeight.getX(i) + skinWeight.getY(i) + skinWeight.getZ(i) + skinWeight.getW(i)
      worst = Math.max(
        worst,
        Math.abs(weight - 1),
        Math.abs(Math.hypot(normal.getX(i), normal.getY(i), normal.getZ(i)) - 1),
      )
    }
    expect(worst).toBeLessThan(1e-5)
    expect(Math.max(...skinIndex.array)).toBeLessThan(CAST_BONES.length)
  }
})

test('a colour is its slot of the palette times its shade, and never above 1', () => {
  const { color, paint } = people[3].attributes
  for (let i = 0; i < color.count; i += 7) {
    const expected = new Color(looks[3].palette[slotOf(people[3], i)]).multiplyScalar(paint.getY(i))
    expect(color.getY(i)).toBeCloseTo(expected.g, 5)
  }
  for (const person of people) expect(Math.max(...person.attributes.color.array)).toBeLessThanOrEqual(1)
})

test('soles lie on 0 where the skeleton says, the bare crown is at its height, and the eyes face −Z', () => {
  const bald = createPersonGeometry({ ...looks[0], hair: 'bald', hat: 'none' })
  const points = pointsOf(bald)
  expect(Math.max(...points.map(({ y }) => y))).toBeCloseTo(CAST_HEIGHT, 5)
  expect(Math.max(...points.filter((_, i) => slotOf(bald, i) === 'iris').map(({ z }) => z))).toBeLessThan(-0.08)
  for (const person of people) {
    const soles = pointsOf(person).filter(({ y }) => y < 0.005)
    expect(soles.every(({ y }) => y === 0)).toBe(true)
    expect(Math.min(...soles.map(({ z }) => z))).toBeCloseTo(SOLE.tip, 5)
    expect(Math.max(...soles.map(({ z }) => z))).toBeCloseTo(SOLE.heel, 5)
  }
})

test('the heaviest hips and belly leave room for hanging arms', () => {
  for (const part of combinations(['top']))
    for (const frame of [0, 1]) {
      const points = pointsOf(createPersonGeometry({ ...looks[0], ...part, frame, weight: 1 }))
      const trunk = points.filter(({ x, y }) => y > 0.8 && y < 1.12 && Math.abs(x) < 0.28)
      expect(Math.max(...trunk.map(({ x }) => x))).toBeLessThan(0.22)
    }
})

test('from all round, what is seen first faces the viewer, as do its normals', () => {
  const material = new MeshBasicMaterial({ side: DoubleSide })
  let [hits, wrong] = [0, 0]
  people.slice(0, 12).forEach((geometry, seed) => {
    const mesh = new Mesh(geometry, material)
    for (let i = 0; i < 100; i++) {
      const from = new Vector3().setFromSphericalCoords(2, 1.2 + (i % 7) * 0.1, i * 2.4 + seed)
      const aim = new Vector3(0.09 * Math.sin(i * 1.7), 0.02 + i * 0.0172, 0)
      const direction = from.clone().negate().normalize()
      const [hit] = new Raycaster(from.add(aim), direction).intersectObject(mesh)
      if (!hit) continue
      const { a, b, c, normal } = hit.face
      const smooth = Triangle.getInterpolatedAttribute(
        geometry.attributes.normal,
        a,
        b,
        c,
        hit.barycoord,
        new Vector3(),
      )
      hits++
      if (normal.dot(direction) > 0 || smooth.dot(normal) < 0) wrong++
    }
  })
  expect(hits).toBeGreaterThan(700)
  expect(wrong / hits).toBeLessThan(0.005)
})

test('no hair pierces a hat', () => {
  const material = new MeshBasicMaterial({ side: DoubleSide })
  for (const part of combinations(['hair', 'hat']).filter(({ hair, hat }) => hat !== 'none' && hair !== 'bald')) {
    const geometry = createPersonGeometry({ ...looks[0], ...part, beard: 'none' })
    const points = pointsOf(geometry)
    const lowest = Math.min(...points.filter((_, i) => slotOf(geometry, i) === 'hat').map(({ y }) => y))
    const hat = new Mesh(geometry.clone(), material)
    hat.geometry.setIndex(
      [...geometry.index.array].filter((vertex) => /hat|accent|shirt/.test(slotOf(geometry, vertex))),
    )
    const centre = new Vector3(0, 1.6, 0)
    // Hair pierces the hat if the way out to it from inside the head crosses the hat's outer side.
    const pierced = points.filter((point, i) => {
      if (slotOf(geometry, i) !== 'hair' || point.y < lowest) return false
      const out = point.clone().sub(centre)
      const ray = new Raycaster(centre, out.clone().normalize(), 0, out.length())
      return ray.intersectObject(hat).some(({ face }) => face.normal.dot(out) > 0.5 * out.length())
    })
    expect(pierced, JSON.stringify(part)).toEqual([])
  }
})

test('people share a geometry but not a skeleton, and a bone moves its own side alone', () => {
  const material = new MeshBasicMaterial()
  const [one, other] = [createPerson(people[0], material), createPerson(people[0], material)]
  one.getObjectByName('rightUpperArm').rotation.z = 1
  const movedIn = (person) => {
    person.updateMatrixWorld(true)
    const mesh = person.getObjectByName('person')
    return pointsOf(people[0]).filter((rest, i) => mesh.getVertexPosition(i, new Vector3()).distanceTo(rest) > 1e-5)
  }
  expect(movedIn(other)).toEqual([])
  expect(movedIn(one).length).toBeGreaterThan(100)
  expect(movedIn(one).every(({ x }) => x > 0.08)).toBe(true)
})
