import { setImmediate } from 'node:timers/promises'
import { _roots } from '@react-three/fiber'
import { DefaultLoadingManager } from 'three/webgpu'

/** What is needed of a node in React's tree. */
interface TreeNode {
  tag: number
  memoizedState: unknown
  child: TreeNode | null
  sibling: TreeNode | null
}

/** React's tag for a Suspense boundary, which has state only while it shows its fallback. */
const SUSPENSE = 13
/** React does at least one task in each turn of the event loop, and a chain of effects that set state takes several. */
const REACT_TURNS = 32

function holdsFallback(first: TreeNode | null): boolean {
  for (let node = first; node; node = node.sibling)
    if ((node.tag === SUSPENSE && node.memoizedState !== null) || holdsFallback(node.child)) return true
  return false
}

/** Whether any Suspense boundary on a canvas shows its fallback. A world knows only of its own. */
export function isSuspended(canvas: object): boolean {
  return holdsFallback((_roots.get(canvas as HTMLCanvasElement)!.fiber as { current: TreeNode }).current)
}

/** Lets React do what a frame has asked of it, however fast or slow that frame was. */
export async function letReactWork(): Promise<void> {
  for (let turn = 0; turn < REACT_TURNS; turn++) await setImmediate()
}

/** Returns the function that counts what three's loaders are at. The manager's callbacks stay the scene's to set. */
export function countLoads(): () => number {
  const manager = DefaultLoadingManager
  const { itemStart, itemEnd } = manager
  let loads = 0
  manager.itemStart = (url) => (loads++, itemStart(url))
  manager.itemEnd = (url) => (loads--, itemEnd(url))
  return () => loads
}
