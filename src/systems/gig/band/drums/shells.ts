import {
  BoxGeometry,
  CircleGeometry,
  LatheGeometry,
  Matrix4,
  Quaternion,
  RingGeometry,
  Vector2,
  Vector3,
} from 'three/webgpu'
import { TAU } from '../../../base/math.js'
import type { Finish, PropBuilder } from '../../../props/propBuilder.js'
import { CHROME, RUBBER } from './hardware.js'
import type { Disc } from './layout.js'

const SIDES = 24
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)
export const SKIN: Finish = { color: '#efe6d2', roughness: 0.75 }
const WORN: Finish = { color: '#d6cab0', roughness: 0.8 }
const BRONZE = ['#e0ad4a', '#c8912f'] as const
/** In radii: how far a cymbal's edge is below the foot of its bell. */
export const BOW = 0.06

/** From the space of a disc, whose normal is Y, to the kit's. */
export const frameOf = ({ centre, normal }: Disc): Matrix4 =>
  new Matrix4().makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(UP, normal)).setPosition(centre)

/** Turns an outline of radii and heights about Y. It runs upward on the outside. */
export function turned(outline: [radius: number, y: number][], sides = SIDES): LatheGeometry {
  return new LatheGeometry(
    outline.map(([radius, y]) => new Vector2(radius, y)),
    sides,
  )
}

export interface Shell {
  depth: number
  finish: Finish
  lugs: number
  /** Its hoops, and the metres that they stand proud of the heads. */
  hoop: Finish
  lip: number
  /** The far head as rings from its middle, each out to a share of the radius. */
  badge?: [share: number, finish: Finish][]
}

/** A shell with two heads, two hoops, and lugs with their tension rods. */
export function addDrum(builder: PropBuilder, disc: Disc, shell: Shell, scale: number): void {
  const { radius } = disc
  const { depth, lugs, lip, badge = [[1, SKIN]] } = shell
  const frame = frameOf(disc)
  const [thick, band] = [0.007 * scale, 0.016 * scale]
  const wall = (r: number, from: number, to: number, finish: Finish, outer = r): void =>
    void builder.add(
      turned([
        [r, from],
        [outer, to],
      ]).applyMatrix4(frame),
      finish,
    )
  const head = (rings: NonNullable<Shell['badge']>, y: number, facing: number): void =>
    rings.forEach(([share, finish], i) => {
      const shape = i
        ? new RingGeometry(rings[i - 1][0] * radius, share * radius, SIDES)
        : new CircleGeometry(share * radius, SIDES)
      builder.add(
        shape
          .rotateX((-facing * Math.PI) / 2)
          .translate(0, y, 0)
          .applyMatrix4(frame),
        finish,
      )
    })

  wall(radius, -depth, 0, shell.finish)
  head(
    [
      [0.36, WORN],
      [1, SKIN],
    ],
    0,
    1,
  )
  head(badge, -depth, -1)
  for (const [low, high] of [
    [-band, lip],
    [-depth - lip, -depth + band],
  ]) {
    wall(radius + thick, low, high, shell.hoop)
    wall(radius + thick, high, high, shell.hoop, radius - thick / 4)
    wall(radius - thick / 4, high, low, shell.hoop)
    wall(radius - thick / 4, low, low, shell.hoop, radius + thick)
  }
  const rod = Math.min(0.055 * scale, depth / 2)
  for (let i = 0; i < lugs; i++) {
    const place = frame.clone().multiply(new Matrix4().makeRotationY(((i + 0.5) * TAU) / lugs))
    const block = (width: number, height: number, y: number): void =>
      void builder.add(
        new BoxGeometry(width, height, width).translate(0, y, radius + thick).applyMatrix4(place),
        CHROME,
      )
    for (const y of rod < depth / 2 ? [-rod, rod - depth] : [-rod]) block(0.016 * scale, 0.03 * scale, y)
    for (const y of [-rod / 2, rod / 2 - depth]) block(0.006 * scale, rod, y)
  }
}

/** A lathed cymbal about the origin, bell up for a `facing` of 1 and down for −1. */
export function addCymbal(builder: PropBuilder, radius: number, facing: 1 | -1, place = new Matrix4()): void {
  const shares = [1, 0.85, 0.7, 0.55, 0.4, 0.24]
  const top = shares.map((share): [number, number] => [share * radius, (-BOW * radius * (share - 0.24)) / 0.76])
  top.push([0.2 * radius, 0.055 * radius], [0.11 * radius, 0.095 * radius], [0, 0.1 * radius])
  const under = top.map(([r, y]): [number, number] => [r, y - 0.003]).reverse()
  for (const outline of [top, [...under, top[0]]]) {
    const shape = turned(outline).rotateX(facing < 0 ? Math.PI : 0)
    let vertex = 0
    builder.add(shape.applyMatrix4(place), () => ({
      color: BRONZE[(vertex++ % outline.length) % 2],
      roughness: 0.36,
      metal: 0.7,
      glow: 0.04,
    }))
  }
  if (facing > 0) builder.rod([0, 0.09 * radius, 0], [0, 0.19 * radius, 0], 0.07 * radius, RUBBER, 6)
}
