import { createRoot } from '@react-three/fiber'
import { expect, onTestFinished, test, vi } from 'vitest'
import { usePixelRatioCap } from '../../src/hooks/usePixelRatioCap.js'
import { createNullRenderer } from '../../src/systems/renderer/nullRenderer.js'

const Cap = ({ area }) => (usePixelRatioCap(1, Infinity, area), null)

test('a canvas is held to an area, unless it is stepped by hand, and gets its pixels back', async () => {
  const root = createRoot(document.createElement('canvas'))
  onTestFinished(() => root.unmount())
  const size = { width: 800, height: 400, top: 0, left: 0 }
  await root.configure({ gl: createNullRenderer(), size, dpr: 1, frameloop: 'demand' })
  const store = root.render(<Cap area={80_000} />)
  const ratioBecomes = (ratio) => vi.waitFor(() => expect(store.getState().viewport.dpr).toBe(ratio))
  await ratioBecomes(0.5)
  store.getState().setFrameloop('never')
  await ratioBecomes(1)
  store.getState().setFrameloop('demand')
  await ratioBecomes(0.5)
  root.render(<Cap area={Infinity} />)
  await ratioBecomes(1)
})
