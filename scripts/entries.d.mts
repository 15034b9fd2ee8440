export const entries: Record<string, string>
export const alias: { find: RegExp; replacement: string }[]
export const bin: string
export const filmProcess: string
