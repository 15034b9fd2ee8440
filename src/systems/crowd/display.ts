import type { Object3D } from 'three/webgpu'
import { identityOf } from '../base/identity.js'
import { Figures } from '../figures/figures.js'
import { clearLens } from '../figures/lens.js'
import { FIGURE_CLIPS, Poses } from '../figures/poses.js'
import type { Stage } from '../stage/stage.js'
import { check, type CrowdOptions } from './options.js'
import { MAX_PEOPLE, type Population } from './sim/population.js'

type Looks = Pick<CrowdOptions, 'cast' | 'clips' | 'onError'>

/** Room is made in steps of this factor from this many, so that a new count seldom needs new buffers and pipelines. */
const ROOM = { least: 2048, factor: 4 } as const

function roomFor(people: number): number {
  let room = ROOM.least
  while (room < people) room *= ROOM.factor
  return Math.max(Math.min(room, MAX_PEOPLE), people)
}

/** Shows a population: as figures, and as feet that press the grass. */
export class Display {
  poses = new Poses(0)
  /** The files alone, since the crowd reports their faults. It is another object once they differ. */
  looks: Looks = {}
  #figures: Figures | null = null
  #population: Population | null = null
  #looks: Looks = {}
  #files = identityOf([[], []])
  /** What `clipIndices` was last worked out from. */
  #loadedClips: readonly string[] | null = null
  #namedClips = 0

  constructor(
    private readonly stage: Stage,
    private readonly parent: Object3D,
    private readonly onFault: (error: unknown) => void,
  ) {}

  set({ cast, clips, onError }: Looks): void {
    for (const [name, list] of Object.entries({ cast, clips }))
      if (list !== undefined && !Array.isArray(list)) check.refuse(name, list, 'Give a list of files.')
    this.#looks = { cast, clips, onError: check.callback('onError', onError) }
    this.#figures?.set(this.#looks)
    const files = identityOf([cast ?? [], clips ?? []])
    if (files !== this.#files) this.looks = { cast, clips, onError: () => {} }
    this.#files = files
  }

  show(population: Population): Poses {
    this.#population = population
    this.#loadedClips = null
    if (!this.#figures || population.capacity > this.poses.capacity) {
      const { herds } = this.stage.world.scope
      herds.delete(this.poses)
      herds.add((this.poses = new Poses(roomFor(population.capacity))))
      this.#figures?.read(this.poses)
      this.#figures ??= this.#createFigures()
    }
    this.poses.presence.fill(0)
    this.pose(0)
    return this.poses
  }

  pose(alpha: number): void {
    const population = this.#population!
    const { extraClips } = this.#figures!
    if (extraClips !== this.#loadedClips || population.clipNames.length !== this.#namedClips) {
      const known = [...FIGURE_CLIPS, ...extraClips].map((name) => name.toLowerCase())
      population.clipNames.forEach((name, i) => {
        population.clipIndices[i] = Math.max(known.indexOf(name.toLowerCase()), 0)
      })
      this.#loadedClips = extraClips
      this.#namedClips = population.clipNames.length
    }
    population.write(this.poses, alpha)
  }

  faceCamera(): void {
    if (this.stage.drawing) clearLens(this.poses, this.stage.view.position)
  }

  stats(): ReturnType<Figures['stats']> {
    return this.#figures!.stats()
  }

  dispose(): void {
    if (!this.#figures?.disposed) this.#figures?.dispose()
    this.stage.world.scope.herds.delete(this.poses)
  }

  #createFigures(): Figures {
    const figures = new Figures(this.stage, { owner: check.owner, poses: this.poses, host: true, ...this.#looks })
    figures.onFault = this.onFault
    this.parent.add(figures.object)
    return figures
  }
}
