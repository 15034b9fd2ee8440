const ids = /* @__PURE__ */ new WeakMap<object, number>()
let count = 0

/** Text that is equal for equal props: plain arrays and objects by what they hold, and anything else by which it is. */
export function identityOf(value: unknown): string {
  if (value instanceof URL) return JSON.stringify(value.href)
  if (typeof value !== 'object' || value === null)
    return typeof value === 'string' ? JSON.stringify(value) : String(value)
  if (Array.isArray(value)) return `[${value.map(identityOf).join()}]`
  // A loader's result holds its parser and much else. Only these say which model it is.
  if ('scene' in value && !('isObject3D' in value)) {
    const { scene, animations, clips } = value as Record<string, unknown>
    return identityOf([scene, animations ?? clips])
  }
  if (Object.getPrototypeOf(value) === Object.prototype)
    return `{${Object.entries(value)
      .map(([key, part]) => `${key}:${identityOf(part)}`)
      .join()}}`
  if (!ids.has(value)) ids.set(value, count++)
  return `#${ids.get(value)}`
}
