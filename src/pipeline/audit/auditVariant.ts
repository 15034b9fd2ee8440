import { messageOf, show } from '../../systems/base/errors.js'
import { DiskWorkshop, hashOf } from '../build/diskWorkshop.js'
import type { ManifestEntry } from '../build/manifest.js'
import { auditGlb, type GlbAudit } from './auditGlb.js'
import type { Due, Plan } from './plan.js'
import { applyWaivers, checkReadiness } from './readiness.js'
import { blocker, warning, type Fault, type Measured } from './report.js'

/** Games go by the manifest, so it must say what the GLB holds. */
function checkEntry(entry: ManifestEntry, { measured, clips }: GlbAudit): Fault[] {
  const wrong = (what: string): Fault[] => [blocker('manifest', `The manifest says ${what}. Build again with --force.`)]
  if (!measured) return []
  if (entry.clips.length !== clips.length)
    return wrong(`that it has ${entry.clips.length} clips, and it has ${clips.length}`)
  for (const [i, clip] of clips.entries()) {
    const field = (['name', 'meaning', 'motionId'] as const).find((key) => clip[key] !== entry.clips[i][key])
    if (field)
      return wrong(
        `that the ${field} of ${show(clip.name)} is ${show(entry.clips[i][field])}, and it is ${show(clip[field])}`,
      )
  }
  return entry.mode === measured.mode ? [] : wrong(`that it is ${entry.mode}, and it is ${measured.mode}`)
}

/** Whether one GLB is there, is what was built and is up to date, and then all that it holds. */
export async function auditVariant(
  folder: string,
  due: Due,
  plan: Plan,
): Promise<{ measured: Measured | null; faults: Fault[] }> {
  const { entry, failure, declared, variant } = due
  if (!entry) {
    const fault = failure
      ? blocker('failed', `It did not build: ${failure}`)
      : blocker('missing', 'It has not been built. Build again.')
    return { measured: null, faults: [fault] }
  }
  const faults: Fault[] = []
  const change = failure ? null : await plan.staleness(due)
  if (failure) faults.push(blocker('stale', `Its GLB is from an earlier build, since the latest failed: ${failure}`))
  if (change) faults.push(blocker('stale', `${change} since it was built. Build again.`))
  faults.push(...entry.warnings.map((problem) => warning('build', problem)))

  const bytes = await new DiskWorkshop(folder).read(entry.file).catch(messageOf)
  if (typeof bytes === 'string')
    return { measured: null, faults: [...faults, blocker('missing', `${bytes} Build again.`)] }
  const altered = hashOf(bytes) !== entry.hash
  if (altered) faults.push(blocker('altered', `${show(entry.file)} is not the file that was built. Build again.`))
  const audit = await auditGlb(bytes, entry.file, { bones: variant?.spec.bones })
  if (!altered) faults.push(...checkEntry(entry, audit))
  if (audit.measured) faults.push(...checkReadiness(audit.measured.mode, declared))
  const found = audit.measured ? applyWaivers(audit.faults, declared?.waive) : audit.faults
  return { measured: audit.measured, faults: faults.concat(found) }
}
