import { uint, uvec4, vec4 } from 'three/tsl'
import type { Node } from 'three/webgpu'

/** Scrambles 32 bits. `scramble` in the systems is the same function, and must stay so. */
export function scramble(bits: Node<'uint'>): Node<'uint'> {
  const input = bits.toVar()
  const first = input
    .bitXor(input.shiftRight(uint(16)))
    .mul(uint(0x7feb352d))
    .toVar()
  const second = first
    .bitXor(first.shiftRight(uint(15)))
    .mul(uint(0x846ca68b))
    .toVar()
  return second.bitXor(second.shiftRight(uint(16))).toVar()
}

/** The four bytes of a hash, each strictly between 0 and 1. */
export function fractions(bits: Node<'uint'>): Node<'vec4'> {
  const byte = (index: number): Node<'uint'> => bits.shiftRight(uint(index * 8)).bitAnd(uint(255))
  return vec4(uvec4(byte(0), byte(1), byte(2), byte(3)))
    .add(0.5)
    .div(256)
    .toVar()
}
