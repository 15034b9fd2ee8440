import { Check } from '../base/check.js'
import type { Stage } from '../stage/stage.js'
import { PHASES, type Phase } from '../world/phases.js'
import type { WorldHandle } from '../world/world.js'

const CORNERS = ['top-left', 'top-right', 'bottom-left', 'bottom-right'] as const

export type Corner = (typeof CORNERS)[number]

/** Milliseconds between readings. Each reads counts back from the GPU. */
const INTERVAL = 500
/** Milliseconds with no frame after which the world counts as idle, and not just slow. */
const IDLE_AFTER = 3000
const STYLE =
  'position:absolute;z-index:1;margin:8px;padding:8px 10px;border-radius:6px;background:#101418cc;color:#e6edf3;font:11px/1.45 ui-monospace,monospace;pointer-events:none'

const row = (name: string, value: string): string => name.padEnd(10) + value.padStart(14)

async function describe(stage: Stage, times: Record<Phase, number>, frames: number, elapsed: number): Promise<string> {
  const { draws, triangles } = await stage.lastFrame()
  const each = (milliseconds: number): string => `${(milliseconds / Math.max(frames, 1)).toFixed(2)} ms`
  return [
    row(
      stage.device?.backend === 'webgl2' ? 'WebGL2' : 'WebGPU',
      `${stage.quality}, ${stage.output?.antialias ?? 'host'}`,
    ),
    row('frame', frames > 0 ? each(elapsed) : 'idle'),
    ...PHASES.map((phase) => row(`  ${phase}`, each(times[phase]))),
    row('draws', String(draws)),
    row('triangles', triangles.toLocaleString('en-US')),
    row('memory', `${((stage.renderer?.info.memory.total ?? 0) / 2 ** 20).toFixed(1)} MB`),
  ].join('\n')
}

/** Lays a panel of figures over a world's canvas. Returns the function that takes it away. */
export function showStatsPanel(world: WorldHandle, corner: Corner): () => void {
  const [vertical, horizontal] = new Check('<WorldStats>').oneOf('corner', corner, CORNERS).split('-')
  if (typeof document === 'undefined') return () => {}
  const panel = document.createElement('pre')
  panel.dataset.backlotStats = ''
  panel.style.cssText = `${STYLE};${vertical}:0;${horizontal}:0`

  const zeroes = (): Record<Phase, number> =>
    Object.fromEntries(PHASES.map((phase) => [phase, 0])) as Record<Phase, number>
  let [times, frames, since] = [zeroes(), 0, performance.now()]
  const stopTiming = world.scheduler.time((phase, milliseconds) => {
    times[phase] += milliseconds
    if (phase === 'end') frames++
  })
  const timer = setInterval(() => {
    const { stage } = world
    const host = stage?.renderer?.domElement.parentElement
    if (host && panel.parentElement !== host) host.append(panel)
    if (frames === 0 && performance.now() - since < IDLE_AFTER) return
    // A reading that the loss of the device cuts short is simply skipped.
    if (stage?.ready)
      describe(stage, times, frames, performance.now() - since).then(
        (text) => (panel.textContent = text),
        () => {},
      )
    ;[times, frames, since] = [zeroes(), 0, performance.now()]
  }, INTERVAL)

  return () => {
    clearInterval(timer)
    stopTiming()
    panel.remove()
  }
}
