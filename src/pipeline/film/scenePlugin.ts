import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Plugin } from 'rolldown'
import { ownPackage } from '../ownPackage.js'
import { findPackage } from './tools.js'

export const ENTRY = '\0backlot-film'
const ASSET = '\0backlot-asset:'

/** Packages that break when there are two of them. They are always Backlot's own peers. */
const SINGLE = /^(react|react-dom|three|@react-three\/fiber)(\/|$)/
/** Packages with native code, which cannot be bundled. */
const NATIVE = ['webgpu', 'sharp']
const CODE = /\.([cm]?[jt]s|[jt]sx|json)$/i
const STYLE = /\.(css|scss|sass|less)$/i

/** One of Backlot's modules, from its sources in a checkout, where they may be newer than the build. */
function ownModule(path: string): string {
  const { folder } = ownPackage()
  const source = join(folder, 'src', `${path}.ts`)
  return existsSync(source) ? source : join(folder, 'dist', `${path}.js`)
}

const exporting = (value: unknown): string => `export default ${JSON.stringify(value)}`

/** A file that is not code is imported as Vite does it: as its URL, or with `?raw` as its text. */
async function assetModule(path: string, query: string): Promise<string> {
  if (query === 'raw') return exporting(await readFile(path, 'utf8'))
  return exporting(STYLE.test(path) && !query ? {} : pathToFileURL(path).href)
}

/** Makes one program of a scene and the code that draws it. */
export function scenePlugin(scene: string): Plugin {
  const ownFile = join(ownPackage().folder, 'package.json')
  return {
    name: 'backlot-film',
    async resolveId(id, importer, { kind }) {
      if (id === ENTRY) return id
      if (NATIVE.includes(id)) return { id: pathToFileURL(findPackage(id)!).href, external: true }
      const [, entry] = /^backlot(\/[a-z]+|)$/.exec(id) ?? []
      if (entry !== undefined && existsSync(ownModule(`${entry}/index`))) return ownModule(`${entry}/index`)

      const [, name, query = ''] = /^(.+?)(?:\?(url|raw|inline|no-inline))?$/s.exec(id)!
      const from = (file?: string) => this.resolve(name, file, { kind })
      const found = (SINGLE.test(name) ? null : await from(importer)) ?? (name[0] === '.' ? null : await from(ownFile))
      if (!found || found.external || (!query && (CODE.test(found.id) || !existsSync(found.id)))) return found
      return { id: `${ASSET}${JSON.stringify([found.id, query])}`, moduleSideEffects: false }
    },
    async load(id) {
      if (id.startsWith(ASSET))
        return {
          code: await assetModule(...(JSON.parse(id.slice(ASSET.length)) as [string, string])),
          moduleType: 'js',
        }
      if (id !== ENTRY) return null
      const [server, file] = [ownModule('headless/film/serve'), scene].map((path) => JSON.stringify(path))
      return `import { serve } from ${server}\nserve(() => import(${file}))`
    },
    transform: {
      filter: { code: 'import.meta.url' },
      // Each module keeps its own address, for `new URL('./model.glb', import.meta.url)`. No line or column moves.
      handler: (code, id) => ({
        code: `${code.replaceAll('import.meta.url', '$importMetaUr()')}\nfunction $importMetaUr() { return ${JSON.stringify(pathToFileURL(id).href)} }`,
        map: null,
      }),
    },
  }
}
