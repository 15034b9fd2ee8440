import type { Object3D } from 'three/webgpu'
import type { Model } from '../../systems/model/model.js'
import { describeClip } from '../../systems/retarget/describe.js'
import type { Joint } from '../../systems/rig/joint.js'
import { readRig, type Rig } from '../../systems/rig/rig.js'
import { readArgs } from '../command.js'
import { movesAnything, readInput, readNameMap } from '../input.js'
import { count, table, type Terminal } from '../terminal.js'

export const help = `Usage: backlot inspect <file> [options]

Shows a file's rig, its bone map, height and rest pose, and its clips with their meanings.

  --json              Print one JSON object
  --bones <map.json>  Override bones that are found, as in { "hips": "Pelvis" }`

const FORMATS = { gltf: 'glTF', vrm: 'VRM', fbx: 'FBX', bvh: 'BVH', object: 'object' } as const
const REST_POSES = { T: 'T-pose', A: 'A-pose', down: 'arms down' } as const

const STILL = { meaning: null, speed: 0, leadingTPose: false } as const

const rounded = (value: number): number => Number(value.toPrecision(6))

function childPath(node: Object3D, root: Object3D): number[] {
  return node === root || !node.parent ? [] : [...childPath(node.parent, root), node.parent.children.indexOf(node)]
}

function summarise(model: Model, rig: Rig) {
  const byBone = <T>(read: (joint: Joint) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(rig.bones).map(([bone, joint]) => [bone, read(joint)]))
  const direction = (axis: 'up' | 'front'): number[] => rig[axis].toArray().map((x) => Number(x.toFixed(4)))
  return {
    file: model.name,
    format: model.format,
    humanoid: rig.humanoid,
    joints: rig.joints.filter((joint) => !joint.container).map((joint) => joint.name),
    meshes: model.scene.getObjectsByProperty('isMesh', true).length,
    height: rounded(rig.height),
    unit: rounded(rig.unit),
    up: direction('up'),
    front: direction('front'),
    restPose: rig.restPose,
    bones: byBone(({ node }) => node.name),
    gltfNodes: model.gltfNodes && byBone(({ node }) => model.gltfNodes!.get(node)),
    childPaths: byBone(({ node }) => childPath(node, model.scene)),
    clips: model.clips
      .map((clip) =>
        movesAnything(clip, model) ? describeClip(clip, rig) : { name: clip.name, duration: clip.duration, ...STILL },
      )
      .map((clip) => ({ ...clip, duration: rounded(clip.duration), speed: Number(clip.speed.toFixed(4)) })),
  }
}

function axisName(direction: readonly number[]): string {
  const axis = direction.findIndex((x) => Math.abs(x) > 0.99)
  return axis < 0 ? `[${direction.join(', ')}]` : `${direction[axis] > 0 ? '+' : '-'}${'XYZ'[axis]}`
}

function linesOf(summary: ReturnType<typeof summarise>): string[] {
  const { file, format, humanoid, joints, meshes, height, unit, up, front, restPose, bones, gltfNodes, clips } = summary
  const parts = [FORMATS[format], humanoid ? 'humanoid' : 'not a humanoid', count(joints.length, 'joint')]
  const facts = [['Height', `${Number(height.toPrecision(4))} units, taken as ${(height * unit).toFixed(2)} m`]]
  if (restPose) facts.push(['Rest pose', REST_POSES[restPose]], ['Up', axisName(up)], ['Front', axisName(front)])
  const mapped = Object.entries(bones).map(([bone, name]) => [
    bone,
    name || `(node ${gltfNodes?.[bone] ?? 'with no name'})`,
  ])
  const clipRows = clips.map(({ name, duration, meaning, speed, leadingTPose }) => [
    name,
    `${duration.toFixed(2)} s`,
    meaning ?? '-',
    `${speed.toFixed(2)} m/s`,
    leadingTPose ? 'starts with a T-pose frame' : '',
  ])
  return [
    `${file}: ${parts.join(', ')}, ${count(meshes, 'mesh', 'meshes')}`,
    ...table(facts),
    '',
    ...(humanoid ? ['Bones', ...table(mapped)] : ['Joints', ...table(joints.map((name) => [name || '(no name)']))]),
    '',
    ...(clips.length > 0 ? [`Clips (${clips.length})`, ...table(clipRows)] : ['No clips']),
  ]
}

export async function run(args: string[], terminal: Terminal): Promise<void> {
  const { values, files } = readArgs(args, ['file'], { json: { type: 'boolean' }, bones: { type: 'string' } })
  const { model } = await readInput(files[0], (warning) => terminal.complain(warning))
  const summary = summarise(model, readRig(model, { bones: await readNameMap('bones', values.bones) }))
  if (values.json) terminal.json(summary)
  else terminal.print(...linesOf(summary))
}
