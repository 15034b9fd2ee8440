import { join } from 'node:path'
import sharp from 'sharp'
import { frameName, signatureOf } from './pictures.js'
import type { FilmPlan } from './plan.js'

/** Pixels. */
const GAP = 6
const CAPTION = 18
const COLOURS = { paper: '#14161c', ink: '#c9ccd4' } as const

/** The squarest grid that is full, if one is near enough to square. */
function columnsFor(count: number): number {
  const square = Math.sqrt(count)
  for (let columns = Math.floor(square); columns > 1 && columns >= square * 0.7; columns--)
    if (count % columns === 0) return columns
  return Math.ceil(square)
}

/** Lays the frames in a folder out in rows, each above its time. Returns the file that it wrote there. */
export async function writeSheet(folder: string, plan: FilmPlan, take: string): Promise<string> {
  const { frames, width, height, shoot } = plan
  const columns = columnsFor(frames.length)
  const cells = frames.map((frame, i) => ({
    frame,
    left: GAP + (i % columns) * (width + GAP),
    top: GAP + Math.floor(i / columns) * (height + CAPTION + GAP),
  }))
  const captions = cells.map(
    ({ frame, left, top }) => `<text x="${left}" y="${top + height + 14}">${+(frame / shoot.fps).toFixed(2)} s</text>`,
  )
  const size = `width="${GAP + columns * (width + GAP)}" height="${cells.at(-1)!.top + height + CAPTION + GAP}"`
  const page = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>
<rect width="100%" height="100%" fill="${COLOURS.paper}"/>
<g font-family="Inter, Segoe UI, Helvetica, Arial, DejaVu Sans, sans-serif" font-size="12" fill="${COLOURS.ink}">${captions.join('')}</g>
</svg>`
  const path = join(folder, 'sheet.png')
  await sharp(Buffer.from(page), { limitInputPixels: false })
    .composite(cells.map(({ frame, left, top }) => ({ input: join(folder, frameName(frame)), left, top })))
    .withExif({ IFD0: { Software: signatureOf(take) } })
    .png({ adaptiveFiltering: true })
    .toFile(path)
  return path
}
