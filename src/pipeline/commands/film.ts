import { constants } from 'node:os'
import { join } from 'node:path'
import { makeFilm } from '../film/makeFilm.js'
import { frameName } from '../film/pictures.js'
import { readPlan, type FilmPlan } from '../film/plan.js'
import { count, type Terminal } from '../terminal.js'

export const help = `Usage: backlot film <scene.tsx> [options]

Renders a scene file, whose default export is the contents of a <World>, with no browser. The same command gives the
same frames. It needs the packages webgpu and rolldown, and for MP4 and GIF, ffmpeg on PATH.

  -o, --output <path>  A folder for numbered PNGs, or an .mp4 or .gif file. Default: out
  --seed <seed>        Default 1
  --seconds <n>        How long it lasts. Default 10
  --from <seconds>     Where it starts. Frames are numbered and look as in a run from 0
  --fps <n>            Default 30
  --size <WxH>         Default 1280x720, or 480x270 on a sheet
  --scale <n>          Draws 1 to 4 times as large and scales down. Default 1
  --quality <name>     minimal, low, medium, high or ultra. Default high
  --antialias <name>   msaa, fxaa or none. Default msaa, or fxaa with no GPU
  --camera <x,y,z>     Where the camera starts. These three override the scene's "camera" export
  --target <x,y,z>     What it looks at
  --fov <degrees>      Its vertical field of view
  --sheet <n>          Draws only n frames, evenly spaced, in one .png. Default -o: sheet.png`

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
/** By custom, a program that a signal stops exits with this plus the signal's number. */
const SIGNALLED = 128

function summary({ medium, output, frames, width, height }: FilmPlan): string {
  const wrote = `Wrote ${count(frames.length, 'frame')} of ${width}x${height}`
  if (medium === 'frames')
    return `${wrote}: ${join(output, frameName(frames[0]))}${frames.length > 1 ? ` to ${frameName(frames.at(-1)!)}` : ''}`
  const padded = medium === 'mp4' && (width % 2 || height % 2)
  return `${wrote} to ${output}${padded ? ', widened to an even size for MP4' : ''}`
}

export async function run(args: string[], terminal: Terminal): Promise<number | void> {
  const plan = readPlan(args)
  const control = new AbortController()
  const stop = (signal: NodeJS.Signals): void => control.abort(signal)
  for (const signal of SIGNALS) process.on(signal, stop)
  try {
    const removed = await makeFilm(plan, terminal, control.signal)
    if (removed > 0) terminal.print(`Removed ${count(removed, 'frame')} left over from the film that this replaces`)
    terminal.print(summary(plan))
  } catch (error) {
    if (!control.signal.aborted) throw error
    terminal.complain('backlot: stopped. Nothing was written.')
    return SIGNALLED + constants.signals[control.signal.reason as NodeJS.Signals]
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop)
  }
}
