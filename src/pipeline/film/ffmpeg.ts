import { execFile } from 'node:child_process'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { FRAME_PATTERN, signatureOf } from './pictures.js'
import type { FilmPlan } from './plan.js'

/** H.264 halves the colours' resolution, so an odd side has its last pixel twice. */
const mp4Filters = ({ width, height }: FilmPlan): string =>
  [
    `pad=${width + (width % 2)}:${height + (height % 2)}`,
    ...(width % 2 || height % 2 ? ['format=gbrp', `fillborders=right=${width % 2}:bottom=${height % 2}`] : []),
    'scale=out_color_matrix=bt709',
    'format=yuv420p',
  ].join(',')
const MP4 = '-crf 18 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart'.split(' ')
/** An ordered dither stays still from frame to frame, so it neither crawls nor swells the file. */
const GIF_FILTERS = 'paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle'

const GIF = { comment: [0x21, 0xfe], end: [0x00, 0x3b] } as const

/** It runs in the draft's folder, on names of ours. So nothing that the user wrote can pass for an option or a URL. */
async function ffmpeg(folder: string, args: string[], signal: AbortSignal): Promise<void> {
  try {
    const options = { cwd: folder, signal, killSignal: 'SIGKILL' } as const
    await promisify(execFile)('ffmpeg', ['-nostdin', '-y', '-loglevel', 'error', ...args], options)
  } catch (cause) {
    const { code, stderr = '' } = cause as { code?: string | number; stderr?: string }
    if (code === 'ENOENT')
      throw new Error('MP4 and GIF need ffmpeg, which is not on PATH. Install it, or name a folder with -o.', { cause })
    throw new Error(`ffmpeg failed: ${stderr.trim().split('\n')[0] || `status ${code}`}`, { cause })
  }
}

/** ffmpeg writes no comment in a GIF. This puts one in place of the byte that ends the file. */
async function signGif(path: string, signature: string): Promise<void> {
  const block = Buffer.from([...GIF.comment, signature.length, ...Buffer.from(signature), ...GIF.end])
  const file = await open(path, 'r+')
  try {
    await file.write(block, 0, block.length, (await file.stat()).size - 1)
  } finally {
    await file.close()
  }
}

/** Makes an MP4 or a GIF of the frames in a folder. Returns the file that it wrote there. */
export async function encode(folder: string, plan: FilmPlan, take: string, signal: AbortSignal): Promise<string> {
  const name = `film.${plan.medium}`
  const signature = signatureOf(take)
  const frames = ['-framerate', `${plan.shoot.fps}`, '-start_number', `${plan.frames[0]}`, '-i', FRAME_PATTERN]
  if (plan.medium === 'mp4') {
    await ffmpeg(
      folder,
      [...frames, '-vf', mp4Filters(plan), ...MP4, '-metadata', `comment=${signature}`, name],
      signal,
    )
  } else {
    // In one pass it would hold every frame in memory.
    await ffmpeg(folder, [...frames, '-vf', 'palettegen', '-update', '1', 'palette.png'], signal)
    await ffmpeg(folder, [...frames, '-i', 'palette.png', '-lavfi', GIF_FILTERS, name], signal)
    await signGif(join(folder, name), signature)
  }
  return join(folder, name)
}
