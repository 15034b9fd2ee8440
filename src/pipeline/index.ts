export type { ActorFacts, AnimationMode, Manifest, ManifestClip, ManifestEntry } from './build/manifest.js'
export type { OptimiseOptions, Recipe } from './recipe/recipe.js'
export { buildActors, type BuildOptions, type BuildProgress, type BuildResult } from './build/buildActors.js'
export { readManifest } from './build/readManifest.js'
