import type { AnimationChannel, Document } from '@gltf-transform/core'
import { show } from '../../systems/base/errors.js'
import { floatsOf, likeAccessor } from '../gltf/arrays.js'
import { count } from '../terminal.js'
import { Tally, type Reporting } from './report.js'

const REPAIRS = {
  idle: (n: number) => `Dropped ${count(n, 'channel')} with nothing to move, or the same target as a later one.`,
  times: (n: number) => `Put the keys of ${count(n, 'channel')} in order, from time 0 on.`,
  length: (n: number) => `Made ${count(n, 'rotation key')} of unit length.`,
}

/** How far from 1 a quaternion's length may be before it is mended, and before that is news. */
const LENGTH = { mended: 1e-6, told: 5e-3 } as const

/** Numbers in one value of a channel, or 0 if there is nothing for it to move. */
function sizeOf(channel: AnimationChannel): number {
  const [node, sampler] = [channel.getTargetNode(), channel.getSampler()]
  if (!node || !sampler?.getInput()?.getCount() || !sampler.getOutput()) return 0
  const weights = node.getMesh()?.listPrimitives()[0]?.listTargets().length ?? 0
  return { translation: 3, rotation: 4, scale: 3, weights }[channel.getTargetPath()!] ?? 0
}

function mendKeys(
  document: Document,
  channel: AnimationChannel,
  clip: string,
  tally: Tally<keyof typeof REPAIRS>,
): void {
  const sampler = channel.getSampler()!
  const [input, output] = [sampler.getInput()!, sampler.getOutput()!]
  let [times, values] = [floatsOf(input), floatsOf(output)]
  const spline = sampler.getInterpolation() === 'CUBICSPLINE'
  let width = sizeOf(channel) * (spline ? 3 : 1)
  const refuse = (fault: string): Error =>
    new Error(
      `The clip ${show(clip)} has ${fault} in the ${channel.getTargetPath()} of ${show(channel.getTargetNode()!.getName())}. Export it again.`,
    )
  if (values.length !== times.length * width) throw refuse(`${values.length} numbers for ${count(times.length, 'key')}`)
  for (const array of [times, values])
    for (let i = 0; i < array.length; i++) if (!Number.isFinite(array[i])) throw refuse(`the value ${array[i]}`)

  if (times[0] < 0 || times.some((time, i) => time <= times[i - 1])) {
    const [from, rows] = [times, values]
    const last = new Map([...from.keys()].sort((a, b) => from[a] - from[b]).map((key) => [Math.max(from[key], 0), key]))
    times = Float32Array.from(last.keys())
    values = Float32Array.from([...last.values()].flatMap((key) => [...rows.subarray(key * width, (key + 1) * width)]))
    tally.add('times')
  }
  if (spline && times.length === 1) {
    width /= 3
    values = values.slice(width, width * 2)
    sampler.setInterpolation('LINEAR')
  }
  if (channel.getTargetPath() === 'rotation')
    for (let i = width === 4 ? 0 : 4; i < values.length; i += width) {
      const length = Math.sqrt(values[i] ** 2 + values[i + 1] ** 2 + values[i + 2] ** 2 + values[i + 3] ** 2)
      if (Math.abs(length - 1) <= LENGTH.mended) continue
      if (values === output.getArray()) values = values.slice()
      for (let c = 0; c < 4; c++) values[i + c] = length > 0 ? values[i + c] / length : Number(c === 3)
      if (Math.abs(length - 1) > LENGTH.told) tally.add('length')
    }
  if (times !== input.getArray()) sampler.setInput(likeAccessor(document, input, times))
  if (values !== output.getArray()) sampler.setOutput(likeAccessor(document, output, values))
}

/** Leaves every channel with a target of its own, and with finite float keys in order. */
export function repairClips(document: Document, { onRepair, onWarning }: Reporting): void {
  const tally = new Tally(REPAIRS)
  const places = new Map(
    document
      .getRoot()
      .listNodes()
      .map((node, i) => [node, i]),
  )
  for (const [index, animation] of document.getRoot().listAnimations().entries()) {
    // As three calls it, so that the name holds if one before it goes.
    const name = animation.getName() || `animation_${index}`
    animation.setName(name)
    const targets = new Set<string>()
    for (const channel of animation.listChannels().toReversed()) {
      const target = `${places.get(channel.getTargetNode()!)} ${channel.getTargetPath()}`
      if (sizeOf(channel) === 0 || targets.has(target)) {
        channel.dispose()
        tally.add('idle')
      } else {
        targets.add(target)
        mendKeys(document, channel, name, tally)
      }
    }
    if (targets.size > 0) continue
    animation.dispose()
    onWarning?.(`The clip ${show(name)} moves nothing, and is left out.`)
  }
  tally.tell(onRepair)
}
