import { existsSync, statSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { show } from '../../systems/base/errors.js'
import { portable } from '../build/diskWorkshop.js'
import { readArgs } from '../command.js'
import { writeAtomically } from '../output.js'
import { ownPackage } from '../ownPackage.js'
import { draftRecipe } from '../recipe/draftRecipe.js'
import { count, type Terminal } from '../terminal.js'

export const help = `Usage: backlot init [folder] [options]

Drafts recipe.json in a folder, by default this one, from the models, clip files and sidecars under it.

  --example  First fill a new folder with three generated people and some clips`

export async function run(args: string[], terminal: Terminal): Promise<void> {
  const named = args.some((arg) => !arg.startsWith('-'))
  const { values, files } = readArgs(named ? args : ['.', ...args], ['folder'], { example: { type: 'boolean' } })
  const folder = portable(files[0])
  const path = join(folder, 'recipe.json')
  if (existsSync(path)) throw new Error(`${show(path)} is there already. Move it away to draft another.`)
  if (values.example) await (await import('../recipe/example.js')).writeExample(folder)
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${show(folder)} is not a folder.`)

  const recipe = await draftRecipe(folder, (problem) => terminal.complain(`backlot: warning: ${problem}`))
  const actors = recipe.groups.flatMap((group) => group.actors ?? [])
  if (actors.length === 0) throw new Error(`${show(folder)} holds no rigged model, and no mesh with a sidecar.`)
  const $schema = portable(relative(resolve(folder), join(ownPackage().folder, 'recipe.schema.json')))
  await writeAtomically(path, Buffer.from(`${JSON.stringify({ $schema, ...recipe }, null, 2)}\n`))
  terminal.print(`Wrote ${path}: ${count(actors.length, 'actor')} in ${count(recipe.groups.length, 'group')}.`)
}
