import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from 'react'
import { droppedFiles } from './droppedFiles.js'

interface DropZoneProps {
  title: string
  /** What it takes. */
  children: ReactNode
  onFiles(files: File[]): void
  /** Receives a folder that could not be read. */
  onError(error: unknown): void
}

/** A file picker that also takes files and folders dropped anywhere on the page. */
export function DropZone({ title, children, onFiles, onError }: DropZoneProps): ReactElement {
  const [hovering, setHovering] = useState(false)
  const take = useEffectEvent((transfer: DataTransfer) => droppedFiles(transfer).then(onFiles, onError))

  useEffect(() => {
    const listening = new AbortController()
    // The count of elements entered and not yet left, since each child raises its own pair.
    let depth = 0
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      if (event.type === 'dragenter') depth++
      if (event.type === 'dragleave') depth = Math.max(depth - 1, 0)
      if (event.type === 'drop') {
        depth = 0
        void take(event.dataTransfer)
      }
      setHovering(depth > 0)
    }
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, follow, { signal: listening.signal })
    return () => listening.abort()
  }, [])

  return (
    <>
      <label className="drop-zone">
        <b>{title}</b>
        <span>
          anywhere on the page, or <u>choose files</u>
        </span>
        <small>{children}</small>
        <input
          type="file"
          multiple
          onChange={({ currentTarget: input }) => {
            onFiles([...(input.files ?? [])])
            // Or choosing the same file again would raise no event.
            input.value = ''
          }}
        />
      </label>
      {hovering && <div className="drop-veil">{title}</div>}
    </>
  )
}
