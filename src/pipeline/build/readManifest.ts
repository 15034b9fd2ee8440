import * as v from 'valibot'
import { show } from '../../systems/base/errors.js'
import { readJson } from '../recipe/readJson.js'
import { DiskWorkshop } from './diskWorkshop.js'
import { MANIFEST, type Manifest } from './manifest.js'

const staysInside = (path: string): boolean =>
  path.endsWith('.glb') && path.split('/').every((part) => /^[^.\\:][^\\:]*$/.test(part))
const file = v.pipe(v.string(), v.check(staysInside, 'Give a GLB inside the folder.'))
const texts = v.array(v.string())
const triple = v.tuple([v.number(), v.number(), v.number()])

const clip = v.looseObject({
  name: v.string(),
  duration: v.number(),
  meaning: v.nullable(v.string()),
  pose: v.boolean(),
})
const entry = v.looseObject({
  id: v.string(),
  actor: v.string(),
  file,
  raw: v.optional(file),
  hash: v.string(),
  key: v.string(),
  mode: v.string(),
  height: v.number(),
  bounds: v.object({ min: triple, max: triple }),
  clips: v.array(clip),
  sources: v.array(v.object({ path: v.string(), hash: v.nullable(v.string()) })),
  waive: v.optional(v.array(v.looseObject({ kind: v.string(), clip: v.optional(v.string()), reason: v.string() }))),
  warnings: texts,
  repairs: texts,
})
const template = v.looseObject({ id: v.string(), actor: v.string(), variant: v.nullable(v.string()) })
const schema = v.looseObject({
  version: v.literal(1, 'Give 1.'),
  recipe: v.nullable(v.string()),
  groups: v.array(v.looseObject({ id: v.string(), templates: v.array(template), actors: texts })),
  actors: v.array(entry),
  failures: v.array(v.object({ id: v.string(), problem: v.string() })),
})

/** The manifest in a folder, or `null` if it has none. */
export async function findManifest(folder: string): Promise<Manifest | null> {
  const bytes = await new DiskWorkshop(folder).readIfThere(MANIFEST)
  if (!bytes) return null
  readJson(bytes, MANIFEST, schema)
  // Parsed again, since checking puts the fields in another order and equal builds must give equal bytes.
  return readJson(bytes, MANIFEST, v.unknown()) as Manifest
}

/** Reads the manifest of a build's output folder. */
export async function readManifest(folder: string): Promise<Manifest> {
  const manifest = await findManifest(folder)
  if (manifest) return manifest
  throw new Error(`${show(folder)} has no ${MANIFEST}. Give the folder that backlot build wrote to.`)
}
