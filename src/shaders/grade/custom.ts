import { Fn } from 'three/tsl'
import type { Node } from 'three/webgpu'
import { recolor } from './color.js'

/** A colour grade in linear light, before tone mapping. It decides for itself what `amount` means. */
export type Grade = (color: Node<'vec3'>, amount: Node<'float'>) => Node<'vec3'>

/** Grades a premultiplied colour. Whatever the grade does, an amount of 0 leaves the colour as it was. */
export function applyGrade(grade: Grade, premultiplied: Node<'vec4'>, amount: Node<'float'>): Node<'vec4'> {
  return Fn(() => {
    const source = premultiplied.toVar()
    const graded = recolor(source, (color) => grade(color, amount).rgb)
    return amount.equal(0).select(source, graded)
  })()
}
