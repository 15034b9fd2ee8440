export { filmGrade } from './filmGrade.js'
export { applyGrade, type Grade } from './grade.js'
export type { WorldUniforms } from './uniforms.js'
