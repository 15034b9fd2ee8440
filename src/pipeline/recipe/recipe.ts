import * as v from 'valibot'

/** Lists in a recipe hold at most this many. */
const MOST = 100_000

const told = <Schema extends v.GenericSchema>(text: string, schema: Schema) => v.pipe(schema, v.description(text))
const fields = <const Entries extends v.ObjectEntries>(entries: Entries) => v.strictObject(entries, 'Give an object.')
const list = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item, 'Give a list.'), v.maxLength(MOST, `The limit is ${MOST}.`))
const whole = (least: number, most: number) => {
  const fix = `Give a whole number from ${least} to ${most}.`
  return v.pipe(v.number(fix), v.integer(fix), v.minValue(least, fix), v.maxValue(most, fix))
}

const text = v.pipe(v.string('Give text.'), v.minLength(1, 'Give text.'))
const flag = v.boolean('Give true or false.')
const path = told('A path from the recipe, with either separator.', text)
const names = v.record(v.string(), text, 'Give an object of names.')
const motionId = v.number('Give a number.')

const options = fields({
  meshopt: v.optional(told('Whether geometry and clips are compressed. Default true.', flag)),
  textureSize: v.optional(told('The most pixels along a texture. Default 2048.', whole(1, 16_384))),
  textureFormat: v.optional(
    told('Default "keep".', v.picklist(['keep', 'png', 'jpeg', 'webp'], 'Use "keep", "png", "jpeg" or "webp".')),
  ),
  triangles: v.optional(told('A budget to simplify to. Default: none.', whole(1, 100_000_000))),
})

const bones = told(
  'Node names by humanoid bone, in place of those that are found.',
  v.record(v.string(), v.nullable(text), 'Give an object such as { "hips": "Pelvis" }.'),
)

const clipFile = fields({
  file: told('A clip file, or a folder of them.', path),
  name: v.optional(told("For a file of one clip. Default: the clip's own name, or the file's.", text)),
  only: v.optional(told('The clips to take. Default: all.', list(text))),
  bones: v.optional(bones),
  names: v.optional(told("The source's bone for some of the model's.", names)),
  rootMotion: v.optional(v.picklist(['keep', 'remove'], 'Use "keep" or "remove".')),
  footLock: v.optional(flag),
})

/** A pose that is not finite is never meant. */
const WAIVABLE = ['collapsed', 'exploded', 'detached', 'axis', 'jump'] as const

const waiver = fields({
  kind: told('As the audit names it.', v.picklist(WAIVABLE, `Use one of ${WAIVABLE.join(', ')}.`)),
  clip: v.optional(told("The clip's name in the GLB. Leave it out for a finding that names no clip.", text)),
  reason: told('Why it is meant.', v.pipe(v.string('Give text.'), v.regex(/\S/, 'Say why it is meant.'))),
})

const actor = fields({
  id: told('Unique in its group. It names the GLB.', text),
  model: v.optional(told('A rigged model.', path)),
  mesh: v.optional(told('A static OBJ or GLB, to go with rig.', path)),
  rig: v.optional(told('Its sidecar, actor-rig.json.', path)),
  doll: v.optional(told('The rigged model whose skeleton a paper doll is assembled on.', path)),
  appearance: v.optional(told("A doll's appearance file, for templates that name none.", path)),
  clips: v.optional(
    told('Files to retarget onto it.', list(v.union([path, clipFile], 'Give a path, or { "file": … }.'))),
  ),
  bones: v.optional(bones),
  height: v.optional(
    told(
      'Metres from sole to crown. Default: its own.',
      v.pipe(v.number('Give metres.'), v.minValue(0.001, 'Give metres.')),
    ),
  ),
  motionIds: v.optional(told('Ids by the names of clips.', v.record(v.string(), motionId, 'Give an object of ids.'))),
  poseOnly: v.optional(told('Why it has no clip that moves.', text)),
  noLocomotion: v.optional(told('Why it has no walk or run.', text)),
  waive: v.optional(told('Findings in its poses that are meant, and so do not block.', list(waiver))),
  options: v.optional(options),
})

const template = fields({
  id: told('Unique in its group.', text),
  name: v.optional(text),
  actor: told('An id in this group, or "group/id".', text),
  appearance: v.optional(told('An appearance file, where the actor is a paper doll.', path)),
})

const group = fields({
  id: told('Unique in the recipe. It names a folder.', text),
  name: v.optional(text),
  templates: v.optional(list(template)),
  actors: v.optional(list(actor)),
})

export const recipeSchema = fields({
  $schema: v.optional(v.string()),
  version: v.literal(1, 'Give 1.'),
  options: v.optional(options),
  groups: list(group),
})

export type Recipe = v.InferOutput<typeof recipeSchema>
export type RecipeActor = v.InferOutput<typeof actor>
export type Waiver = v.InferOutput<typeof waiver>
export type ClipFile = v.InferOutput<typeof clipFile>
export type OptimiseOptions = v.InferOutput<typeof options>
