import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { show } from '../../systems/base/errors.js'
import { auditFolder } from '../audit/auditFolder.js'
import { markdownOf, placeOf, verdictOf } from '../audit/markdown.js'
import type { AuditReport, Finding } from '../audit/report.js'
import { portable } from '../build/diskWorkshop.js'
import { readArgs } from '../command.js'
import { writeAtomically } from '../output.js'
import { count, type Terminal } from '../terminal.js'

export const help = `Usage: backlot audit <dir> [options]

Checks the GLBs that backlot build wrote to a folder: that they are all there, that the runtime reaches their clips, and
that they move properly. It writes audit.md and audit.json there. The exit status is 1 if there is a blocker.

  --json  Print the report as one JSON object`

/** The most blockers, and the most warnings, that are printed. */
const SHOWN = 20

/** How each report starts, also after a formatter or a checkout has changed its white space. */
const REPORTS = {
  'audit.json': /^\s*\{\s*"version":\s*\d+,\s*"ready":\s*(true|false),\s*"recipe":/,
  'audit.md': /^\s*# Actor audit\s+\*\*(Ready|Not ready): \d+ blocker/,
}

function listOf(title: string, findings: readonly Finding[]): string[] {
  if (findings.length === 0) return []
  const lines = findings.slice(0, SHOWN).map((finding) => {
    const place = [finding.subject, placeOf(finding)].filter(Boolean).join(', ')
    return `  ${place} (${finding.kind}): ${finding.message}`
  })
  return [title, ...lines, ...(findings.length > SHOWN ? [`  and ${findings.length - SHOWN} more`] : []), '']
}

function summaryOf(report: AuditReport): string[] {
  const { groups, templates, actors, variants, shipped, clips } = report.inventory
  const roster = report.recipe === null ? [] : [count(groups, 'group'), count(templates, 'template')]
  const checked = [
    `${shipped} of ${count(variants, 'variant')} shipped`,
    count(clips, 'clip'),
    count(report.poses, 'pose'),
  ]
  return [
    ...listOf('Warnings', report.warnings),
    ...listOf('Blockers', report.blockers),
    [...roster, count(actors, 'actor'), ...checked].join(', '),
  ]
}

export async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, files } = readArgs(args, ['folder'], { json: { type: 'boolean' } })
  const folder = portable(files[0])
  const report = await auditFolder(folder)
  for (const [name, ours] of Object.entries(REPORTS)) {
    const path = join(folder, name)
    if (existsSync(path) && !(statSync(path).isFile() && ours.test(readFileSync(path, 'utf8'))))
      throw new Error(`${show(path)} is not an audit's report, and would be lost. Move it away.`)
  }
  await writeAtomically(join(folder, 'audit.json'), Buffer.from(`${JSON.stringify(report, null, 2)}\n`))
  await writeAtomically(join(folder, 'audit.md'), Buffer.from(markdownOf(report)))
  if (values.json) terminal.json(report)
  else terminal.print(...summaryOf(report), `${verdictOf(report)} See ${join(folder, 'audit.md')}`)
  return report.ready ? 0 : 1
}
