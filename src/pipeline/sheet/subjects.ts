import { stat } from 'node:fs/promises'
import { basename, extname } from 'node:path'
import { pathToFileURL } from 'node:url'
import sharp from 'sharp'
import { show } from '../../systems/base/errors.js'
import type { ParseContext } from '../../systems/model/context.js'
import { openFile, type Bytes } from '../../systems/model/file.js'
import { ImageDecoder } from '../../systems/model/images/imageDecoder.js'
import type { Model } from '../../systems/model/model.js'
import { listNames } from '../../systems/rig/boneMap.js'
import { readRig, type Rig } from '../../systems/rig/rig.js'
import { auditRig } from '../audit/auditGlb.js'
import { auditVariant } from '../audit/auditVariant.js'
import { openShipped, parseFile } from '../audit/openShipped.js'
import { readPlan } from '../audit/plan.js'
import { checkNumbers } from '../audit/poses/checkPoses.js'
import { warning, type Fault } from '../audit/report.js'
import { DiskWorkshop } from '../build/diskWorkshop.js'
import { readManifest } from '../build/readManifest.js'
import { fileNameOf } from '../recipe/names.js'

/** An actor to draw. */
export interface Subject {
  id: string
  /** What its pictures' paths start with, from the page. */
  stem: string
  /** Its rig with its textures, if it has one that can be drawn, and what the audit finds in it. */
  open(): Promise<{ rig: Rig | null; faults: Fault[] }>
}

/** In Node, our own decoder reads neither of these. */
const isWebpOrAvif = (bytes: Bytes): boolean =>
  /^(RIFF.{4}WEBP|.{4}ftyp)/s.test(String.fromCharCode(...bytes.subarray(0, 12)))

async function withTextures(parse: (context: ParseContext) => Promise<Model>, faults: Fault[]): Promise<Model> {
  const images = new ImageDecoder()
  try {
    return await parse({
      decodeImage: async (bytes, name) =>
        images.decode(isWebpOrAvif(bytes) ? new Uint8Array(await sharp(bytes).png().toBuffer()) : bytes, name),
      warn: (problem) => faults.push(warning('missing', `It ${problem}`)),
    })
  } finally {
    await images.dispose()
  }
}

/** A lone model is opened at once, so that a bad file is refused before anything is drawn or written. */
async function subjectOfModel(path: string): Promise<Subject> {
  const name = basename(path)
  const faults: Fault[] = []
  const open = () => openFile(pathToFileURL(path), { name })
  const model = await withTextures((context) => parseFile(name, open, context), faults)
  const broken = checkNumbers(model)
  if (broken.length > 0) throw new Error(`${show(name)} cannot be drawn. ${broken[0].message}`)
  const rig = readRig(model)
  const id = basename(name, extname(name))
  return { id, stem: fileNameOf(id), open: async () => ({ rig, faults: faults.concat(auditRig(rig).faults) }) }
}

async function subjectsOfFolder(folder: string): Promise<Subject[]> {
  const plan = await readPlan(folder, await readManifest(folder))
  return plan.due.map((due) => ({
    id: due.id,
    stem: due.entry?.file.replace(/\.glb$/, '') ?? '',
    async open() {
      const { measured, faults } = await auditVariant(folder, due, plan)
      if (!measured) return { rig: null, faults }
      const bytes = await new DiskWorkshop(folder).read(due.entry!.file)
      const model = await withTextures((context) => openShipped(bytes, due.entry!.file, context), faults)
      return { rig: readRig(model, { bones: due.variant?.spec.bones }), faults }
    },
  }))
}

export const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  )

/** @param only Ids of groups, actors or variants. With none, all are taken. */
export async function findSubjects(input: string, only: readonly string[]): Promise<Subject[]> {
  const all = (await isFolder(input)) ? await subjectsOfFolder(input) : [await subjectOfModel(input)]
  const matches = ({ id }: Subject, wanted: string): boolean =>
    ['/', '@'].some((mark) => (id + mark).normalize().startsWith((wanted + mark).normalize()))
  const unknown = only.find((wanted) => !all.some((subject) => matches(subject, wanted)))
  if (unknown !== undefined)
    throw new Error(`${show(input)} has no actor ${show(unknown)}. It has ${listNames(all.map(({ id }) => id))}.`)
  return all.filter((subject) => only.length === 0 || only.some((wanted) => matches(subject, wanted)))
}
