// Holds api.txt to the library: node scripts/api/snapshot.mjs [--write] [--built].
// With --built it reads the types in dist, and otherwise it emits them first.
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { Declarations } from './declarations.mjs'

const ROOT = resolve(import.meta.dirname, '../..')
const SNAPSHOT = join(ROOT, 'api.txt')
const TSC = join(ROOT, 'node_modules/typescript/bin/tsc')
const PACKAGE = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
const HEADER = 'The public API. `npm run api` writes this file and CI checks it. After a release it may only grow.'

const byText = (a, b) => (a < b ? -1 : a > b ? 1 : 0)
const section = (title, lines) => `# ${title}\n\n${lines.join('\n')}`

function printed(declarations) {
  const texts = [...declarations].map(({ name, texts }) => [name, texts.join('\n')])
  return texts.toSorted(([a, x], [b, y]) => byText(a, b) || byText(x, y)).map(([, text]) => text)
}

function typeSections(dist) {
  const { name, exports } = PACKAGE
  const declarations = new Declarations()
  const exported = new Set()
  const entries = Object.entries(exports).map(([path, { types }]) => {
    const names = types ? declarations.exportsOf(join(dist, relative('dist', types))) : new Map()
    for (const declaration of names.values()) exported.add(declaration)
    const lines = [...names].map(([as, { name }]) => (as === name ? name : `${as} = ${name}`))
    return section(`Entry ${name}${path.slice(1)}`, lines.toSorted(byText)).trimEnd()
  })
  const unnamed = [...declarations.reachedFrom(exported)].filter((declaration) => !exported.has(declaration))
  return [...entries, section('Exported', printed(exported)), section('Mentioned by those', printed(unnamed))]
}

/** From each command's help. */
function commandSection() {
  const folder = join(ROOT, 'src/pipeline/commands')
  const lines = readdirSync(folder)
    .toSorted(byText)
    .flatMap((file) => {
      const [, help] = /^export const help = `Usage: (.*?)(?<!\\)`$/ms.exec(readFileSync(join(folder, file), 'utf8'))
      const options = [...help.matchAll(/^ {2}(-\S+(?: \S+)*)/gm)].map(([, option]) => `    ${option}`)
      return [help.split('\n')[0], ...options]
    })
  return section('Commands', lines)
}

/** A signature that names something `@internal` would not compile in an app that checks its libraries. */
function checkCompiles(dist, scratch) {
  const files = Object.values(PACKAGE.exports).flatMap(({ types }) =>
    types ? join(dist, relative('dist', types)) : [],
  )
  const config = { extends: join(ROOT, 'tsconfig.json'), compilerOptions: { skipLibCheck: false }, files, include: [] }
  writeFileSync(join(scratch, 'tsconfig.json'), JSON.stringify(config))
  const { stdout } = spawnSync(process.execPath, [TSC, '-p', scratch], { cwd: dist, encoding: 'utf8' })
  const ours = stdout.split('\n').filter((line) => line.includes('error TS') && !line.startsWith('..'))
  if (ours.length > 0) throw new Error(`The published types do not compile:\n${ours.join('\n')}`)
}

// Packages are found from there.
const cache = join(ROOT, 'node_modules/.cache')
mkdirSync(cache, { recursive: true })
const scratch = mkdtempSync(join(cache, 'api-'))
try {
  const built = process.argv.includes('--built')
  const dist = built ? join(ROOT, 'dist') : scratch
  const emit = [TSC, '-p', 'tsconfig.build.json', '--noCheck', '--outDir', dist]
  if (!built) execFileSync(process.execPath, emit, { cwd: ROOT, stdio: 'inherit' })
  checkCompiles(dist, scratch)
  const text = `${[HEADER, ...typeSections(dist), commandSection()].join('\n\n')}\n`
  if (process.argv.includes('--write')) writeFileSync(SNAPSHOT, text)
  else if (text === readFileSync(SNAPSHOT, 'utf8').replaceAll('\r', '')) console.log('The public API is as recorded.')
  else {
    spawnSync('diff', ['-u', SNAPSHOT, '-'], { input: text, stdio: ['pipe', 'inherit', 'inherit'] })
    console.error('The public API differs from api.txt. If that is meant, run: npm run api')
    process.exitCode = 1
  }
} finally {
  rmSync(scratch, { recursive: true })
}
