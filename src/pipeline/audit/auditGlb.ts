import type { Mesh } from 'three/webgpu'
import { ClipLibrary } from '../../systems/animator/library.js'
import { messageOf } from '../../systems/base/errors.js'
import type { Bytes } from '../../systems/model/file.js'
import type { Model } from '../../systems/model/model.js'
import { nodesOf } from '../../systems/rig/body.js'
import { readRig, type RigOptions } from '../../systems/rig/rig.js'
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
  return meshes.reduce(
    (sum, { geometry }) => sum + ((geometry.index ?? geometry.attributes.position)?.count ?? 0) / 3,
    0,
  )
}

/** All that can be told of an actor from its GLB alone. */
export async function auditGlb(bytes: Bytes, name: string, options?: RigOptions): Promise<GlbAudit> {
  const faults: Fault[] = []
  try {
    const model = await openShipped(bytes, name, (problem) => faults.push(warning('missing', `It ${problem}`)))
    const broken = checkNumbers(model)
    if (broken.length > 0) return { measured: null, clips: [], faults: broken }
    const rig = readRig(model, options)
    const library = ClipLibrary.of('backlot audit', rig)
    const entries = ownClips(library)
    const { families, combat, ...coverage } = checkCoverage(library)
    const meanings = entries.map(({ meaning }) => meaning)
    const { poses, ...posed } = checkPoses(rig, meanings)
    if (!rig.meshed)
      faults.push(warning('no-mesh', 'No mesh moves with its skeleton, so it serves only as a file of clips.'))
    const measured: Measured = {
      mode: modeOf(entries),
      humanoid: rig.humanoid,
      bytes: bytes.length,
      joints: rig.joints.filter(({ container }) => !container).length,
      triangles: Math.floor(trianglesOf(model)),
      clips: entries.length,
      poses,
      families,
      combat,
    }
    const clips = model.clips.map((clip, i) => ({
      name: clip.name,
      meaning: meanings[i],
      motionId: clip.userData.motionId as ManifestClip['motionId'],
    }))
    return { measured, clips, faults: [...faults, ...posed.faults, ...coverage.faults] }
  } catch (error) {
    return { measured: null, clips: [], faults: [blocker('unreadable', messageOf(error))] }
  }
}
