import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { dirname, join, relative, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { RolldownError } from 'rolldown'
import { messageOf, show } from '../../systems/base/errors.js'
import { ENTRY, scenePlugin } from './scenePlugin.js'
import { loadBundler } from './tools.js'

/** A scene with all that it imports, ready for Node to run. */
export interface Bundle {
  /** The scene's file, and the folder of its `package.json`. */
  scene: string
  project: string
  program: string
  /** Changes with any of the code. */
  hash: string
}

/** What scenes written for Vite may read. */
const ENV = { BASE_URL: '/', MODE: 'production', PROD: true, DEV: false, SSR: false }

function projectOf(scene: string): string {
  for (let folder = dirname(scene); folder !== dirname(folder); folder = dirname(folder))
    if (existsSync(join(folder, 'package.json'))) return folder
  return dirname(scene)
}

/** The first of the bundler's complaints, as one line that starts with its place. */
function describe(error: unknown, scene: string): string {
  const [first = error as RolldownError] = (error as { errors?: RolldownError[] }).errors ?? []
  const [line] = stripVTControlCharacters(messageOf(first instanceof Error ? first : first.message)).split('\n')
  const file = first.id && !first.id.startsWith('\0') ? relative('.', first.id) : scene
  const place = first.loc ? `${file}:${first.loc.line}:${first.loc.column + 1}` : file
  return `${place}: ${line.replace(/^\[\w+\] (Error: |Warning: )?/, '')}`
}

export async function checkScene(scene: string): Promise<void> {
  const found = await stat(scene).catch(() => null)
  if (!found?.isFile()) throw new Error(`the scene ${show(scene)} ${found ? 'is not a file' : 'was not found'}.`)
  if (!/\.(m?[jt]s|[jt]sx)$/.test(scene))
    throw new Error(`${show(scene)} is not a scene. Name a .tsx or .jsx file whose default export goes in a <World>.`)
}

export async function bundleScene(given: string, folder: string): Promise<Bundle> {
  const { build } = await loadBundler()
  const scene = resolve(given)
  const project = projectOf(scene)
  try {
    const { output } = await build({
      input: ENTRY,
      cwd: project,
      platform: 'node',
      plugins: [scenePlugin(scene)],
      resolve: {
        mainFields: ['module', 'main'],
        extensionAlias: { '.js': ['.js', '.ts', '.tsx', '.jsx'], '.jsx': ['.jsx', '.tsx'], '.mjs': ['.mjs', '.mts'] },
      },
      moduleTypes: { '.js': 'jsx' },
      transform: {
        target: 'node20',
        jsx: { runtime: 'automatic' },
        define: { 'import.meta.env': JSON.stringify(ENV) },
      },
      experimental: { attachDebugInfo: 'none' },
      onLog(_, log) {
        if (log.code === 'UNRESOLVED_IMPORT' && !log.id?.includes('node_modules')) throw log
      },
      output: {
        dir: folder,
        entryFileNames: 'film.mjs',
        chunkFileNames: '[name].mjs',
        sourcemap: true,
        sourcemapExcludeSources: true,
        keepNames: true,
      },
    })
    const hash = createHash('sha256')
    for (const part of output) if (part.type === 'chunk') hash.update(part.code)
    return { scene, project, program: join(folder, 'film.mjs'), hash: hash.digest('hex') }
  } catch (cause) {
    throw new Error(describe(cause, given), { cause })
  }
}
