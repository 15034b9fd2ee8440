import type { AnimationClip } from 'three/webgpu'
import { BacklotError, show } from '../base/errors.js'
import { castClip, castRig } from '../cast/castRig.js'
import { CAST_CLIP_NAMES } from '../cast/clips.js'
import { readMeaning, stemOf } from '../retarget/describe.js'
import type { NameMap } from '../retarget/links.js'
import { MEANINGS, ownName, readName, type Meaning, type Reading } from '../retarget/meaning.js'
import { listNames } from '../rig/boneMap.js'
import type { Rig } from '../rig/rig.js'

/** A clip that an animator can play. */
export interface ClipInfo {
  readonly name: string
  readonly meaning: Meaning | null
  /** The name of the rig that it was made for. */
  readonly source: string
  readonly motionId: number | undefined
}

export interface Entry extends ClipInfo, Pick<Reading, 'oddness'> {
  /** Clips that were given come before a model's own, and those before the built-in ones. */
  readonly tier: Tier
  readonly names?: NameMap
  open(): { clip: AnimationClip; rig: Rig }
}

const TIERS = ['given', 'own', 'built-in'] as const

export type Tier = (typeof TIERS)[number]

export interface SourceOptions {
  tier?: Tier
  names?: NameMap
  /** By clip name. Without one, a clip's `userData.motionId` counts. */
  motionIds?: Readonly<Record<string, number>>
}

const ALIASES: Readonly<Record<string, Meaning>> = { idle: 'stand' }

export function meaningAskedFor(request: string): Meaning | undefined {
  return Object.hasOwn(ALIASES, request) ? ALIASES[request] : MEANINGS.find((meaning) => meaning === request)
}

export const isLifeless = ({ meaning }: ClipInfo): boolean => meaning === 'death' || meaning === 'dead'

/** A clip that cannot be read means nothing. Its fault is told if it is played, and keeps no other clip from loading. */
function readingOf(clip: AnimationClip, rig: Rig): Reading {
  try {
    return readMeaning(clip, rig)
  } catch (error) {
    if (!(error instanceof BacklotError)) throw error
    return { meaning: null, oddness: 0 }
  }
}

/** Clips, each with the named rig that it was made for. */
export class ClipLibrary {
  readonly entries: Entry[] = []
  readonly #sources = new Map<string, SourceOptions & { rig: Rig }>()

  constructor(private readonly owner: string) {}

  /** Registers a rig and its file's clips. The first is the default for clips that name none. */
  addSource(name: string, rig: Rig, options: SourceOptions = {}): void {
    if (!this.#sources.has(name)) this.#sources.set(name, { ...options, rig })
    for (const clip of rig.model.clips) this.#add(clip, name, { ...options, rig })
  }

  addClip(clip: AnimationClip, sourceName?: string): void {
    const sources = [...this.#sources]
    const home = sources.find(([, { rig }]) => rig.model.clips.includes(clip))
    const [name] = sourceName === undefined ? (home ?? sources[0]) : [sourceName]
    const source = this.#sources.get(name)
    if (!source) {
      const known = listNames([...this.#sources.keys()])
      throw new BacklotError(
        this.owner,
        `the clip ${show(clip.name)} is for the rig ${show(name)}. The rigs are ${known}.`,
      )
    }
    const repeated = this.entries.findIndex((entry) => entry.source === name && entry.open().clip === clip)
    if (repeated >= 0) this.entries.splice(repeated, 1)
    this.#add(clip, name, { ...source, tier: 'given' })
  }

  addBuiltIns(): void {
    for (const name of CAST_CLIP_NAMES) {
      const open = (): ReturnType<Entry['open']> => ({ clip: castClip(name), rig: castRig() })
      this.entries.push({
        ...readName(name, false),
        name,
        source: 'built-in',
        tier: 'built-in',
        motionId: undefined,
        open,
      })
    }
  }

  /** The built-in clips and a rig's own, or for a creature only those. */
  static of(owner: string, rig: Rig): ClipLibrary {
    const library = new ClipLibrary(owner)
    library.addSource(rig.model.name, rig, { tier: 'own' })
    if (rig.humanoid) library.addBuiltIns()
    return library
  }

  /** The clips that answer a name or a meaning, best first. Built-in ones answer only where no other does. */
  find(request: string, motionIds: readonly number[] = []): Entry[] {
    const meaning = meaningAskedFor(request)
    const loose = request.toLowerCase()
    const tests: ((entry: Entry) => boolean)[] = [
      (entry) => entry.meaning === meaning,
      (entry) => entry.name === request,
      (entry) => ownName(entry.name).toLowerCase() === loose,
      (entry) => entry.tier !== 'built-in' && stemOf(entry.source).toLowerCase() === loose,
    ]
    // A dead pose is never the death, even if it is called that.
    const eligible = this.entries.filter((entry) => meaning !== 'death' || entry.meaning !== 'dead')
    for (const builtIn of [false, true]) {
      const pool = eligible.filter((entry) => (entry.tier === 'built-in') === builtIn)
      const matches = tests.map((test) => pool.filter(test)).find((found) => found.length > 0)
      if (!matches) continue
      const id = motionIds.find((wanted) => matches.some((entry) => entry.motionId === wanted))
      const chosen = id === undefined ? matches : matches.filter((entry) => entry.motionId === id)
      return chosen.sort((a, b) => TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) || a.oddness - b.oddness)
    }
    return []
  }

  #add(
    clip: AnimationClip,
    source: string,
    { rig, tier = 'given', names, motionIds = {} }: SourceOptions & { rig: Rig },
  ): void {
    const carried: unknown = clip.userData?.motionId ?? (clip as { motionId?: unknown }).motionId
    const motionId = Object.hasOwn(motionIds, clip.name)
      ? motionIds[clip.name]
      : typeof carried === 'number'
        ? carried
        : undefined
    this.entries.push({
      ...readingOf(clip, rig),
      name: clip.name,
      source,
      tier,
      names,
      motionId,
      open: () => ({ clip, rig }),
    })
  }
}
