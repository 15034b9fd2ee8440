/** A slider in Storybook's controls. */
export function slider(
  min: number,
  max: number,
  step = 0.01,
): { control: { type: 'range'; min: number; max: number; step: number } } {
  return { control: { type: 'range', min, max, step } }
}
