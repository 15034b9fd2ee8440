import type { Accessor, Animation, AnimationChannel, Document } from '@gltf-transform/core'
import { isSteady } from '../../systems/retarget/curves.js'
import { contentOf, isShared, likeAccessor, type Floats } from '../gltf/arrays.js'
import { Curve, mix } from '../gltf/curve.js'
import { driftOf, type Curves } from './drift.js'
import type { Limb } from './reach.js'

/** The share of the tolerance that one channel may use, at each try. Errors add up along a limb, but seldom in line. */
const SHARES = [1 / 5, 1 / 16, 1 / 64]
/** What a 16-bit key's rounding can do to a rotation, in radians, and the value that stands for 1 in it. */
const SHORT = { error: 6e-5, full: 32_767 } as const
/** For morph weights, which only lose keys that say nothing. */
const EXACT = 1e-6
/** Keys that one line may span. It keeps the work linear. */
const LONGEST = 64
/** What the runtime's classifier takes for no movement. */
const STEADY = 1e-4

/** A power of two that is no greater. Floats on such a grid end in zeros, which compress. */
export const gridOf = (length: number): number => 2 ** Math.floor(Math.log2(length))

/** The keys to keep so that no other is further than `error` from the line through them. */
function keysToKeep({ times, values, size, rotation, interpolation }: Curve, error: number): number[] {
  const last = times.length - 1
  if (last === 0) return [0]
  if (isSteady(values, size, error / Math.sqrt(size) / 2)) return [0, last]
  const between = new Float64Array(size)
  const spans = (from: number, to: number): boolean => {
    for (let key = to - 1; key > from; key--) {
      const share = interpolation === 'STEP' ? 0 : (times[key] - times[from]) / (times[to] - times[from])
      mix(values, from * size, to * size, share, rotation, between)
      let [gap, opposite] = [0, 0]
      for (let c = 0; c < size; c++) {
        gap += (between[c] - values[key * size + c]) ** 2
        opposite += (between[c] + values[key * size + c]) ** 2
      }
      if ((rotation ? Math.min(gap, opposite) : gap) > error * error) return false
    }
    return true
  }
  const kept = [0]
  for (let key = 1; key < last; key++)
    if (key - kept.at(-1)! >= LONGEST || !spans(kept.at(-1)!, key + 1)) kept.push(key)
  return [...kept, last]
}

interface Reduced {
  curve: Curve
  shorts?: Int16Array<ArrayBuffer>
}

/** `error` is in the curve's own numbers. */
function reduce(curve: Curve, error: number, thin: boolean, round: boolean): Reduced {
  if (curve.interpolation === 'CUBICSPLINE' || !(error > 0 && error < Infinity)) return { curve }
  const { size, rotation, interpolation } = curve
  const kept = thin ? keysToKeep(curve, error) : [...curve.times.keys()]
  const [times, values] = [new Float32Array(kept.length), new Float32Array(kept.length * size)]
  const short = round && rotation && SHORT.error < error * 4
  const grid = !round ? 0 : rotation ? (short ? 1 / SHORT.full : 0) : gridOf(error / 4)
  kept.forEach((key, i) => {
    times[i] = curve.times[key]
    for (let c = 0; c < size; c++) {
      const value = curve.values[key * size + c]
      values[i * size + c] = grid ? Math.round(value / grid) * grid + 0 : value
    }
  })
  // Rounding must not make a pose move.
  if (isSteady(curve.values, size, STEADY) && !isSteady(values, size, STEADY)) return { curve }
  const shorts = short ? Int16Array.from(values, (value) => Math.round(value * SHORT.full)) : undefined
  return { curve: new Curve(times, values, interpolation, rotation), shorts }
}

function errorOf(path: string, { reach, parentScale, node }: Limb, distance: number): number {
  if (path === 'weights') return EXACT
  if (path === 'translation') return distance / parentScale
  // A quaternion's numbers change by half the angle.
  return path === 'rotation'
    ? distance / reach / 2
    : (distance / reach) * (Math.min(...node.getScale().map(Math.abs)) || 1)
}

/** Writes keys to channels. Equal ones share an accessor from the start, since making accessors is most of the cost. */
class KeyWriter {
  readonly #known = new Map<string, Accessor>()
  readonly #handedOut = new Set<Accessor>()

  constructor(private readonly document: Document) {}

  #accessorOf(use: string, old: Accessor, array: Floats | Int16Array<ArrayBuffer>): Accessor {
    const key = `${use} ${array.BYTES_PER_ELEMENT} ${contentOf(array)}`
    let accessor = this.#known.get(key)
    if (accessor) return accessor
    const short = array instanceof Int16Array
    if (!isShared(old) && !this.#handedOut.has(old)) accessor = old.setArray(array).setNormalized(short)
    else accessor = likeAccessor(this.document, old, array, short)
    this.#known.set(key, accessor)
    this.#handedOut.add(accessor)
    return accessor
  }

  write(animation: Animation, channel: AnimationChannel, { curve, shorts }: Reduced): void {
    let sampler = channel.getSampler()!
    if (isShared(sampler)) {
      sampler = sampler.clone()
      animation.addSampler(sampler)
      channel.setSampler(sampler)
    }
    const input = this.#accessorOf('input', sampler.getInput()!, curve.times)
    const output = this.#accessorOf(channel.getTargetPath()!, sampler.getOutput()!, shorts ?? curve.values)
    if (input !== sampler.getInput()) sampler.setInput(input)
    if (output !== sampler.getOutput()) sampler.setOutput(output)
  }
}

/**
 * Drops the keys that lines can stand in for and, with `round`, shortens the rest. Each clip is then played beside its
 * source, and is done again more finely until nothing strays by more than `tolerance`. Every channel stays.
 */
export function resample(document: Document, limbs: readonly Limb[], tolerance: number, round: boolean): void {
  const places = new Map(limbs.map(({ node }, i) => [node, i]))
  const writer = new KeyWriter(document)
  for (const animation of document.getRoot().listAnimations()) {
    const channels = animation.listChannels().filter((channel) => places.has(channel.getTargetNode()!))
    const [paths, owners] = [
      channels.map((it) => it.getTargetPath()!),
      channels.map((it) => places.get(it.getTargetNode()!)!),
    ]
    const byLimb = (all: readonly Curve[]): Curves => {
      const curves: Curves = limbs.map(() => ({}))
      paths.forEach((path, i) => path === 'weights' || (curves[owners[i]][path] = all[i]))
      return curves
    }
    const sources = channels.map(Curve.of)
    const times = Float32Array.from(
      new Set([...new Set(sources.map((it) => it.times))].flatMap((it) => [...it])),
    ).sort()
    // The runtime takes a clip's frame rate from its densest moving track, so that one keeps its keys.
    const keys = sources.map(({ times: own, values, size }, i) =>
      paths[i] === 'weights' || isSteady(values, size, STEADY) ? 0 : own.length,
    )
    const most = keys.reduce((a, b) => Math.max(a, b), 1)
    const densest = keys.indexOf(most)
    for (const share of SHARES) {
      const reduced = sources.map((curve, i) =>
        reduce(
          curve,
          errorOf(paths[i], limbs[owners[i]], tolerance * share),
          i !== densest,
          round && paths[i] !== 'weights',
        ),
      )
      if (!(driftOf(limbs, byLimb(sources), byLimb(reduced.map(({ curve }) => curve)), times) <= tolerance)) continue
      reduced.forEach((it, i) => it.curve === sources[i] || writer.write(animation, channels[i], it))
      break
    }
  }
}
