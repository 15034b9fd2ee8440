import * as v from 'valibot'
import { between, fields, filledList, list, numbers, optional, quaternion, text } from '../common/fields.js'

const MOST_SLOTS = 10
const MOST_LAYERS = 16
const MOST_NAMES = 256
const SMALLEST_SCALE = 1e-6
const LARGEST_SCALE = 1e6

const COLOR = 'Give a colour such as "#c08552".'

const layer = fields({
  color: v.pipe(v.string(COLOR), v.regex(/^#([\da-f]{3}){1,2}$/i, COLOR)),
  material: optional(text),
  mask: optional(text),
  channel: optional(v.picklist(['r', 'g', 'b', 'a'], 'Use "r", "g", "b" or "a".')),
  blend: optional(v.picklist(['multiply', 'replace'], 'Use "multiply" or "replace".')),
  opacity: optional(between(0, 1)),
})

const looks = { meshes: optional(filledList(text, MOST_NAMES)), layers: optional(list(layer, MOST_LAYERS)) }

const part = fields({
  model: text,
  ...looks,
  hides: optional(list(text, MOST_NAMES)),
  bone: optional(text),
  axes: optional(v.picklist(['model', 'bone'], 'Use "model" or "bone".')),
  translation: optional(numbers(3)),
  rotation: optional(quaternion),
  scale: optional(between(SMALLEST_SCALE, LARGEST_SCALE, 'Give one number above 0.')),
})

const SLOTS = 'Give an object of slots, such as { "chest": { "model": "mail.glb" } }.'

const equipment = v.pipe(
  v.custom<object>((value) => !Array.isArray(value), SLOTS),
  v.record(v.string(), v.nullable(part), SLOTS),
  v.check((slots) => Object.keys(slots).length <= MOST_SLOTS, `The limit is ${MOST_SLOTS} slots.`),
)

export const appearanceSchema = fields({
  $schema: optional(v.string('Give text.')),
  version: v.literal(1, 'Give 1.'),
  skin: optional(fields({ model: optional(text), ...looks })),
  hair: optional(part),
  equipment: optional(equipment),
  extras: optional(v.unknown()),
})

export type Part = v.InferOutput<typeof part>
export type Layer = v.InferOutput<typeof layer>

/** Makes the error for a field of one part of an appearance, such as `hides[0]`. */
export type Refuse = (field: string, problem: string) => Error
