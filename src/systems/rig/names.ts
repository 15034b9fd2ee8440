import type { Side } from './humanoid.js'

export type Part =
  | 'hips'
  | 'neck'
  | 'head'
  | 'clavicle'
  | 'shoulder'
  | 'upperArm'
  | 'lowerArm'
  | 'hand'
  | 'upperLeg'
  | 'leg'
  | 'lowerLeg'
  | 'foot'
  | 'toes'
  | 'Thumb'
  | 'Index'
  | 'Middle'
  | 'Ring'
  | 'Little'
  | 'twist'
  | 'control'
  | 'end'

/** What a bone's name suggests. It is only ever a hint: the shape has the last word. */
export interface NameHint {
  part: Part | null
  side: Side | null
}

/** The first that matches wins. `words` is the name split at capitals and signs, and `letters` is it with no gaps. */
const VOCABULARY: readonly [part: Part, words: RegExp | null, letters: RegExp | null][] = [
  ['end', /\b(end|nub|leaf|tip|top)[lr]?\b/, /endsite/],
  ['control', /\b(ik|fk|mch|org|ctrl|slot|prop)[lr]?\b/, /pole|target|control|socket|weapon|attach/],
  ['twist', /\broll[lr]?\b/, /twist|捩/],
  ['Thumb', null, /thumb|finger0(\d?)$|親指/],
  ['Index', null, /index|pointer|人指|人差/],
  ['Middle', /\bmid\b/, /middle|中指/],
  ['Ring', /\bring[lr]?\b/, /ringfinger|薬指/],
  ['Little', null, /pinky|pinkie|little|小指/],
  ['toes', /\bball[lr]?\b/, /toe|つま先/],
  ['foot', null, /foot|ankle|足首/],
  ['lowerLeg', null, /lowerleg|lowleg|leglower|calf|shin|knee|ひざ/],
  ['upperLeg', null, /upperleg|upleg|legupper|thigh|femur|足/],
  ['leg', null, /leg/],
  ['hand', null, /hand|wrist|palm|手首/],
  ['lowerArm', null, /lowerarm|lowarm|armlower|forearm|elbow|ひじ/],
  ['upperArm', /\b[lr]?arm[lr]?\b/, /upperarm|uparm|armupper|(left|right)arm|shldr|humerus|腕/],
  ['clavicle', null, /clavicle|collar|肩/],
  ['shoulder', null, /shoulder/],
  ['head', null, /head|頭/],
  ['neck', null, /neck|首/],
  ['hips', /\bhips?\b/, /pelvis|lowertorso|下半身/],
]

function sideOf(words: string[], letters: string): Side | null {
  // The last mark counts: Malbers starts every name with R, for "rig".
  const mark = words.findLast((word) => /^(l|r|left|right)$/.test(word)) ?? letters.match(/left|right|左|右/)?.[0]
  if (!mark) return null
  return /^[l左]/.test(mark) ? 'left' : 'right'
}

/** What is left of a hint in a rig whose names have been found to mislead. */
export function doubted({ side }: NameHint): NameHint {
  return { side, part: null }
}

export function hintOf(name: string): NameHint {
  const words = name
    .replace(/^mixamorig\d*/i, '')
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
  const [spaced, letters] = [words.join(' '), words.join('')]
  const entry = VOCABULARY.find(([, word, run]) => word?.test(spaced) || run?.test(letters))
  return { part: entry?.[0] ?? null, side: sideOf(words, letters) }
}
