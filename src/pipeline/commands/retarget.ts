import type { AnimationClip } from 'three/webgpu'
import { BacklotError, show } from '../../systems/base/errors.js'
import type { Model } from '../../systems/model/model.js'
import { retarget } from '../../systems/retarget/retarget.js'
import { listNames } from '../../systems/rig/boneMap.js'
import { readRig } from '../../systems/rig/rig.js'
import { readArgs, UsageError } from '../command.js'
import { setAnimations } from '../gltf/animations.js'
import { channelsOf } from '../gltf/channels.js'
import { openDraft } from '../gltf/openDraft.js'
import { movesAnything, readInput, readNameMap } from '../input.js'
import { checkOutput, writeAtomically } from '../output.js'
import { reportLines } from '../retargetReport.js'
import { count, type Terminal } from '../terminal.js'

export const help = `Usage: backlot retarget <source> <target> -o <out.glb> [options]

Writes the target with the source's clips in place of its own. Both may be GLB, glTF, VRM, FBX or BVH.

  -o, --output <file>        The .glb or .vrm file to write
  --clip <name>              A clip to take. Repeat it for more. Default: all
  --no-foot-lock             Leave planted feet free to slide
  --root-motion keep|remove  With remove, clips play in place. Default: keep
  --source-bones <map.json>  Override the source's bones, as in { "hips": "Pelvis" }
  --target-bones <map.json>  The same for the target
  --bone-names <map.json>    The source's bone for some of the target's, as in { "Tail_1": "tail.001" }`

function readOptions(args: string[]) {
  const { values, files } = readArgs(args, ['source', 'target'], {
    output: { type: 'string', short: 'o' },
    clip: { type: 'string', multiple: true },
    'no-foot-lock': { type: 'boolean' },
    'root-motion': { type: 'string', default: 'keep' },
    'source-bones': { type: 'string' },
    'target-bones': { type: 'string' },
    'bone-names': { type: 'string' },
  })
  const { output, 'root-motion': rootMotion } = values
  if (!output) throw new UsageError('the output is missing. Add -o out.glb')
  if (!/\.(glb|vrm)$/i.test(output))
    throw new UsageError(`-o is ${show(output)}. A GLB is written, so end it in .glb or .vrm`)
  if (rootMotion !== 'keep' && rootMotion !== 'remove')
    throw new UsageError(`--root-motion is ${show(rootMotion)}. Use keep or remove`)
  return { ...values, files, output, rootMotion } as const
}

function chooseClips({ name, clips }: Model, joints: number, wanted?: readonly string[]): readonly AnimationClip[] {
  const refuse = (problem: string) => new BacklotError('backlot', `${show(name)} ${problem}`)
  if (clips.length === 0)
    throw refuse(`has no clips. It holds a skeleton of ${count(joints, 'joint')}. Give the file with the clips first.`)
  const held = clips.map((clip) => clip.name)
  const missing = wanted?.filter((clip) => !held.includes(clip)) ?? []
  if (missing.length > 0)
    throw refuse(
      `has no clip named ${listNames(missing)}. It holds ${count(held.length, 'clip')}: ${listNames(held, 200)}.`,
    )
  return wanted ? [...new Set(wanted)].flatMap((clipName) => clips.filter((clip) => clip.name === clipName)) : clips
}

export async function run(args: string[], terminal: Terminal): Promise<void> {
  const options = readOptions(args)
  await checkOutput(options.output, options.files)
  const mapOf = (option: 'source-bones' | 'target-bones' | 'bone-names') => readNameMap(option, options[option])
  const source = await readInput(options.files[0])
  const target = await readInput(options.files[1], (warning) => terminal.complain(warning))
  const from = readRig(source.model, { bones: await mapOf('source-bones') })
  const onto = readRig(target.model, { bones: await mapOf('target-bones') })
  const clips = chooseClips(source.model, from.joints.filter((joint) => !joint.container).length, options.clip)
  const footLock = options['no-foot-lock'] ? false : undefined
  const settings = { footLock, rootMotion: options.rootMotion, names: await mapOf('bone-names') }

  const { draft, indices } = await openDraft(target)
  const results = clips.map((clip) => {
    const made = movesAnything(clip, source.model) ? retarget(clip, from, onto, settings) : null
    return {
      name: clip.name,
      made,
      channels: [],
      unwritten: [],
      ...(made && channelsOf(made.clip, target.model.scene, indices)),
    }
  })
  const written = results.filter(({ channels }) => channels.length > 0)
  if (written.length === 0) {
    const names = listNames(clips.map((clip) => clip.name))
    throw new BacklotError('backlot', `${show(source.model.name)} has no clip that moves the target among ${names}.`)
  }
  setAnimations(
    draft,
    written.map(({ name, channels, made }) => ({ name, channels, extras: made!.clip.userData })),
  )
  await writeAtomically(options.output, draft.finish())
  const summary = `${count(written.length, 'clip')} of ${source.model.name} on ${target.model.name}`
  terminal.print(`Wrote ${options.output}: ${summary}`, ...reportLines(results))
}
