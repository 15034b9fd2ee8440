import { useInsertionEffect, useRef } from 'react'

/** The value from the last committed render, for callbacks and effects that must not restart when it changes. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value)
  useInsertionEffect(() => {
    latest.current = value
  })
  return latest
}
