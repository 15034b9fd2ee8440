import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { parsers } from 'prettier/plugins/markdown'

export const ROOT = join(import.meta.dirname, '../../..')

/** The fields of mdast that the checks read. */
export interface Markdown {
  type: string
  children?: Markdown[]
  value?: string
  url?: string
  alt?: string
  lang?: string | null
  depth?: number
  position: { start: { line: number } }
}

export interface Page {
  /** From the repository's root, with forward slashes. */
  path: string
  tree: Markdown
}

export interface Link {
  line: number
  url: string
  text: string
  picture: boolean
  /** From the repository's root. Null for another site. */
  file: string | null
  anchor: string | undefined
}

export async function parsePage(path: string, text: string): Promise<Page> {
  return { path, tree: await parsers.markdown.parse(text, undefined as never) }
}

export function readManual(): Promise<Page[]> {
  const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'))
  const paths = ['README.md', ...docs.map((name) => `docs/${name}`)]
  return Promise.all(paths.map((path) => parsePage(path, readFileSync(join(ROOT, path), 'utf8'))))
}

export const descendants = (node: Markdown): Markdown[] => [node, ...(node.children ?? []).flatMap(descendants)]

export const ofType = (nodes: Markdown[], type: string): Markdown[] =>
  nodes.flatMap(descendants).filter((node) => node.type === type)

export const textOf = (node: Markdown): string => node.value ?? (node.children ?? []).map(textOf).join('')

/** Each heading's anchor, as GitHub makes it. */
export function anchorsOf({ tree }: Page): Map<Markdown, string> {
  const uses = new Map<string, number>()
  return new Map(
    ofType([tree], 'heading').map((heading) => {
      const slug = textOf(heading)
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-')
      const earlier = uses.get(slug) ?? 0
      uses.set(slug, earlier + 1)
      return [heading, earlier ? `${slug}-${earlier}` : slug]
    }),
  )
}

export function linksOf({ path, tree }: Page, within: Markdown[] = [tree]): Link[] {
  const link = (node: Markdown, url: string, picture: boolean, text: string): Link => {
    const [file, anchor] = url.split('#')
    const local = file ? posix.join(posix.dirname(path), decodeURI(file)) : path
    return { line: node.position.start.line, url, text, picture, file: /^\w+:/.test(url) ? null : local, anchor }
  }
  return within.flatMap(descendants).flatMap((node) => {
    if (node.url !== undefined) return [link(node, node.url, node.type === 'image', node.alt ?? textOf(node))]
    if (node.type !== 'html') return []
    const alt = /\balt="(.*?)"/.exec(node.value)?.[1] ?? ''
    return [...node.value.matchAll(/\b(src|href)="(.*?)"/g)].map(([, name, url]) =>
      link(node, url, name === 'src', alt),
    )
  })
}
