import { createHash } from 'node:crypto'
import { join } from 'node:path'
import type { Terminal } from '../terminal.js'
import { bundleScene, checkScene, type Bundle } from './bundle.js'
import { Destination } from './destination.js'
import { encode } from './ffmpeg.js'
import { Operator } from './operator.js'
import { frameName, writeFrame } from './pictures.js'
import type { FilmPlan } from './plan.js'
import { Progress } from './progress.js'
import { writeSheet } from './sheet.js'

interface Job {
  plan: FilmPlan
  /** The folder to work in. */
  draft: string
  take: string
  terminal: Terminal
  signal: AbortSignal
}

/** Encodes one empty frame, so that an ffmpeg that is missing or unfit is found out before the long part. */
async function tryEncoder({ plan, draft, take, signal }: Job): Promise<void> {
  const blank = new Uint8Array(plan.shoot.width * plan.shoot.height * 4)
  await writeFrame(join(draft, frameName(plan.frames[0])), blank, plan, take)
  await encode(draft, plan, take, signal)
}

async function drawFrames(bundle: Bundle, { plan, draft, take, terminal, signal }: Job): Promise<void> {
  const { frames, shoot } = plan
  let skipping: Progress | undefined
  const onPass = (frame: number): void => {
    if (frame < frames[0]) (skipping ??= new Progress(terminal, 'Skipping', frames[0])).show(frame + 1)
  }
  const operator = new Operator(bundle, { onLine: (line) => terminal.complain(line), onPass }, signal)
  try {
    if (terminal.columns > 0) terminal.status(`Loading ${plan.scene}`)
    terminal.complain(`Drawing ${plan.scene} on ${await operator.open(shoot)}`)
    let pixels = await operator.draw(frames[0])
    const progress = new Progress(terminal, 'Frame', frames.length)
    for (let i = 0; i < frames.length; i++) {
      // Each frame is written while the next is drawn.
      const next = i + 1 < frames.length ? operator.draw(frames[i + 1]) : pixels
      const written = writeFrame(join(draft, frameName(frames[i])), pixels, plan, take)
      await Promise.allSettled([next, written.then(() => progress.show(i + 1))])
      ;[pixels] = await Promise.all([next, written])
    }
  } finally {
    await operator.close()
  }
}

/** Renders what a plan asks for. Gives how many frames of an earlier film it removed. */
export async function makeFilm(plan: FilmPlan, terminal: Terminal, signal: AbortSignal): Promise<number> {
  const { scene, medium, shoot, width } = plan
  await checkScene(scene)
  const destination = new Destination(plan)
  try {
    const { draft } = destination
    const bundle = await bundleScene(scene, draft)
    const take = createHash('sha256')
      .update(JSON.stringify([bundle.hash, shoot, width]))
      .digest('hex')
      .slice(0, 16)
    const job = { plan, draft, take, terminal, signal }
    const video = medium === 'mp4' || medium === 'gif'
    destination.check(take)
    if (video) await tryEncoder(job)
    await drawFrames(bundle, job)

    let file: string | null = null
    if (video && terminal.columns > 0) terminal.status(`Encoding ${plan.output}`)
    if (video) file = await encode(draft, plan, take, signal)
    if (medium === 'sheet') file = await writeSheet(draft, plan, take)
    signal.throwIfAborted()
    return destination.commit(take, file)
  } finally {
    destination.close()
  }
}
