import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { parseSync } from 'rolldown/utils'

/** The keys under which a type or a value is named in a declaration. */
const NAMING = {
  TSTypeReference: 'typeName',
  TSTypeQuery: 'exprName',
  TSInterfaceHeritage: 'expression',
  TSClassImplements: 'expression',
  ClassDeclaration: 'superClass',
}

function* walk(node) {
  if (typeof node !== 'object' || node === null) return
  if (node.type) yield node
  for (const child of Object.values(node)) yield* walk(child)
}

const leftmost = (name) => name?.name ?? (name && leftmost(name.left ?? name.object))
const isPrivate = ({ accessibility, key, kind }) =>
  key?.type === 'PrivateIdentifier' || (accessibility === 'private' && kind !== 'constructor')

/** A node's source with no comments, private members or paths of ours: none of them is a promise. */
function textOf(node, source, comments) {
  // A validator's type spells out its every message. What it accepts is held to the code by a test of its own.
  if (/^declare const \w+: v\./.test(source.slice(node.start, node.end)))
    return `const ${node.declarations[0].id.name}: see recipe.schema.json`
  const cuts = [...comments, ...[...walk(node)].filter(isPrivate)]
    .filter(({ start, end }) => start >= node.start && end <= node.end)
    .toSorted((a, b) => a.start - b.start)
  let [text, at] = ['', node.start]
  for (const { start, end } of cuts) [text, at] = [text + source.slice(at, Math.max(start, at)), Math.max(end, at)]
  return (text + source.slice(at, node.end))
    .replace(/^declare /, '')
    .replace(/import\(["']\.[^)]*\)\./g, '')
    .replace(/\n\s*(?=\n)/g, '')
}

/** The `.d.ts` files of a build, and what each name in them stands for. */
export class Declarations {
  #modules = new Map()

  /** From each name that a file exports to what it stands for. */
  exportsOf(file) {
    return new Map([...this.#read(file).exports.keys()].map((name) => [name, this.#exported(file, name)]))
  }

  /** Some declarations, and all of ours that they mention, however indirectly. */
  reachedFrom(roots) {
    const reached = new Set(roots)
    for (const { file, nodes } of reached) {
      for (const node of walk(nodes)) {
        const from = node.type === 'TSImportType' && node.source.value
        const found = from
          ? from.startsWith('.') && this.#exported(this.#locate(file, from), leftmost(node.qualifier))
          : this.#local(file, leftmost(node[NAMING[node.type]]))
        if (found) reached.add(found)
      }
    }
    return reached
  }

  #locate(file, specifier) {
    return resolve(dirname(file), specifier.replace(/\.js$/, '.d.ts'))
  }

  #exported(file, name) {
    const link = this.#read(file).exports.get(name)
    const found = link && (link.from ? this.#exported(link.from, link.name) : this.#local(file, link.name))
    if (!found) throw new Error(`${file} does not declare ${name}, which a public type names. Is it @internal?`)
    return found
  }

  /** Nothing for a global, a type parameter or another package's name. */
  #local(file, name) {
    const { declared, imports } = this.#read(file)
    const link = imports.get(name)
    return link ? this.#exported(link.from, link.name) : declared.get(name)
  }

  #read(file) {
    if (this.#modules.has(file)) return this.#modules.get(file)
    const source = readFileSync(file, 'utf8')
    const { program, comments } = parseSync(file, source)
    const module = { declared: new Map(), imports: new Map(), exports: new Map() }
    for (const statement of program.body) {
      const from = statement.source?.value.startsWith('.') && this.#locate(file, statement.source.value)
      if (statement.type === 'ExportAllDeclaration') throw new Error(`${file} has an export *. List the names.`)
      for (const { local, imported, exported } of statement.specifiers ?? []) {
        if (exported) module.exports.set(exported.name, { from, name: local.name })
        else if (from) module.imports.set(local.name, { from, name: imported.name })
      }
      const node = statement.declaration ?? statement
      const name = (node.id ?? node.declarations?.[0].id)?.name
      if (!name) continue
      if (statement.declaration) module.exports.set(name, { name })
      if (!module.declared.has(name)) module.declared.set(name, { name, file, nodes: [], texts: [] })
      module.declared.get(name).nodes.push(node)
      module.declared.get(name).texts.push(textOf(node, source, comments))
    }
    this.#modules.set(file, module)
    return module
  }
}
