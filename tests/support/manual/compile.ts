// One program for all the manual's examples. Only they are checked, and nothing is written to the disk.
import { join } from 'node:path'
import { SyntaxKind, type Node } from 'typescript/ast'
import { createFileSystemLayer } from 'typescript/fs'
import type { API, Checker, Diagnostic, Symbol } from 'typescript/sync'
import { isInternal } from './api.js'
import type { Example } from './examples.js'
import { ROOT } from './pages.js'

const FOLDER = join(ROOT, 'tests/manual')

const wording = ({ text, messageChain = [] }: Diagnostic): string => [text, ...messageChain.map(wording)].join(' ')

function nodesUnder(node: Node): Node[] {
  const found = [node]
  node.forEachChild((child) => void found.push(...nodesUnder(child)))
  return found
}

/** What the compiler lets by: an `any`, and a member that the published types leave out. */
function loopholes(source: Node, checker: Checker): [Node, string][] {
  return nodesUnder(source).flatMap((node): [Node, string][] => {
    if (node.kind === SyntaxKind.AnyKeyword) return [[node, 'Give it a real type, not any.']]
    let member: Symbol | undefined
    if (node.kind === SyntaxKind.PropertyAccessExpression) member = checker.getSymbolAtLocation(node.name)
    if (node.kind === SyntaxKind.JsxAttribute) {
      const props = checker.getContextualType(node.parent)
      member = props && checker.getPropertyOfType(props, node.name.text)
    }
    return isInternal(member, checker) ? [[node, `${member.name} is internal.`]] : []
  })
}

/** The faults of each page, as `page:line: message`. */
export function compile(api: API, examples: Example[]): Map<string, string[]> {
  const config = join(FOLDER, 'tsconfig.json')
  const settings = {
    extends: join(ROOT, 'tsconfig.json'),
    compilerOptions: { moduleDetection: 'force', verbatimModuleSyntax: false },
    include: [],
    files: examples.map(({ file }) => file),
  }
  const fileSystem = createFileSystemLayer([
    [config, JSON.stringify(settings)],
    ...examples.map(({ file, text }): [string, string] => [join(FOLDER, file), text]),
  ])
  const { program, checker } = api.createSnapshot({ openProjects: [config], fileSystem }).getConfiguredProject(config)
  const faults = new Map<string, string[]>()
  for (const { page, file, text } of examples) {
    const path = join(FOLDER, file)
    const syntax = program.getSyntacticDiagnostics(path)
    const diagnostics = syntax.length ? syntax : program.getSemanticDiagnostics(path)
    const at = (offset: number, message: string): string =>
      `${page}:${text.slice(0, offset).split('\n').length}: ${message}`
    faults.set(page, [
      ...(faults.get(page) ?? []),
      ...diagnostics.map((diagnostic) => at(diagnostic.pos, wording(diagnostic))),
      ...loopholes(program.getSourceFile(path), checker).map(([node, message]) => at(node.end, message)),
    ])
  }
  return faults
}
