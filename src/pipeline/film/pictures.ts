import { readFileSync } from 'node:fs'
import sharp from 'sharp'
import type { FilmPlan } from './plan.js'

/** In the metadata of all that is written. It tells ours from a file that must not be replaced. */
export const MAKER = 'backlot film'

const SIGNATURE = new RegExp(`${MAKER} take ([0-9a-f]{16})`)

/** @param take Sixteen hexadecimal digits that stand for the scene and its settings. */
export const signatureOf = (take: string): string => `${MAKER} take ${take}`

/** The take that a file is of, or `null` if it is not ours. */
export function takeOf(path: string): string | null {
  try {
    const bytes = readFileSync(path)
    const at = bytes.indexOf(`${MAKER} take `)
    return (at >= 0 && SIGNATURE.exec(bytes.toString('latin1', at, at + 64))?.[1]) || null
  } catch {
    return null
  }
}

/** As ffmpeg reads `frameName`. */
export const FRAME_PATTERN = 'frame-%06d.png'

export const frameName = (frame: number): string => `frame-${String(frame).padStart(6, '0')}.png`
export const isFrameName = (name: string): boolean => /^frame-\d{6}\.png$/.test(name)

/** Scales what was drawn down to the film's size, and writes it as a PNG. Only numbered frames keep their alpha. */
export async function writeFrame(path: string, pixels: Uint8Array, plan: FilmPlan, take: string): Promise<void> {
  const { shoot, width, height } = plan
  const image = sharp(pixels, { raw: { width: shoot.width, height: shoot.height, channels: 4 } })
  if (shoot.width !== width) image.resize(width, height, { kernel: 'mitchell' })
  if (plan.medium !== 'frames') image.flatten()
  await image
    .withExif({ IFD0: { Software: signatureOf(take) } })
    .png({ adaptiveFiltering: true })
    .toFile(path)
}
