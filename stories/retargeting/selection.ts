import { BUILT_IN, type Asset, type Take } from './asset.js'

/** The files at hand, the built-in cast first, and what is chosen among them. */
export interface Selection {
  assets: Asset[]
  model: Asset
  source: Asset
  take: Take
}

/** A plain walk shows a retargeting best, and its name is the shortest among the walks. */
export function withSource(selection: Selection, source: Asset): Selection {
  const walks = source.takes.filter(({ meaning }) => meaning === 'walk')
  const [take = source.takes[0]] = walks.sort((a, b) => a.name.length - b.name.length)
  return { ...selection, source, take }
}

export function startWith(builtIn: Asset): Selection {
  return { assets: [builtIn], model: builtIn, source: builtIn, take: builtIn.takes[0] }
}

export function without(selection: Selection, asset: Asset): Selection {
  const { assets, model, source } = selection
  const rest = {
    ...selection,
    assets: assets.filter((other) => other !== asset),
    model: model === asset ? assets[0] : model,
  }
  return source === asset ? withSource(rest, assets[0]) : rest
}

/** Guesses what new files are for: the mesh with the fewest clips is the model, and the file with the most is the source. */
export function withAssets(selection: Selection, added: readonly Asset[]): Selection {
  const byClips = added.toSorted((a, b) => a.takes.length - b.takes.length)
  const [first] = byClips
  const lendsClips =
    selection.model.id !== BUILT_IN && selection.model.rig.humanoid && first?.rig.humanoid && first.takes.length > 0
  const newModel = byClips.length === 1 && lendsClips ? undefined : byClips.find(({ hasMesh }) => hasMesh)
  const model = newModel ?? selection.model
  const assets = [...selection.assets, ...added]
  const newSource = byClips.findLast((asset) => asset !== model && asset.takes.length > 0)
  // A person's clips do not play on a creature, nor the other way round.
  const source =
    newSource ??
    [selection.source, model, assets[0]].find(
      ({ rig, takes }) => rig.humanoid === model.rig.humanoid && takes.length > 0,
    ) ??
    selection.source
  const next = { ...selection, assets, model }
  return source === selection.source ? next : withSource(next, source)
}
