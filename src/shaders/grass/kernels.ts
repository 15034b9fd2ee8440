import {
  atomicLoad,
  atomicOr,
  atomicStore,
  countOneBits,
  Fn,
  If,
  instanceIndex,
  invocationLocalIndex,
  Loop,
  storage,
  uint,
  uvec2,
  uvec4,
  vec4,
  workgroupArray,
  workgroupBarrier,
  workgroupId,
} from 'three/tsl'
import type {
  ComputeNode,
  IndirectStorageBufferAttribute,
  Node,
  StorageBufferAttribute,
  UniformNode,
} from 'three/webgpu'
import { fractions, scramble } from '../hash.js'
import type { FieldContext } from './context.js'
import {
  BATCH,
  FLOWER_JOBS,
  FLOWER_LIST,
  JOB_ATTRIBUTES,
  LEVEL_BLUR,
  LEVEL_ENDS,
  LISTS,
  POSE_VECTORS,
} from './layout.js'
import { flowerPresence, placeBlade, type Job, type Placement } from './place.js'
import { packPose, poseBlade, unpackPose, type Pose } from './pose.js'
import type { Vec4Uniform } from './uniforms.js'

// Three passes turn jobs into sorted lists of posed blades:
//
// 1. `mark` places each candidate, culls it, and sets its bit in the mask of the list that it belongs to.
// 2. `scan` counts the bits, which gives each word of a mask its place in the list, and writes the draws.
// 3. `fill` poses the marked blades and writes each to its place.
//
// One pass with an atomic counter would be simpler, but the order of its lists would change from run to run.
// These come out nearest first, which spares hidden pixels, and the same every time, which makes pictures repeat.

export interface KernelBuffers {
  /** The frame's jobs. */
  readonly jobs: StorageBufferAttribute
  /** One bit for each candidate in each list, with the lists interleaved by word. */
  readonly masks: StorageBufferAttribute
  /** For each word of `masks`: its bits, and the blades that come before them in the list. */
  readonly places: StorageBufferAttribute
  readonly poses: StorageBufferAttribute
  /** `DRAW_WORDS` for each list. */
  readonly draws: IndirectStorageBufferAttribute
}

export interface KernelUniforms {
  /** Words of each mask in use this frame. */
  readonly words: UniformNode<'uint', number>
  /** The frustum's sides in local space. */
  readonly planes: readonly Vec4Uniform[]
  /** For each list, the first pose that it owns and how many it can hold. Both are multiples of `BATCH`. */
  readonly starts: Vec4Uniform
  readonly capacities: Vec4Uniform
}

/** The five arguments of an indexed draw, then how many blades the list was offered. */
export const DRAW_WORDS = 6

const SCAN_THREADS = 128

type Uint = Node<'uint'>

// TSL can do each of these, and its types do not say so.
const elementOf = (indexed: object, index: Uint): Uint => (indexed as { element(index: Uint): Uint }).element(index)
const smaller = (a: Uint, b: Uint): Uint => (a as unknown as { min(b: Uint): Uint }).min(b)
const bitCount = (bits: Uint): Uint => countOneBits(bits) as unknown as Uint

const ofList = (values: Vec4Uniform, list: Uint): Uint => elementOf(uvec4(values), list).toVar()

function readJob(buffers: KernelBuffers): Job {
  const jobs = storage(buffers.jobs, 'vec4').toReadOnly()
  const first = workgroupId.x.mul(uint(JOB_ATTRIBUTES.length))
  return JOB_ATTRIBUTES.map((_, i) => jobs.element(first.add(uint(i))).toVar())
}

const lane = (): Node<'float'> => invocationLocalIndex.toFloat()
const ownBit = (): Uint =>
  uint(1)
    .shiftLeft(instanceIndex.bitAnd(uint(31)))
    .toVar()
const ownWord = (list: Uint): Uint => instanceIndex.shiftRight(uint(5)).mul(uint(LISTS)).add(list)

function inView({ blades }: FieldContext, planes: readonly Vec4Uniform[], blade: Placement): Node<'bool'> {
  const point = vec4(blade.root, 1)
  const clearance = planes.map((plane): Node<'float'> => plane.dot(point)).reduce((a, b) => a.min(b))
  return clearance.add(blades.height.y.mul(1.25)).add(blades.width.mul(blade.widening)).greaterThan(0)
}

function levelOf({ field }: FieldContext, blade: Placement): Uint {
  const blur = fractions(scramble(blade.clumpSeed))
    .w.sub(0.5)
    .mul(2 * LEVEL_BLUR)
    .add(1)
  const distance = blade.distance.div(field.detail.mul(blur)).toVar()
  return distance.step(LEVEL_ENDS[0]).add(distance.step(LEVEL_ENDS[1])).toUint()
}

function markKernel(context: FieldContext, buffers: KernelBuffers, { planes }: KernelUniforms): ComputeNode {
  const masks = storage(buffers.masks, 'uint').toAtomic()
  return Fn(() => {
    const job = readJob(buffers)
    const blade = placeBlade(context, job, lane())
    If(blade.presence.greaterThan(0).and(inView(context, planes, blade)), () => {
      const bit = ownBit()
      atomicOr(masks.element(ownWord(levelOf(context, blade))), bit)
      If(job[2].w.lessThan(FLOWER_JOBS * BATCH), () => {
        If(
          flowerPresence(context, job, blade).greaterThan(0),
          () => void atomicOr(masks.element(ownWord(uint(FLOWER_LIST))), bit),
        )
      })
    })
  })().compute(BATCH, [BATCH])
}

/** One workgroup for each list. Each thread owns a run of words, and learns what precedes it from the others. */
function scanKernel(buffers: KernelBuffers, { words, starts, capacities }: KernelUniforms): ComputeNode {
  const masks = storage(buffers.masks, 'uint').toAtomic()
  const places = storage(buffers.places, 'uvec2')
  const poses = storage(buffers.poses, 'vec4')
  const draws = storage(buffers.draws, 'uint')
  return Fn(() => {
    const totals = workgroupArray('uint', SCAN_THREADS)
    const [list, thread] = [workgroupId.x.toVar(), invocationLocalIndex.toVar()]
    const run = words
      .add(uint(SCAN_THREADS - 1))
      .div(uint(SCAN_THREADS))
      .toVar()
    const start = thread.mul(run).toVar()
    const end = smaller(start.add(run), words).toVar()
    const wordAt = (i: Uint): Uint => i.mul(uint(LISTS)).add(list)
    const bitsAt = (i: Uint): Uint => atomicLoad(masks.element(wordAt(i))) as unknown as Uint

    const own = uint(0).toVar()
    Loop({ start, end, type: 'uint' }, ({ i }) => void own.addAssign(bitCount(bitsAt(i))))
    elementOf(totals, thread).assign(own)
    workgroupBarrier()

    const before = uint(0).toVar()
    const total = uint(0).toVar()
    Loop({ start: uint(0), end: uint(SCAN_THREADS), type: 'uint' }, ({ i }) => {
      If(i.equal(thread), () => void before.assign(total))
      total.addAssign(elementOf(totals, i))
    })
    Loop({ start, end, type: 'uint' }, ({ i }) => {
      const bits = uint(bitsAt(i)).toVar()
      places.element(wordAt(i)).assign(uvec2(bits, before))
      before.addAssign(bitCount(bits))
      atomicStore(masks.element(wordAt(i)), uint(0))
    })

    // A draw takes whole batches, so the blades that round up the last one are given no size.
    const kept = smaller(total, ofList(capacities, list)).toVar()
    const batches = kept
      .add(uint(BATCH - 1))
      .div(uint(BATCH))
      .toVar()
    If(kept.add(thread).lessThan(batches.mul(uint(BATCH))), () => {
      const record = ofList(starts, list).add(kept).add(thread).mul(uint(POSE_VECTORS)).toVar()
      for (let i = 0; i < POSE_VECTORS; i++) poses.element(record.add(uint(i))).assign(vec4(0))
    })
    If(thread.equal(uint(0)), () => {
      draws.element(list.mul(uint(DRAW_WORDS)).add(uint(1))).assign(batches)
      draws.element(list.mul(uint(DRAW_WORDS)).add(uint(5))).assign(total)
    })
  })().compute([LISTS], [SCAN_THREADS])
}

function fillKernel(
  context: FieldContext,
  buffers: KernelBuffers,
  { starts, capacities }: KernelUniforms,
): ComputeNode {
  const places = storage(buffers.places, 'uvec2').toReadOnly()
  const poses = storage(buffers.poses, 'vec4')
  return Fn(() => {
    const bit = ownBit()
    const words = Array.from({ length: LISTS }, (_, list) => places.element(ownWord(uint(list))).toVar())
    const marked = (bits: Uint): Node<'bool'> => bits.bitAnd(bit).notEqual(uint(0))
    const write = (list: Uint, word: Node<'uvec2'>, pose: Pose): void => {
      const place = word.y.add(bitCount(word.x.bitAnd(bit.sub(uint(1))))).toVar()
      If(place.lessThan(ofList(capacities, list)), () => {
        const record = ofList(starts, list).add(place).mul(uint(POSE_VECTORS)).toVar()
        packPose(pose).forEach((vector, i) => poses.element(record.add(uint(i))).assign(vector))
      })
    }

    If(marked(words[0].x.bitOr(words[1].x).bitOr(words[2].x)), () => {
      const job = readJob(buffers)
      const blade = placeBlade(context, job, lane())
      const [list, word] = [uint(0).toVar(), words[0].toVar()]
      for (const level of [1, 2]) {
        If(marked(words[level].x), () => {
          list.assign(uint(level))
          word.assign(words[level])
        })
      }
      write(list, word, poseBlade(context, blade))
      If(marked(words[FLOWER_LIST].x), () => {
        const flower = { ...blade, presence: flowerPresence(context, job, blade).toVar() }
        write(uint(FLOWER_LIST), words[FLOWER_LIST], poseBlade(context, flower, true))
      })
    })
  })().compute(BATCH, [BATCH])
}

/** The three passes in order. Set the `count` of the first and the last to the frame's candidates. */
export function createKernels(context: FieldContext, buffers: KernelBuffers, uniforms: KernelUniforms): ComputeNode[] {
  return [
    markKernel(context, buffers, uniforms).setName('Backlot grass: mark'),
    scanKernel(buffers, uniforms).setName('Backlot grass: scan'),
    fillKernel(context, buffers, uniforms).setName('Backlot grass: fill'),
  ]
}

/** In the vertex stage, the stored pose at a place in the buffer. */
export function readStoredPose(context: FieldContext, buffers: KernelBuffers, place: Uint): Pose {
  const poses = storage(buffers.poses, 'vec4').toReadOnly()
  const record = place.mul(uint(POSE_VECTORS)).toVar()
  return unpackPose(
    context,
    Array.from({ length: POSE_VECTORS }, (_, i) => poses.element(record.add(uint(i))).toVar()),
  )
}
