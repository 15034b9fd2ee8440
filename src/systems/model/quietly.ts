/** Runs synchronous code of three's that warns about ordinary files and uses, which a user can do nothing about. */
export function quietly<T>(run: () => T): T {
  const { warn } = console
  console.warn = () => {}
  try {
    return run()
  } finally {
    console.warn = warn
  }
}
