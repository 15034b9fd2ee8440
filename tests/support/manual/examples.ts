// Turns the code blocks of a page into modules. docs/developing.md has the convention.
import { posix } from 'node:path'
import { descendants, type Markdown, type Page } from './pages.js'

export interface Example {
  page: string
  /** In a folder that has the page's name, so that examples import each other. */
  file: string
  /** Each line is where it is on the page, so the compiler's line numbers are the page's. */
  text: string
}

/** Names that a fragment need not import, by module. */
export type Prelude = Record<string, string[]>

const CHECKED = ['ts', 'tsx']
const OTHERS = ['json', 'sh', 'text', 'html', 'css']
const FILE_NAME = /^\s*\/\/ ([\w./-]+\.tsx?)$/m
const WAY_OUT = /@ts-(?:ignore|expect-error|nocheck)|\bas (?:never|unknown)\b/

const isHidden = (node: Markdown | undefined): boolean =>
  node?.type === 'html' && /^<!--\s*(?:declare |import |type |interface |\/\/ )/.test(node.value)

function place(lines: string[], text: string, firstLine: number): void {
  text.split('\n').forEach((line, i) => (lines[firstLine - 1 + i] = line))
}

function importsFor(text: string, prelude: Prelude): string {
  const own = (name: string): boolean =>
    new RegExp(`\\b(?:const|let|function|class|type) ${name}\\b|import .*\\b${name}\\b`).test(text)
  const words = new Set(text.match(/\w+/g))
  const used = (names: string[]): string[] => names.filter((name) => words.has(name) && !own(name))
  return Object.entries(prelude)
    .map(([module, names]) => `import { ${used(names)} } from '${module}';`)
    .join(' ')
}

function exampleOf(page: Page, prelude: Prelude, hidden: Markdown | null, block: Markdown | null): Example {
  const lines: string[] = []
  const declarations = hidden?.value.replace(/^<!--|-->$/g, '')
  if (hidden) place(lines, declarations, hidden.position.start.line)
  // Elements that stand one under another are statements of their own.
  if (block) place(lines, block.value.replace(/^<(?!\/)/gm, ';<'), block.position.start.line + 1)
  const text = Array.from(lines, (line) => line ?? '').join('\n')
  const complete = block && /^import /m.test(block.value)
  const name = FILE_NAME.exec((block?.value ?? declarations).trimStart().split('\n')[0])?.[1]
  return {
    page: page.path,
    file: posix.join(page.path, name ?? `${block.position.start.line}.${block.lang}`),
    text: complete ? text : importsFor(text, prelude) + text,
  }
}

/** The modules of a page, and what is wrong with its blocks short of their types. */
export function examplesOf(page: Page, prelude: Prelude): { examples: Example[]; faults: string[] } {
  const examples: Example[] = []
  const faults: string[] = []
  const nodes = descendants(page.tree)
  nodes.forEach((node, i) => {
    const fault = (message: string): void => void faults.push(`${page.path}:${node.position.start.line}: ${message}`)
    const namesFile = (comment: Markdown): boolean => /^<!--\s*\/\/ /.test(comment.value)
    if ((node.type === 'code' || isHidden(node)) && WAY_OUT.test(node.value))
      fault(`"${WAY_OUT.exec(node.value)[0]}" gets round the type check.`)

    if (isHidden(node)) {
      if (namesFile(node)) examples.push(exampleOf(page, prelude, node, null))
      else if (!CHECKED.includes(nodes[i + 1]?.lang)) fault('These declarations have no ts or tsx block after them.')
    } else if (node.type !== 'code') {
      return
    } else if (CHECKED.includes(node.lang)) {
      const before = nodes[i - 1]
      examples.push(exampleOf(page, prelude, isHidden(before) && !namesFile(before) ? before : null, node))
    } else if (!OTHERS.includes(node.lang)) {
      fault(`A block's language must be one of ${[...CHECKED, ...OTHERS].join(', ')}.`)
    } else if (node.lang === 'json') {
      try {
        JSON.parse(node.value)
      } catch (error) {
        fault(String(error))
      }
    }
  })
  const files = examples.map(({ file }) => file)
  for (const file of files.filter((name, i) => files.indexOf(name) !== i))
    faults.push(`${page.path}: Two blocks are called ${posix.basename(file)}.`)
  return { examples, faults }
}
