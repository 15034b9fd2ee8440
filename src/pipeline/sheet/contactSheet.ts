import sharp from 'sharp'
import type { Fault } from '../audit/report.js'
import { CAPTION, CELL, COLOURS, FRAMES, LABEL, MARGIN, OVERSAMPLE, TITLE } from './layout.js'
import { escaped } from './markup.js'

/** One clip's frames, with what is written round them. */
export interface Strip {
  name: string
  note: string
  /** One for each frame. */
  captions: string[]
  faults: readonly Fault[]
  /** RGBA, oversampled. */
  pixels: Uint8Array
}

const STRIP_WIDTH = FRAMES * CELL.width
const ROW = LABEL + CELL.height + CAPTION
export const SHEET_WIDTH = STRIP_WIDTH + 2 * MARGIN
export const sheetHeight = (strips: number): number => TITLE + strips * ROW + MARGIN / 2

/** The most characters of a name that a line has room for. */
const LONGEST = 56
/** The share of a cell's height at which its wall becomes floor. */
const HORIZON = 0.72
const GUTTER = 2

function clipped(text: string): string {
  const characters = [...text]
  return escaped(characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join('')}…` : text)
}

const heading = (y: number, size: number, name: string, note: string): string =>
  `<text x="${MARGIN}" y="${y}" font-size="${size}" font-weight="bold" fill="${COLOURS.ink}">${clipped(name)}` +
  `<tspan dx="12" font-size="${size - 2}" font-weight="normal" fill="${COLOURS.faint}">${clipped(note)}</tspan></text>`

function rowOf({ name, note, captions, faults }: Strip, top: number): string {
  const cells = captions.map((caption, i) => {
    const left = MARGIN + i * CELL.width
    return (
      `<rect x="${left + GUTTER / 2}" y="${top + LABEL}" width="${CELL.width - GUTTER}" height="${CELL.height}" rx="5" fill="url(#wall)"/>` +
      `<text x="${left + CELL.width / 2}" y="${top + ROW - 5}" font-size="11" text-anchor="middle" fill="${COLOURS.faint}">${escaped(caption)}</text>`
    )
  })
  const level = faults.some(({ blocks }) => blocks) ? 'blocker' : 'warning'
  const colour = COLOURS[level]
  const kinds = faults.map(({ kind, time }) => `${kind}${time === undefined ? '' : ` at ${time.toFixed(2)} s`}`)
  const flag =
    `<text x="${MARGIN + STRIP_WIDTH}" y="${top + LABEL - 9}" font-size="13" font-weight="bold" text-anchor="end" fill="${colour}">${clipped(`${level}: ${kinds.join(', ')}`)}</text>` +
    `<rect x="${MARGIN - 1}" y="${top + LABEL - 1}" width="${STRIP_WIDTH + 2}" height="${CELL.height + 2}" rx="6" fill="none" stroke="${colour}" stroke-width="2"/>`
  return heading(top + LABEL - 9, 15, name, note) + cells.join('') + (faults.length > 0 ? flag : '')
}

/** In each sheet's metadata. It tells ours from a picture that must not be replaced. */
export const MAKER = 'backlot sheet'

/** Strips one above another, with their labels, as a PNG. */
export async function contactSheet(title: string, family: string, strips: readonly Strip[]): Promise<Uint8Array> {
  const page = `<svg xmlns="http://www.w3.org/2000/svg" width="${SHEET_WIDTH}" height="${sheetHeight(strips.length)}" font-family="Inter, Segoe UI, Helvetica, Arial, DejaVu Sans, sans-serif">
<linearGradient id="wall" x2="0" y2="1"><stop offset="${HORIZON}" stop-color="${COLOURS.wall}"/><stop offset="1" stop-color="${COLOURS.floor}"/></linearGradient>
<rect width="100%" height="100%" fill="${COLOURS.paper}"/>
${heading(TITLE - 14, 20, title, family)}
${strips.map((strip, i) => rowOf(strip, TITLE + i * ROW)).join('\n')}
</svg>`
  const size = { width: STRIP_WIDTH, height: CELL.height, channels: 4 } as const
  const drawn = { ...size, width: size.width * OVERSAMPLE, height: size.height * OVERSAMPLE }
  const layers = strips.map(async ({ pixels }, i) => ({
    input: await sharp(pixels, { raw: drawn }).resize(size.width, size.height, { kernel: 'mitchell' }).raw().toBuffer(),
    raw: size,
    left: MARGIN,
    top: TITLE + i * ROW + LABEL,
  }))
  return sharp(Buffer.from(page))
    .composite(await Promise.all(layers))
    .withExif({ IFD0: { Software: MAKER } })
    .png()
    .toBuffer()
}
