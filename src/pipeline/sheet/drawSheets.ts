import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { AnimationClip } from 'three/webgpu'
import type { HeadlessScene } from '../../headless/index.js'
import { ClipLibrary } from '../../systems/animator/library.js'
import { show } from '../../systems/base/errors.js'
import { isPose, MEANINGS } from '../../systems/retarget/meaning.js'
import type { Rig } from '../../systems/rig/rig.js'
import { ownClips } from '../audit/coverage.js'
import type { Fault } from '../audit/report.js'
import { writeAtomically } from '../output.js'
import { contactSheet, MAKER, type Strip } from './contactSheet.js'
import { FRAMES, STRIPS } from './layout.js'
import { LineUp } from './lineUp.js'
import { PAGE, reviewPage, type Review, type Sheet } from './reviewPage.js'
import { openStudio } from './studio.js'
import { findSubjects, type Subject } from './subjects.js'

export interface SheetOptions {
  /** Ids of groups, actors or variants. Default: all. */
  only?: readonly string[]
  onProgress?: (review: Review, done: number, total: number) => void
}

/** Radians from facing the camera. A bend of the knee shows from here, and so does the face. */
const THREE_QUARTERS = 0.9
/** Degrees: the views of what does not move. */
const TURNTABLE = [0, 45, 90, 135, 180, 270, 315]
const REST_FAULTS: readonly unknown[] = ['non-finite', 'collapsed', 'exploded', 'detached', 'axis']

/** The pose with no clip, as `null`, and then the clips by their meanings. */
function familiesOf(rig: Rig): [family: string, clips: (AnimationClip | null)[]][] {
  const entries = ownClips(ClipLibrary.of('backlot sheet', rig))
  const clipsOf = (family: string): AnimationClip[] =>
    entries.filter(({ meaning }) => (meaning ?? 'other') === family).map((entry) => entry.open().clip)
  return [
    ['rest', [null]],
    ...[...MEANINGS, 'other'].map((family): [string, AnimationClip[]] => [family, clipsOf(family)]),
  ]
}

async function drawStrip(
  studio: HeadlessScene,
  lineUp: LineUp,
  clip: AnimationClip | null,
  all: Fault[],
): Promise<Strip> {
  const still = !clip || isPose(clip)
  const frames = TURNTABLE.map((degrees, i) =>
    still
      ? { time: 0, turn: (degrees * Math.PI) / 180 }
      : { time: (clip.duration * i) / (FRAMES - 1), turn: THREE_QUARTERS },
  )
  lineUp.pose(clip, frames)
  await studio.step()
  const motionId = clip?.userData.motionId
  const notes = [
    clip && (still ? 'pose' : `${clip.duration.toFixed(2)} s`),
    motionId !== undefined && `motion ${motionId}`,
  ]
  return {
    name: clip?.name ?? 'With no clip',
    note: notes.filter(Boolean).join(' · '),
    captions: frames.map(({ time }, i) => (still ? `${TURNTABLE[i]}°` : `${time.toFixed(2)} s`)),
    faults: all.filter((fault) => fault.clip === clip?.name && (clip || REST_FAULTS.includes(fault.kind))),
    pixels: await studio.pixels(),
  }
}

async function putSheet(path: string, png: Uint8Array): Promise<void> {
  if (existsSync(path) && !readFileSync(path).includes(MAKER))
    throw new Error(`${show(path)} is a picture of your own, which would be lost. Name another folder with -o.`)
  await writeAtomically(path, png)
}

async function review(studio: HeadlessScene, { id, stem, open }: Subject, output: string): Promise<Review> {
  const { rig, faults } = await open()
  const sheets: Sheet[] = []
  if (!rig) return { id, faults, sheets }
  const lineUp = new LineUp(rig)
  studio.scene.add(lineUp.object)
  try {
    for (const [family, clips] of familiesOf(rig)) {
      for (let page = 1, pages = Math.ceil(clips.length / STRIPS); page <= pages; page++) {
        const strips: Strip[] = []
        for (const clip of clips.slice((page - 1) * STRIPS, page * STRIPS))
          strips.push(await drawStrip(studio, lineUp, clip, faults))
        const file = `${stem}.${family}${page > 1 ? `-${page}` : ''}.png`
        const title = pages > 1 ? `${family}, ${page} of ${pages}` : family
        await putSheet(join(output, file), await contactSheet(id, title, strips))
        const flagged = strips.some((strip) => strip.faults.length > 0)
        sheets.push({ family, title, file, flagged, clips: strips.map(({ name }) => name) })
      }
    }
  } finally {
    lineUp.dispose()
  }
  return { id, faults, sheets }
}

/** Draws a build's folder, or one model, as contact sheets with a page to review them on. */
export async function drawSheets(
  input: string,
  output: string,
  { only = [], onProgress }: SheetOptions = {},
): Promise<Review[]> {
  const subjects = await findSubjects(input, only)
  const studio = await openStudio()
  const reviews: Review[] = []
  try {
    for (const subject of subjects) {
      reviews.push(await review(studio, subject, output))
      onProgress?.(reviews.at(-1)!, reviews.length, subjects.length)
    }
  } finally {
    await studio.unmount()
  }
  await writeAtomically(join(output, PAGE), Buffer.from(reviewPage(reviews)))
  return reviews
}
