/** A space that is moved and turned about Y. Its own −Z points along `heading`. */
export interface Frame {
  x: number
  y: number
  z: number
  heading: number
}

/** Where someone stands, and the radians about Y that they face. At 0 that is −Z. */
export interface Mark {
  x: number
  z: number
  heading: number
}

export const worldX = (frame: Frame, x: number, z: number): number =>
  frame.x + x * Math.cos(frame.heading) + z * Math.sin(frame.heading)

export const worldZ = (frame: Frame, x: number, z: number): number =>
  frame.z - x * Math.sin(frame.heading) + z * Math.cos(frame.heading)

export const localX = (frame: Frame, x: number, z: number): number =>
  (x - frame.x) * Math.cos(frame.heading) - (z - frame.z) * Math.sin(frame.heading)

export const localZ = (frame: Frame, x: number, z: number): number =>
  (x - frame.x) * Math.sin(frame.heading) + (z - frame.z) * Math.cos(frame.heading)

/** A frame's mark in world space. */
export const worldMark = (frame: Frame, { x, z, heading }: Mark): Mark => ({
  x: worldX(frame, x, z),
  z: worldZ(frame, x, z),
  heading: frame.heading + heading,
})
