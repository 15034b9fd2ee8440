export { applyGrade, type Grade } from './grade/custom.js'
export type { WorldUniforms } from './uniforms.js'
export { snowAt, weatherSurface, wetColor, wetRoughness, type Surface } from './weather/surface.js'
export { windAt, windFlutter } from './wind.js'
