/** Frames in a strip. The number is odd, so that one is the middle. */
export const FRAMES = 7

/** Pixels: one frame, the line of text above a strip and that below it, and a sheet's title and margin. */
export const CELL = { width: 168, height: 196 } as const
export const LABEL = 30
export const CAPTION = 20
export const TITLE = 46
export const MARGIN = 12

/** The most strips on a sheet. A larger family takes several. */
export const STRIPS = 10

/** Strips are drawn at this many times their size, for smooth edges. */
export const OVERSAMPLE = 2

export const COLOURS = {
  paper: '#faf6ef',
  ink: '#2e2a26',
  faint: '#7a7064',
  wall: '#e9e0d2',
  floor: '#d5c8b4',
  blocker: '#b3261e',
  warning: '#946200',
} as const
