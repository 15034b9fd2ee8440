import { FINGERS, fingerBones, thumbBones, type ByBone, type Side } from './humanoid.js'
import { best, span, type Joint } from './joint.js'
import type { NameHint } from './names.js'

type Digit = 'Thumb' | (typeof FINGERS)[number]

/** What the fingers beside the thumb are, by how many there are. A lone one is a mitten. */
const LAYOUTS: readonly (readonly Digit[])[] = [
  [],
  ['Middle'],
  ['Index', 'Middle'],
  ['Index', 'Middle', 'Ring'],
  FINGERS,
]

/** Each run of joints from where the hand last branches to a fingertip. */
function chainsBelow(joint: Joint, moves: (joint: Joint) => boolean): Joint[][] {
  return joint.children.filter(moves).flatMap((child) => {
    const chains = chainsBelow(child, moves)
    return chains.length > 1 ? chains : [[child, ...(chains[0] ?? [])]]
  })
}

/** A finger's joints without those inside the palm. */
function knuckles(hand: Joint, chain: Joint[]): Joint[] {
  const [first, second] = chain.map((joint) => span(hand, joint).length())
  return first < 0.55 * second ? knuckles(hand, chain.slice(1)) : chain
}

function byShape(hand: Joint, chains: Joint[][]): (Digit | null)[] {
  const base = (chain: Joint[]): Joint => knuckles(hand, chain)[0]
  // A thumb starts nearest to the wrist, and ends well short of the fingers.
  const reach = (chain: Joint[]): number => span(hand, chain.at(-1)!).length() + span(hand, base(chain)).length()
  const shortest = best(chains, (chain) => -reach(chain) - span(hand, chain[0]).length())
  const others = chains.filter((chain) => chain !== shortest)
  const apart = others.length > 3 || others.every((chain) => reach(shortest!) < 0.9 * reach(chain))
  const thumb = others.length > 0 && apart ? shortest : undefined
  const from = thumb?.[Math.min(thumb.length - 1, 1)] ?? hand
  const fingers = chains.filter((chain) => chain !== thumb)
  const outermost = best(fingers, (chain) => span(from, base(chain)).length())
  const inward = (chain: Joint[]): number => span(base(outermost!), base(chain)).length()
  fingers.sort((a, b) => inward(b) - inward(a))
  const layout = LAYOUTS[Math.min(fingers.length, FINGERS.length)]
  return chains.map((chain) => (chain === thumb ? 'Thumb' : (layout[fingers.indexOf(chain)] ?? null)))
}

/** Finds a hand's fingers: by name where each has its own, and otherwise by their places on the palm. */
export function findFingers(side: Side, hand: Joint, hints: NameHint[]): ByBone<Joint> {
  const isEnd = (joint: Joint): boolean =>
    !joint.weighted && joint.children.length === 0 && ['end', 'control'].includes(hints[joint.index].part!)
  const chains = chainsBelow(hand, (joint) => joint.fleshed && !isEnd(joint))
  const isDigit = (part: string | null): part is Digit => part === 'Thumb' || FINGERS.includes(part as 'Index')
  const named = chains.map((chain) => chain.map(({ index }) => hints[index].part).findLast(isDigit) ?? null)
  const known = named.filter(Boolean)
  const trusted = known.length >= Math.min(chains.length, 2) && new Set(known).size === known.length
  // A single bone below the wrist is the palm of a rig with no fingers.
  if (!trusted && chains.length === 1 && chains[0].length === 1) return {}

  const bones: ByBone<Joint> = {}
  ;(trusted ? named : byShape(hand, chains)).forEach((digit, i) => {
    if (!digit) return
    const names = digit === 'Thumb' ? thumbBones(side) : fingerBones(side, digit)
    const chain = digit === 'Thumb' ? chains[i] : knuckles(hand, chains[i])
    chain.slice(0, names.length).forEach((joint, part) => (bones[names[part]] = joint))
  })
  return bones
}
