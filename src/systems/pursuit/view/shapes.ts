import { BufferAttribute, BufferGeometry, LatheGeometry, Vector2 } from 'three/webgpu'
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js'
import { TAU } from '../../base/math.js'
import type { Finish, PropBuilder } from '../../props/propBuilder.js'

/** A cut across a shape that runs along Z: its middle, and half its width and height. */
export type Section = readonly [x: number, y: number, z: number, halfWidth: number, halfHeight: number]

/** Radians between two faces beyond which their edge is sharp. */
const CREASE = 0.6

/**
 * A closed skin over some sections, given from the front to the back.
 *
 * @param squareness 1 gives a diamond, 2 an ellipse, and more a rounded box.
 */
export function loft(sections: readonly Section[], sides = 16, squareness = 2): BufferGeometry {
  const bulge = (value: number): number => Math.sign(value) * Math.abs(value) ** (2 / squareness)
  const shut = ([x, y, z]: Section): Section => [x, y, z, 0, 0]
  const rings = [shut(sections[0]), ...sections, shut(sections.at(-1)!)]
  const points = rings.flatMap(([x, y, z, halfWidth, halfHeight]) =>
    Array.from({ length: sides }, (_, i) => (i / sides) * TAU).flatMap((angle) => [
      x + bulge(Math.cos(angle)) * halfWidth,
      y + bulge(Math.sin(angle)) * halfHeight,
      z,
    ]),
  )
  const faces = Array.from({ length: (rings.length - 1) * sides }, (_, a) => {
    const b = a - (a % sides) + ((a + 1) % sides)
    return [a, b, a + sides, b, b + sides, a + sides]
  })
  const skin = new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(points), 3))
  return toCreasedNormals(skin.setIndex(faces.flat()), CREASE)
}

/** A wing or a blade that runs out along X. Each rib is its place, and half its chord and thickness. */
export function wing(ribs: readonly Section[]): BufferGeometry {
  return loft(
    ribs.map(([x, y, z, chord, thickness]) => [-z, y, x, chord, thickness]),
    8,
    1.4,
  ).rotateY(Math.PI / 2)
}

/** A profile of `[radius, z]`, from the front to the back on the outside, turned about Z. */
export function turnAboutZ(profile: readonly (readonly [number, number])[], sides = 20): BufferGeometry {
  const shape = new LatheGeometry(
    profile.map(([radius, z]) => new Vector2(radius, z)),
    sides,
  )
  return toCreasedNormals(shape.rotateX(Math.PI / 2), CREASE)
}

/** Adds a shape, and its mirror image across the craft's middle. */
export function addPair(builder: PropBuilder, shape: BufferGeometry, finish: Finish): void {
  const image = shape.clone().scale(-1, 1, 1)
  const order = Array.from(
    { length: (shape.index ?? shape.attributes.position).count },
    (_, i) => shape.index?.getX(i) ?? i,
  )
  builder.add(shape, finish).add(image.setIndex(order.reverse()), finish)
}
