import { useEffect, useRef, useState, type Dispatch, type SetStateAction } from 'react'
import { messageOf } from '../support/Problems.js'
import { builtInAsset, disposeAsset, readAsset, type Asset } from './asset.js'
import { startWith, withAssets, type Selection } from './selection.js'

const SIDE_FILE = /\.(bin|png|jpe?g|webp|avif|ktx2|tga|bmp|gif)$/i

export interface Workbench {
  selection: Selection
  select: Dispatch<SetStateAction<Selection>>
  /** How many drops are being read. */
  reading: number
  problems: string[]
  open(files: File[]): Promise<void>
  complain(problem: unknown): void
  dismiss(message: string): void
}

/** Reads dropped files, keeps what went wrong, and frees each file once it has left the selection or the page. */
export function useWorkbench(): Workbench {
  const [selection, select] = useState(() => startWith(builtInAsset()))
  const [problems, setProblems] = useState<string[]>([])
  const [reading, setReading] = useState(0)
  const [loaded] = useState(() => new Set<Asset>())
  const mounted = useRef<AbortSignal>(undefined)
  const listed = useRef<Asset[]>([])

  useEffect(() => {
    const controller = new AbortController()
    mounted.current = controller.signal
    return () => {
      controller.abort()
      loaded.forEach(disposeAsset)
      loaded.clear()
    }
  }, [loaded])

  useEffect(() => {
    for (const asset of listed.current)
      if (!selection.assets.includes(asset) && loaded.delete(asset)) disposeAsset(asset)
    listed.current = selection.assets
  }, [selection.assets, loaded])

  function complain(problem: unknown): void {
    // The visitor called no function.
    const message = messageOf(problem).replace(/^loadModel: /, '')
    setProblems((known) => [...new Set([...known, message])])
  }

  async function open(files: File[]): Promise<void> {
    const signal = mounted.current
    const models = files.filter(({ name }) => !SIDE_FILE.test(name))
    if (models.length === 0 && files.length > 0)
      return complain(
        `${files.map(({ name }) => name).join(', ')}: drop a buffer or texture together with the model that uses it.`,
      )
    setReading((count) => count + 1)
    const added: Asset[] = []
    for (const file of models)
      await readAsset(file, { files, signal, onWarning: complain }).then((asset) => added.push(asset), complain)
    setReading((count) => count - 1)
    if (signal?.aborted) return added.forEach(disposeAsset)
    for (const asset of added) loaded.add(asset)
    if (added.length > 0) select((current) => withAssets(current, added))
  }

  const dismiss = (message: string): void => setProblems((known) => known.filter((other) => other !== message))
  return { selection, select, reading, problems, open, complain, dismiss }
}
