import { show } from '../../systems/base/errors.js'
import { portable } from '../build/diskWorkshop.js'
import { readManifest } from '../build/readManifest.js'
import type { RosterGroup } from '../recipe/roster.js'
import { auditVariant } from './auditVariant.js'
import { findLeftovers, readPlan } from './plan.js'
import { reasonFor } from './readiness.js'
import { blocker, warning } from './report.js'
import type { AuditReport, Fault, Finding, GroupAudit, VariantAudit } from './report.js'

export interface AuditOptions {
  /** Hears of each variant as it is done. */
  onProgress?: (progress: { id: string; done: number; total: number }) => void
}

const sumOf = <T>(items: readonly T[], read: (item: T) => number | undefined): number =>
  items.reduce((sum, item) => sum + (read(item) ?? 0), 0)

function listBy<T>(items: readonly T[], keyOf: (item: T) => string | null): Map<string | null, T[]> {
  const lists = new Map<string | null, T[]>()
  for (const item of items) {
    if (!lists.has(keyOf(item))) lists.set(keyOf(item), [])
    lists.get(keyOf(item))!.push(item)
  }
  return lists
}

function auditGroups(groups: readonly RosterGroup[], variants: readonly VariantAudit[]): GroupAudit[] {
  const ready = new Set<string | null>(variants.filter((variant) => variant.ready).map(({ id }) => id))
  const byGroup = listBy(variants, ({ id }) => id.split('/')[0])
  return groups.map(({ id, name, templates, actors }) => ({
    id,
    name,
    templates: templates.length,
    actors: actors.length,
    variants: byGroup.get(id)?.length ?? 0,
    ready: templates.filter(({ variant }) => ready.has(variant)).length,
  }))
}

/** Audits what `backlot build` wrote to a folder. It holds one GLB at a time, and writes nothing. */
export async function auditFolder(dir: string, { onProgress }: AuditOptions = {}): Promise<AuditReport> {
  const folder = portable(dir)
  const manifest = await readManifest(folder)
  const plan = await readPlan(folder, manifest)
  const [blockers, warnings]: Finding[][] = [[], []]
  const file = (subject: string, faults: readonly Fault[]): void => {
    for (const { blocks, kind, clip, time, message } of faults) {
      const place = { ...(clip !== undefined && { clip }), ...(time !== undefined && { time }) }
      ;(blocks ? blockers : warnings).push({ kind, subject, ...place, message })
    }
  }
  file(manifest.recipe ?? '', plan.faults)

  const templates = plan.groups.flatMap((group) => group.templates)
  const users = listBy(templates, ({ variant }) => variant)
  const uncast = users.get(null) ?? []
  for (const { id, actor } of uncast)
    file(id, [blocker('missing', `The recipe has no actor ${show(actor)}. Add it, or name another.`)])

  const variants: VariantAudit[] = []
  const missing = uncast.map(({ id }) => id)
  for (const due of plan.due) {
    const { id, declared } = due
    const { measured, faults } = await auditVariant(folder, due, plan)
    file(id, faults)
    if (faults.some(({ kind, blocks }) => blocks && (kind === 'missing' || kind === 'failed'))) missing.push(id)
    variants.push({
      id,
      file: due.file,
      ready: !faults.some(({ blocks }) => blocks),
      templates: users.get(id)?.map((template) => template.id) ?? [],
      reason: measured && declared ? reasonFor(measured.mode, declared) : undefined,
      measured,
    })
    onProgress?.({ id, done: variants.length, total: plan.due.length })
  }

  const actors = plan.groups.flatMap((group) => group.actors)
  const cast = new Set(templates.map(({ actor }) => actor.normalize()))
  // A recipe with no templates at all is only a list of actors, but a doll with no appearance is not built.
  const dressed = new Set(plan.due.map(({ id, variant, entry }) => (variant ?? entry)?.actor ?? id))
  const idle = actors.filter((actor) => !cast.has(actor.normalize()) && (templates.length > 0 || !dressed.has(actor)))
  for (const id of idle) file(id, [warning('unused', 'No template uses it.')])
  const leftovers = await findLeftovers(folder, plan.due)
  for (const name of leftovers) file(name, [warning('unused', 'Nothing asks for this file.')])

  return {
    version: 1,
    ready: blockers.length === 0,
    recipe: manifest.recipe,
    inventory: {
      groups: plan.groups.length,
      templates: templates.length,
      actors: manifest.recipe === null ? variants.length : actors.length,
      variants: variants.length,
      shipped: variants.filter(({ measured }) => measured).length,
      clips: sumOf(variants, ({ measured }) => measured?.clips),
      missing,
      unused: [...idle, ...leftovers],
    },
    poses: sumOf(variants, ({ measured }) => measured?.poses),
    blockers,
    warnings,
    groups: auditGroups(plan.groups, variants),
    variants,
  }
}
