// What `backlot` exports, as the compiler sees it.
import { join } from 'node:path'
import { SignatureKind, SymbolFlags, type API, type Checker, type Symbol } from 'typescript/sync'
import { ROOT } from './pages.js'

export interface Prop {
  name: string
  /** Where Backlot declares it, which is the same for all who inherit it. Null for one of fiber's or React's. */
  origin: string | null
}

export interface Exports {
  values: string[]
  types: string[]
  /** The public props of each component. */
  props: Map<string, Prop[]>
}

export const isInternal = (symbol: Symbol | undefined, checker: Checker): boolean =>
  symbol?.getJsDocTags(checker).some(({ name }) => name === 'internal') ?? false

function propsOf(component: Symbol, checker: Checker): Prop[] {
  const [signature] = checker.getSignaturesOfType(checker.getTypeOfSymbol(component), SignatureKind.Call)
  return checker.getPropertiesOfType(checker.getParameterType(signature, 0)).flatMap((prop) => {
    const ours = prop.declarations.find(({ path }) => !path.includes('/node_modules/'))
    if (ours && isInternal(prop, checker)) return []
    return { name: prop.name, origin: ours ? `${ours.path}:${ours.index}` : null }
  })
}

export function readExports(api: API): Exports {
  const config = join(ROOT, 'tsconfig.build.json')
  const { checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config)
  const found: Exports = { values: [], types: [], props: new Map() }
  for (const alias of checker.getExportsOfModule(checker.getSymbolOfSourceFile(join(ROOT, 'src/index.ts')))) {
    const symbol = checker.getAliasedSymbol(alias)
    const typeOnly = !(symbol.flags & SymbolFlags.Value) || isTypeOnly(alias)
    found[typeOnly ? 'types' : 'values'].push(alias.name)
    if (symbol.flags & SymbolFlags.Function && /^[A-Z]/.test(alias.name))
      found.props.set(alias.name, propsOf(symbol, checker))
  }
  return found
}

/** A class may be exported for its type alone. */
function isTypeOnly(alias: Symbol): boolean {
  const specifier = alias.declarations[0].resolve()
  return specifier.isTypeOnly || specifier.parent.parent.isTypeOnly
}
