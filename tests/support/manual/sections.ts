import type { Prop } from './api.js'
import { anchorsOf, linksOf, ofType, textOf, type Markdown, type Page } from './pages.js'

/** What stands under a heading such as `<Sky>`, up to the next of its rank or the next component's. */
export interface Section {
  component: string
  page: Page
  /** The addresses that lead to it. */
  addresses: string[]
  body: Markdown[]
}

/** These need no row, since the text or the handle's table tells of them. */
const STRUCTURAL = ['ref', 'children']

const componentsIn = (nodes: Markdown[]): string[] =>
  ofType(nodes, 'inlineCode').flatMap(({ value }) => /^<([A-Z]\w*)>$/.exec(value)?.[1] ?? [])

/** A heading that only mentions a component, as in "Beside a `<Town>`", starts no section. */
const subjectsOf = (node: Markdown): string[] =>
  node.type === 'heading' && node.children[0]?.type === 'inlineCode' ? componentsIn([node]) : []

export function sectionsOf(page: Page): Section[] {
  const nodes = page.tree.children
  const anchors = anchorsOf(page)
  return nodes.flatMap((heading, i) =>
    subjectsOf(heading).map((component) => {
      const rest = nodes.slice(i + 1)
      const end = rest.findIndex((node) => node.depth <= heading.depth || subjectsOf(node).length > 0)
      const addresses = [`${page.path}#${anchors.get(heading)}`, ...(heading.depth === 1 ? [page.path] : [])]
      return { component, page, addresses, body: end < 0 ? rest : rest.slice(0, end) }
    }),
  )
}

/** The names in the first column of each table whose first head has the word "Prop". */
function listedIn({ body }: Section): string[] {
  const tables = ofType(body, 'table').filter(({ children }) => /\bprops?\b/i.test(textOf(children[0].children[0])))
  const cells = tables.flatMap(({ children }) => children.slice(1).map((row) => row.children[0]))
  return ofType(cells, 'inlineCode').map(({ value }) => value.split('.')[0])
}

export function faultsOfComponent(
  name: string,
  sections: Section[],
  props: Map<string, Prop[]>,
  readme: Page,
): string[] {
  const section = sections.find(({ component }) => component === name)
  if (!section) return [`No heading starts with \`<${name}>\`.`]
  const listed = listedIn(section)
  // A prop that it inherits may be left to the table of a component that its text names.
  const inherited = sections
    .filter(({ component }) => component !== name && componentsIn(section.body).includes(component))
    .flatMap((other) => (props.get(other.component) ?? []).filter((prop) => listedIn(other).includes(prop.name)))
    .map(({ origin }) => origin)
  const covered = (prop: Prop): boolean =>
    !prop.origin || STRUCTURAL.includes(prop.name) || listed.includes(prop.name) || inherited.includes(prop.origin)
  const indexed = linksOf(readme, ofType([readme.tree], 'table')).some(
    ({ text, file, anchor }) => text === `<${name}>` && section.addresses.includes(anchor ? `${file}#${anchor}` : file),
  )
  const own = props.get(name)
  return [
    ...(linksOf(section.page, section.body).some(({ picture }) => picture) ? [] : ['has no picture']),
    ...own.filter((prop) => !covered(prop)).map((prop) => `has no row for the prop ${prop.name}`),
    ...listed.filter((row) => !own.some((prop) => prop.name === row)).map((row) => `lists ${row}, which is no prop`),
    ...(indexed ? [] : ["is not linked from the README's table"]),
  ].map((fault) => `${section.addresses[0]} ${fault}.`)
}
