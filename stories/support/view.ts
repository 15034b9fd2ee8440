import type { CameraOptions } from 'backlot/headless'

export const STORY_SEED = 7

/** A story's `parameters`, as Storybook and `npm run shot` both read them. */
export interface StoryParameters {
  camera?: CameraOptions
  /** With false, the story moves the camera itself. */
  orbit?: boolean
  /** Seconds that pass before its picture is taken. */
  shotTime?: number
}

export function viewOf({ camera }: StoryParameters): Required<CameraOptions> {
  return { position: [0, 1.6, 6], target: [0, 1.06, 0], fov: 50, ...camera }
}
