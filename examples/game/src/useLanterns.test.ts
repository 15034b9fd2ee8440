import { renderWorldHook } from 'backlot/testing'
import { expect, test } from 'vitest'
import { useLanterns } from './useLanterns'

const LANTERNS = [
  [10, 0],
  [20, 0],
] as const

test('a lantern catches as the walker comes near, and stays lit', () => {
  const walker = { x: 0, z: 0 }
  const { result, step } = renderWorldHook(() => useLanterns(LANTERNS, () => walker))
  step(10)
  expect(result.current).toEqual([false, false])

  walker.x = 19
  step()
  expect(result.current).toEqual([false, true])

  walker.x = 0
  step(10)
  expect(result.current).toEqual([false, true])
})
