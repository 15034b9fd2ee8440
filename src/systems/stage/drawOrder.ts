/**
 * The `renderOrder` of what the library draws: after the user's opaque objects, then from what hides the most to what
 * is hidden the most. All stay below 1, so that a user's `renderOrder={1}` comes after them.
 */
export const DRAW_ORDER = { grass: 0.1, ground: 0.2, sky: 0.3 } as const
