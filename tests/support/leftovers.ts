export const leftovers = new Set<() => unknown>()

/** `afterAll` for a helper, whose module is run once for many files. */
export const afterThisFile = (cleanUp: () => unknown) => void leftovers.add(cleanUp)
