import type { ReactElement } from 'react'

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** A ref that scrolls its element into view. */
export const reveal = (element: Element | null): void => void element?.scrollIntoView({ block: 'nearest' })

/** Messages that scroll into view, and stay until each is dismissed. */
export function Problems(props: { messages: readonly string[]; onDismiss(message: string): void }): ReactElement {
  return (
    <div role="alert">
      {props.messages.map((message) => (
        <p key={message} ref={reveal} className="problem">
          <span>{message}</span>
          <button aria-label="Dismiss" onClick={() => props.onDismiss(message)}>
            ×
          </button>
        </p>
      ))}
    </div>
  )
}
