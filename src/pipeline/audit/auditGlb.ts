import type { Mesh } from 'three/webgpu'
import { ClipLibrary } from '../../systems/animator/library.js'
import { messageOf } from '../../systems/base/errors.js'
import type { Bytes } from '../../systems/model/file.js'
import type { Model } from '../../systems/model/model.js'
import { nodesOf } from '../../systems/rig/body.js'
import { readRig, type Rig, type RigOptions } from '../../systems/rig/rig.js'
import type { ManifestClip } from '../build/manifest.js'
import { checkCoverage, ownClips } from './coverage.js'
import { openShipped } from './openShipped.js'
import { checkNumbers, checkPoses } from './poses/checkPoses.js'
import { modeOf } from './readiness.js'
import { blocker, warning, type Fault, type Measured } from './report.js'

export interface GlbAudit {
  /** `null` if it has no rig that can be read. */
  measured: Measured | null
  clips: Pick<ManifestClip, 'name' | 'meaning' | 'motionId'>[]
  faults: Fault[]
}

function trianglesOf({ scene }: Model): number {
  const meshes = nodesOf(scene).filter((node): node is Mesh => Boolean((node as Mesh).isMesh))
  const corners = meshes.map(({ geometry }) => (geometry.index ?? geometry.attributes.position)?.count ?? 0)
  return corners.reduce((sum, count) => sum + Math.floor(count / 3), 0)
}

/** A rig's clips and poses. */
export function auditRig(rig: Rig): Omit<GlbAudit, 'measured'> & { measured: Omit<Measured, 'bytes'> } {
  const library = ClipLibrary.of('backlot audit', rig)
  const entries = ownClips(library)
  const { families, combat, ...coverage } = checkCoverage(library)
  const meanings = entries.map(({ meaning }) => meaning)
  const { poses, faults } = checkPoses(rig, meanings)
  if (!rig.meshed)
    faults.push(warning('no-mesh', 'No mesh moves with its skeleton, so it serves only as a file of clips.'))
  return {
    measured: {
      mode: modeOf(entries),
      humanoid: rig.humanoid,
      joints: rig.joints.filter(({ container }) => !container).length,
      triangles: trianglesOf(rig.model),
      clips: entries.length,
      poses,
      families,
      combat,
    },
    clips: entries.map(({ name, meaning, motionId }) => ({ name, meaning, motionId })),
    faults: faults.concat(coverage.faults),
  }
}

/** All that can be told of an actor from its GLB alone. */
export async function auditGlb(bytes: Bytes, name: string, options?: RigOptions): Promise<GlbAudit> {
  const lacks: Fault[] = []
  try {
    const model = await openShipped(bytes, name, { warn: (problem) => lacks.push(warning('missing', `It ${problem}`)) })
    const broken = checkNumbers(model)
    if (broken.length > 0) return { measured: null, clips: [], faults: broken }
    const { measured, clips, faults } = auditRig(readRig(model, options))
    return { measured: { ...measured, bytes: bytes.length }, clips, faults: lacks.concat(faults) }
  } catch (error) {
    return { measured: null, clips: [], faults: [blocker('unreadable', messageOf(error))] }
  }
}
