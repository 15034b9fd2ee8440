import { expect, test } from 'vitest'
import { checkLayers } from '../../scripts/layers.mjs'

test.each([
  ['systems/grass/a.ts', "import { useRef } from 'react'", /may not import the package react/],
  ['systems/grass/a.ts', "import type { X } from '../terrain/terrain.js'", /may not import the feature terrain/],
  ['systems/stage/a.ts', "const sky = await import('../sky/sky.js')", /may not import the feature sky/],
  ['shaders/a.ts', "export { clamp } from '../systems/base/math.js'", /shaders may not import systems/],
  ['hooks/a.ts', "import { useFrame } from '@react-three/fiber'", /may call useFrame/],
  ['utils/a.ts', '', /no known layer/],
])('%s may not have: %s', (file, source, message) => {
  expect(checkLayers(file, source)).toEqual([expect.stringMatching(message)])
})

test('a feature may import the base, and a comment is no import', () => {
  expect(
    checkLayers('systems/grass/a.ts', "// from 'react'\nimport { x } from '../base/math.js'\nimport 'three/tsl'"),
  ).toEqual([])
})
