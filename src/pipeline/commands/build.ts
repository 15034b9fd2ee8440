import { show } from '../../systems/base/errors.js'
import { buildActors, type BuildProgress } from '../build/buildActors.js'
import { readArgs, UsageError } from '../command.js'
import { count, type Terminal } from '../terminal.js'

export const help = `Usage: backlot build <recipe.json | model> -o <dir> [options]

Builds validated, optimised GLBs, with manifest.json and actors.ts. It builds only what has changed.

  -o, --output <dir>  The folder to write to
  --keep-raw          Also write each uncompressed GLB, as name~raw.glb
  --force             Build what has not changed too
  -j, --jobs <n>      How many to build at once. Default: one for each core, up to 8`

function tell(terminal: Terminal, { id, done, total, entry, problem }: BuildProgress): void {
  const step = `[${String(done).padStart(String(total).length)}/${total}]`
  if (!entry) return terminal.complain(`backlot: ${step} ${show(id)} failed: ${problem}`)
  const size = `${Math.ceil(entry.bytes / 1024)} kB`
  terminal.print(
    `${step} ${entry.file}: ${count(entry.clips.length, 'clip')}, ${count(entry.triangles, 'triangle')}, ${size}`,
  )
  for (const repair of entry.repairs) terminal.print(`  repaired: ${repair}`)
  for (const warning of entry.warnings) terminal.complain(`backlot: warning: ${show(id)}: ${warning}`)
}

export async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, files } = readArgs(args, ['recipe or model'], {
    output: { type: 'string', short: 'o' },
    'keep-raw': { type: 'boolean' },
    force: { type: 'boolean' },
    jobs: { type: 'string', short: 'j' },
  })
  const { output, jobs, force, 'keep-raw': keepRaw } = values
  if (!output) throw new UsageError('the output is missing. Add -o and a folder')
  if (jobs !== undefined && !/^[1-9]\d?$/.test(jobs)) throw new UsageError(`--jobs is ${show(jobs)}. Give 1 to 99`)
  const { manifest, built, unchanged, failed } = await buildActors(files[0], output, {
    keepRaw,
    force,
    jobs: jobs ? Number(jobs) : undefined,
    onProgress: (progress) => tell(terminal, progress),
  })
  const orphans = manifest.groups.flatMap(({ templates }) => templates).filter(({ variant }) => variant === null)
  for (const { id, actor } of orphans)
    terminal.complain(`backlot: warning: the template ${show(id)} uses ${show(actor)}, which the recipe does not have.`)
  terminal.print(`${output}: ${built.length} built, ${unchanged.length} unchanged, ${failed.length} failed.`)
  return Number(failed.length > 0)
}
