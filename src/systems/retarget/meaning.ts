import type { AnimationClip } from 'three/webgpu'
import { isSteady } from './curves.js'

/** What a clip is for. `dead` is the one frame that a body is left in, and `death` is the fall that leads there. */
export const MEANINGS = [
  'stand',
  'walk',
  'run',
  'jump',
  'sit',
  'dance',
  'attack',
  'cast',
  'wound',
  'death',
  'dead',
] as const

export type Meaning = (typeof MEANINGS)[number]

export interface Reading {
  meaning: Meaning | null
  /** How far its name is from the plain case. Of several walks, the lowest is the walk. */
  oddness: number
}

/** Words for the ways into and out of a state, and for postures that a plain request does not mean. */
const BETWEEN = 'enter exit start stop end begin to up down turn turning transition'
const ELSEWHERE =
  'swim swimming fly flying levitate float lie lying sleep crouch crouching crawl prone kneel hang climb fall falling'

/** The first row that matches wins. Earlier words are the plainer. */
const VOCABULARY: readonly [meaning: Meaning, words: string, unless: string][] = [
  ['dance', 'dance dancing', 'pose'],
  ['death', 'death die dying dead dies killed defeat defeated', 'revive resurrect walk walking'],
  [
    'wound',
    'wound hit hurt damage damaged gethit flinch impact stagger pain wounded react reaction',
    'idle walk walking run running attack',
  ],
  ['cast', 'cast spellcast spell casting spellcasting magic summon conjure', 'idle enter exit pose'],
  [
    'attack',
    'attack atk punch punching kick kicking slash stab jab chop slice shoot shooting strike swing thrust bite melee uppercut headbutt smash combo fire firing',
    'idle enter exit pose aim aiming reload run running walk walking',
  ],
  ['sit', 'sit sitting seated', `${BETWEEN} standup sitdown pose`],
  ['jump', 'jump jumping leap', `idle loop land start jacks`],
  ['run', 'run running jog jogging sprint sprinting gallop trot', `${BETWEEN} ${ELSEWHERE} jump`],
  ['walk', 'walk walking stroll march marching', `${BETWEEN} ${ELSEWHERE} jump`],
  [
    'stand',
    'idle idling stand standing breathing wait waiting',
    `${BETWEEN} ${ELSEWHERE} jump sit sitting standup pose`,
  ],
]

const FILLER =
  /^(loop|cycle|fwd|forward|f|anim|animation|armature|female|male|normal|default|base|inplace|in|place|rm|mm|mf|unarmed|[a-e]|\d+)$/
const ASIDE = /^(back|backward|backwards|bwd|left|right|strafe|l|r|floor)$/
/** What exporters call a clip that nobody named. */
const NAMELESS =
  /^(|animation|anim|action|armatureaction|take|clip|default|motion|scene|layer|baselayer|mixamocom|unrealtake|nlatrack)$/

function wordsOf(name: string): string[] {
  const spaced = name
    .replace(/(?<=^(walk|run|idle|attack|dance|death))(?=forward|back|loop|cycle|left|right)/, ' ')
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-zA-Z])(?=\d)/g, ' ')
  return spaced
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
}

/** A clip's own name, without the armature's name before it or the layer's after. Empty if it was never named. */
export function ownName(name: string): string {
  return (
    name
      .split('|')
      .findLast(
        (part, i, parts) =>
          (i > 0 || parts.length === 1) &&
          !NAMELESS.test(part.toLowerCase().replace(/[^\p{L}]/gu, '')) &&
          !/^armature$/i.test(part),
      ) ?? ''
  )
}

/** Whether nothing in a clip moves. */
export function isPose({ duration, tracks }: AnimationClip): boolean {
  return duration === 0 || tracks.every((track) => isSteady(track.values, track.getValueSize(), 1e-4))
}

/** Reads a meaning from a name, as animation packs spell them. */
export function readName(name: string, pose: boolean): Reading {
  const words = wordsOf(name)
  for (const [meaning, list, unless] of VOCABULARY) {
    const keys = list.split(' ')
    const rank = keys.findIndex((key) => words.includes(key))
    if (rank < 0 || unless.split(' ').some((word) => words.includes(word))) continue
    const others = words.filter((word) => !keys.includes(word) && !FILLER.test(word) && word !== 'idle')
    const oddness =
      others.length +
      2 * others.filter((word) => ASIDE.test(word)).length +
      rank / 10 +
      Number(!keys.includes(words[0])) / 4
    // "Standing" alone is an idle. Before a deed, it only says where that is done from.
    if (meaning === 'stand' && keys[rank].startsWith('stand') && others.length > 0) continue
    if (meaning === 'death' && (pose || words.some((word) => /^(pose|idle|loop)$/.test(word))))
      return { meaning: 'dead', oddness }
    if (!pose || meaning === 'stand' || meaning === 'sit') return { meaning, oddness: oddness + 3 * Number(pose) }
  }
  return { meaning: null, oddness: 0 }
}
