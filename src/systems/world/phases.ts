/** One frame, in order. The host's own frame callbacks run between `camera` and `direct`. */
export const PHASES = ['input', 'conduct', 'simulate', 'update', 'camera', 'direct', 'late', 'render', 'end'] as const

export type Phase = (typeof PHASES)[number]

/** Where the library's own work stands inside its phase. A user's tick has order 0 unless it says otherwise. */
export const ORDER = {
  /** `late`: the camera is read once every tick of the user's has moved it. */
  view: 100,
  /** `late`. */
  sky: 150,
  /** `late`. */
  terrain: 200,
  /** `late`: after the ground that it stands on. */
  grass: 300,
  /** `render`: after the user's ticks, which may draw to targets of their own. */
  draw: 100,
} as const
