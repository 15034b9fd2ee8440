import type { Manifest, ManifestEntry } from './manifest.js'

export const MODULE = 'actors.ts'
export const MODULE_HEADER = '// Written by backlot build, which will replace it.'

/** JSON, with what could end a script element or a line, or reverse the text after it, as escapes. */
const literal = (value: unknown): string =>
  JSON.stringify(value).replace(/[<\p{Zl}\p{Zp}\p{Cf}]/gu, (text) =>
    text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  )

/** A computed key, since a plain `"__proto__"` would set the prototype. */
const keyOf = (id: string): string => (id === '__proto__' ? `[${literal(id)}]` : literal(id))

const linesOf = ({ id, file, mode, height, bounds, clips }: ManifestEntry): string[] => [
  `  ${keyOf(id)}: {`,
  `    id: ${literal(id)},`,
  // Vite and webpack both ship a file that is named in just this way.
  `    url: new URL(${literal(`./${file}`)}, import.meta.url).href,`,
  `    mode: ${literal(mode)},`,
  `    height: ${literal(height)},`,
  `    bounds: ${literal(bounds)},`,
  '    clips: [',
  ...clips.map((clip) => `      ${literal(clip)},`),
  '    ],',
  '  },',
]

/** The TypeScript module of a build, whose entries `<Actor model>` and `<Crowd cast>` take. */
export function actorsModule({ actors, groups }: Manifest): string {
  const built = new Set(actors.map(({ id }) => id))
  const templates = groups.flatMap((group) => group.templates).filter(({ variant }) => variant && built.has(variant))
  return [
    MODULE_HEADER,
    '',
    'export const actors = {',
    ...actors.flatMap(linesOf),
    '} as const',
    '',
    'export const templates = {',
    ...templates.map(({ id, variant }) => `  ${keyOf(id)}: actors[${literal(variant)}],`),
    '} as const',
    '',
    'export type ActorId = keyof typeof actors',
    'export type TemplateId = keyof typeof templates',
    "export type ClipName<Id extends ActorId> = (typeof actors)[Id]['clips'] extends readonly { name: infer Name }[] ? Name : never",
    '',
  ].join('\n')
}
