import type { Node } from 'three/webgpu'
import { TIME_PERIOD, type WorldUniforms } from '../uniforms.js'

type Float = Node<'float'>

/** How much of a pixel `blur` wide is covered by a line `half` to each side of where `distance` is 0. */
export function line(distance: Float, half: Float | number, blur: Float): Float {
  const [near, spread] = [distance.abs(), blur.mul(0.5)]
  return near
    .add(spread)
    .min(half)
    .sub(near.sub(spread).max(typeof half === 'number' ? -half : half.negate()))
    .max(0)
    .div(blur)
}

/** The same for a line in the middle of each unit, `duty` wide. Far off it is exactly `duty`. */
export function stripes(at: Float, duty: Float | number, blur: Float): Float {
  const covered = (to: Float): Float =>
    to
      .floor()
      .mul(duty)
      .add(
        to
          .fract()
          .sub(0.5)
          .add(typeof duty === 'number' ? duty / 2 : duty.mul(0.5))
          .clamp(0, duty),
      )
  const [within, spread] = [at.fract().toVar(), blur.mul(0.5)]
  return covered(within.add(spread).toVar())
    .sub(covered(within.sub(spread).toVar()))
    .div(blur)
}

/** Cycles gone by at about a rate in hertz, made such that the clock's wrap does not show. */
export function cycles(world: WorldUniforms, hertz: number): Float {
  return world.time.mul(Math.round(hertz * TIME_PERIOD) / TIME_PERIOD)
}
