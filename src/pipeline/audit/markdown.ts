import { MEANINGS } from '../../systems/retarget/meaning.js'
import { count, printable } from '../terminal.js'
import type { AuditReport, Finding } from './report.js'

type Cell = string | number

/** What could start markup, HTML, an entity, an emoji, maths or a bare link. */
const MARKUP = /[\\`*[\]<>|&~$@#!]|(?<![\p{L}\d])_|_(?![\p{L}\d])|:(?=\S)|(?<=www)\./giu
/** Entities, for viewers that honour no backslash before these. */
const ENTITIES: Readonly<Record<string, string>> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' }

const text = (cell: Cell): string => printable(String(cell)).replace(MARKUP, (mark) => ENTITIES[mark] ?? `\\${mark}`)

function section(title: string, heads: readonly string[], rows: readonly Cell[][]): string[] {
  const line = (cells: readonly Cell[]): string => `| ${cells.map(text).join(' | ')} |`
  const rule = heads.map((_, column) => (typeof rows[0]?.[column] === 'number' ? '--:' : '---'))
  const body = rows.length > 0 ? [line(heads), `| ${rule.join(' | ')} |`, ...rows.map(line)] : ['None.']
  return ['', `## ${title}`, '', ...body]
}

export const placeOf = ({ clip, time }: Pick<Finding, 'clip' | 'time'>): string =>
  clip === undefined ? '' : `${clip}${time === undefined ? '' : ` at ${time.toFixed(2)} s`}`

export function verdictOf({ ready, blockers, warnings }: AuditReport): string {
  return `${ready ? 'Ready' : 'Not ready'}: ${count(blockers.length, 'blocker')}, ${count(warnings.length, 'warning')}.`
}

/** A report for people. Every name in it is escaped. */
export function markdownOf(report: AuditReport): string {
  const { inventory, variants, groups } = report
  const findings = (title: string, list: readonly Finding[]): string[] =>
    section(
      title,
      ['Subject', 'Kind', 'Clip', 'Finding'],
      list.map((finding) => [finding.subject, finding.kind, placeOf(finding), finding.message]),
    )
  const shipped = variants.flatMap(({ id, measured }) => (measured ? [{ id, ...measured }] : []))
  const families = [...MEANINGS, 'other' as const].filter((family) => shipped.some((one) => one.families[family]))
  const lines = [
    '# Actor audit',
    '',
    `**${verdictOf(report)}**`,
    ...section(
      'Inventory',
      ['Groups', 'Templates', 'Actors', 'Variants', 'Shipped', 'Missing', 'Unused', 'Clips', 'Poses'],
      [
        [
          inventory.groups,
          inventory.templates,
          inventory.actors,
          inventory.variants,
          inventory.shipped,
          inventory.missing.length,
          inventory.unused.length,
          inventory.clips,
          report.poses,
        ],
      ],
    ),
    ...findings('Blockers', report.blockers),
    ...findings('Warnings', report.warnings),
    ...section(
      'Groups',
      ['Group', 'Name', 'Templates', 'Ready', 'Actors', 'Variants'],
      groups.map((group) => [group.id, group.name ?? '', group.templates, group.ready, group.actors, group.variants]),
    ),
    ...section(
      'Variants',
      ['Variant', 'Ready', 'Mode', 'Reason', 'Templates', 'Joints', 'Triangles', 'KB', 'Clips', 'Poses'],
      variants.map(({ id, ready, reason = '', templates, measured }) => [
        id,
        ready ? 'yes' : 'no',
        measured?.mode ?? 'not shipped',
        reason,
        templates.length,
        measured?.joints ?? 0,
        measured?.triangles ?? 0,
        Math.ceil((measured?.bytes ?? 0) / 1024),
        measured?.clips ?? 0,
        measured?.poses ?? 0,
      ]),
    ),
    ...section(
      'Clip coverage',
      ['Variant', 'Combat clips reached', ...families],
      shipped.map((one) => [
        one.id,
        `${one.combat.reached} of ${one.combat.clips}`,
        ...families.map((family) => one.families[family] ?? 0),
      ]),
    ),
  ]
  return `${lines.join('\n')}\n`
}
