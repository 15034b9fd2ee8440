import type { Color, Vector3 } from 'three/webgpu'
import { localX, localZ, type Frame, type Mark } from '../base/frame.js'

/**
 * The clear space of a room, in metres. Its frame stands on the floor in the middle of the threshold, on the outer face
 * of the wall: the street is toward −Z, and the room toward +Z.
 */
export interface RoomShape {
  readonly frame: Frame
  readonly minX: number
  readonly maxX: number
  /** The inner faces of the front wall and of the back one. */
  readonly minZ: number
  readonly maxZ: number
  readonly height: number
  readonly door: { readonly width: number; readonly height: number }
  /** The shopfront's panes that lie in its front wall, as they are drawn from the street. */
  readonly windows?: readonly RoomWindow[]
}

/** An opening in a room's front wall, in its frame. */
export interface RoomWindow {
  readonly minX: number
  readonly maxX: number
  readonly sill: number
  readonly head: number
}

/** The middle of a stage's front edge, facing as the band does. The stage runs back from there. */
export interface StageMark extends Mark {
  /** Metres above the floor. */
  rise: number
  width: number
  depth: number
}

/** What a room is used for, in its own frame. */
export interface RoomMarks {
  /** Where the keeper stands. */
  readonly counter: Mark | null
  readonly browse: readonly Mark[]
  readonly stage: StageMark | null
  /** All the places that an audience has, clear of furniture and of the way from the door: the front row first. */
  readonly watch: readonly Mark[]
}

/** Somewhere indoors. Daylight and the weather stay out of it. */
export interface Room extends RoomShape {
  /** Its place's id. */
  readonly id: string
  readonly marks: RoomMarks
  /** The light that stands in for the sky's, in linear units. */
  readonly ambient: Color
  /** Whether the camera could see into it in this frame. Whatever is in it need only be posed and drawn then. */
  readonly shown: boolean
}

/** The ground floors of a town. */
export interface Premises {
  /** The room that fits behind a place's door, or `null` if none does. */
  shapeOf(placeId: string): RoomShape | null
  /**
   * Opens a place's doorway and hollows its building for the player. To the eye, the doorway is a hole while its room
   * is in `scope.rooms` and shown. Returns the function that shuts it.
   */
  open(placeId: string): () => void
}

/** A lamp or a spotlight, in world space. All of it may change in every frame, which makes no pipeline. */
export interface LocalLight {
  readonly position: Vector3
  /** A unit vector. */
  readonly direction: Vector3
  /** Linear, with the intensity multiplied in, as for a three.js `PointLight`. Black is off. */
  readonly color: Color
  /** Metres at which it has faded to nothing. */
  range: number
  /** Radians from its axis to its edge. π shines all round. */
  cone: number
  /** The room that it stays in, or `null` to stay outdoors. */
  room: Room | null
}

/** Metres from a point of world space to a room and the thickness of its front wall. 0 inside. */
export function distanceToRoom({ frame, minX, maxX, maxZ, height }: RoomShape, point: Vector3): number {
  const x = localX(frame, point.x, point.z)
  const z = localZ(frame, point.x, point.z)
  const y = point.y - frame.y
  return Math.sqrt(
    Math.max(minX - x, 0, x - maxX) ** 2 + Math.max(-y, 0, y - height) ** 2 + Math.max(-z, 0, z - maxZ) ** 2,
  )
}
