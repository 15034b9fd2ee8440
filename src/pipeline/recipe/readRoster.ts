import { existsSync, statSync } from 'node:fs'
import { basename, dirname, extname, posix, resolve } from 'node:path'
import { show } from '../../systems/base/errors.js'
import { DiskWorkshop, hashOf, portable } from '../build/diskWorkshop.js'
import { faultOfId, fileNameOf, foldOf } from './names.js'
import { readJson } from './readJson.js'
import { recipeSchema, type Recipe, type RecipeActor } from './recipe.js'
import type { Roster, RosterGroup, Variant } from './roster.js'

type Refuse = (field: string, problem: string) => never

const stemOf = (path: string): string => basename(portable(path), extname(path))

function checkIds(items: readonly { id: string }[], path: string, refuse: Refuse): void {
  const seen = new Map<string, number>()
  items.forEach(({ id }, i) => {
    const twin = seen.get(foldOf(id))
    const fault = twin === undefined ? faultOfId(id) : `${path}[${twin}] has it too, and case does not set ids apart.`
    if (fault) refuse(`${path}[${i}].id`, `is ${show(id)}. ${fault}`)
    seen.set(foldOf(id), i)
  })
}

function checkSource({ model, mesh, rig, doll, appearance }: RecipeActor, path: string, refuse: Refuse): void {
  const given = Object.entries({ model, mesh, doll }).flatMap(([name, value]) => (value ? [name] : []))
  if (given.length !== 1)
    refuse(path, `has ${given.join(' and ') || 'no source'}. Give one of a model, a mesh with a rig, or a doll.`)
  if (Boolean(mesh) !== Boolean(rig))
    refuse(`${path}.${rig ? 'mesh' : 'rig'}`, 'is missing. A mesh and a rig go together.')
  if (appearance && !doll) refuse(`${path}.appearance`, 'is for a doll, which this actor is not.')
}

function rosterOf(recipe: Recipe, folder: string, refuse: Refuse): Roster {
  const specs = new Map<string, { group: string; spec: RecipeActor }>()
  const variants = new Map<string, Variant>()
  const keyOf = (id: string): string => id.normalize('NFC')

  const want = (actor: string, look: string | undefined): string | null => {
    const found = specs.get(keyOf(actor))
    if (!found) return null
    const { group, spec } = found
    const given = look ?? spec.appearance
    const appearance = given && posix.normalize(portable(given)).normalize('NFC')
    // The hash is of the path, so that two files of one name stay apart and an edit keeps the id.
    const hash = appearance && hashOf(appearance).slice(0, 8)
    const name = appearance ? stemOf(appearance) : ''
    const id = `${group}/${spec.id}${appearance ? `@${name}-${hash}` : ''}`
    const file = `${fileNameOf(group)}/${fileNameOf(spec.id)}${appearance ? `@${fileNameOf(name)}-${hash}` : ''}.glb`
    if (variants.has(id) && variants.get(id)!.file !== file) refuse('groups', `give two actors the id ${show(id)}.`)
    const options = { ...recipe.options, ...spec.options }
    variants.set(id, {
      id,
      actor: `${group}/${spec.id}`,
      file,
      spec: appearance ? { ...spec, appearance } : spec,
      options,
    })
    return id
  }

  checkIds(recipe.groups, 'groups', refuse)
  recipe.groups.forEach(({ id: group, actors = [], templates = [] }, g) => {
    checkIds(actors, `groups[${g}].actors`, refuse)
    checkIds(templates, `groups[${g}].templates`, refuse)
    actors.forEach((spec, a) => {
      checkSource(spec, `groups[${g}].actors[${a}]`, refuse)
      specs.set(keyOf(`${group}/${spec.id}`), { group, spec })
      if (!spec.doll || spec.appearance) want(`${group}/${spec.id}`, undefined)
    })
  })
  const groups = recipe.groups.map(({ id: group, name, actors = [], templates = [] }, g): RosterGroup => ({
    id: group,
    name,
    actors: actors.map(({ id }) => `${group}/${id}`),
    templates: templates.map(({ id, name, actor: asked, appearance }, t) => {
      const actor = asked.includes('/') ? asked : `${group}/${asked}`
      const spec = specs.get(keyOf(actor))?.spec
      const field = `groups[${g}].templates[${t}].appearance`
      if (spec && appearance && !spec.doll) refuse(field, `is for a doll, which ${show(actor)} is not.`)
      if (spec?.doll && !(appearance ?? spec.appearance))
        refuse(field, `is missing, and the doll ${show(actor)} has none.`)
      return { id: `${group}/${id}`, name, actor, variant: want(actor, appearance) }
    }),
  }))
  return { folder, lone: false, groups, variants: [...variants.values()] }
}

/** What a recipe asks for. Any file that does not end in `.json` is a lone model. */
export async function readRoster(path: string): Promise<Roster> {
  const whole = new DiskWorkshop('.').locate(path)
  const [folder, name] = [resolve(dirname(whole)), basename(whole)]
  if (existsSync(whole) && statSync(whole).isDirectory())
    throw new Error(`${show(path)} is a folder. Give a recipe or a model: backlot init drafts a recipe from a folder.`)
  if (extname(name).toLowerCase() !== '.json') {
    const id = stemOf(name).normalize('NFC')
    const variant = { id, actor: id, file: `${fileNameOf(id)}.glb`, spec: { id, model: name }, options: {} }
    return { folder, lone: true, groups: [], variants: [variant] }
  }
  const recipe = readJson(await new DiskWorkshop(folder).read(name), name, recipeSchema)
  return rosterOf(recipe, folder, (field, problem) => {
    throw new Error(`${show(name)}: ${field} ${problem}`)
  })
}
