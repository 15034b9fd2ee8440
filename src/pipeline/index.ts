export type { ActorFacts, AnimationMode, Manifest, ManifestClip, ManifestEntry } from './build/manifest.js'
export type { OptimiseOptions, Recipe } from './recipe/recipe.js'
