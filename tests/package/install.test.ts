import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { serveFolder, visit } from '../support/browser.js'
import { isGrassy, roughness, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

const checkout = resolve(import.meta.dirname, '../..')
const scratch = mkdtempSync(join(tmpdir(), 'backlot-install-'))
const app = join(scratch, 'app')

// The test runner's own settings must not leak into a user's commands.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV|VITEST)/.test(name),
  ),
)
const run = (cwd, command, args, extra = {}) =>
  execFileSync(command, args, { cwd, env: { ...env, ...extra }, encoding: 'utf8', stdio: 'pipe' })
const node = (cwd, program) => run(cwd, process.execPath, ['--input-type=module', '-e', program]).trim()

function createApp(folder, backlot) {
  const pinned = (name) => [
    name,
    JSON.parse(readFileSync(join(checkout, 'node_modules', name, 'package.json'), 'utf8')).version,
  ]
  const others = [
    'react',
    'react-dom',
    'three',
    '@react-three/fiber',
    'vite',
    '@types/react',
    '@types/react-dom',
    '@types/three',
  ]
  cpSync(join(import.meta.dirname, 'app'), folder, { recursive: true })
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ type: 'module', dependencies: { backlot, ...Object.fromEntries(others.map(pinned)) } }),
  )
  run(folder, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund'])
}

beforeAll(() => {
  run(checkout, 'npm', ['run', 'build'])
  run(checkout, 'npm', ['pack', '--ignore-scripts', '--pack-destination', scratch])
  createApp(app, `file:../${readdirSync(scratch).find((file) => file.endsWith('.tgz'))}`)
})
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

test.each([
  ['in its own <Canvas>', ''],
  ["in the README's meadow", '?meadow'],
])('a fresh Vite app grows grass %s under StrictMode', async (_, query) => {
  run(app, 'npx', ['vite', 'build', '--mode', 'development'], { NODE_ENV: 'development' })
  const server = await serveFolder(join(app, 'dist'))
  onTestFinished(server.close)
  const { page, picture, complaints } = await visit(server.url + query)
  await page.waitForFunction(() => document.title === 'grass by compute')
  const shot = await picture()
  expect(share(shot, isGrassy, [0.5, 1])).toBeGreaterThan(0.9)
  expect(roughness(shot, [0.5, 1])).toBeGreaterThan(6)
  expect(complaints).toEqual([])
})

test('its types hold in that app', () => {
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--jsx', 'react-jsx', '--module', 'nodenext']
  const check = (file) => run(app, join(checkout, 'node_modules/.bin/tsc'), [...options, file])
  expect(check('src/main.tsx')).toBe('')
  writeFileSync(
    join(app, 'wrong.tsx'),
    'import { GrassField } from "backlot"\nexport default <GrassField preset="moss" />',
  )
  expect(() => check('wrong.tsx')).toThrow(expect.objectContaining({ stdout: expect.stringContaining('"moss"') }))
})

test('an app adds its own kinds of event through TypeScript', () => {
  const source = (event) => `import { createWorld } from 'backlot'
    declare module 'backlot' { interface EventKinds { explosion: { radius: number } } }
    const { events } = createWorld()
    events.subscribe('explosion', (event) => event.radius.toFixed())
    events.emit(${event})`
  const check = (event) => {
    writeFileSync(join(app, 'events.ts'), source(event))
    return run(app, join(checkout, 'node_modules/.bin/tsc'), [
      '--noEmit',
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      'events.ts',
    ])
  }
  expect(check("{ kind: 'explosion', radius: 3 }")).toBe('')
  expect(() => check("{ kind: 'explosion' }")).toThrow(
    expect.objectContaining({ stdout: expect.stringContaining('radius') }),
  )
})

test('server rendering gives the fallback', () => {
  const program = `
    const { WorldCanvas, GrassField } = await import('backlot')
    const { createElement } = await import('react')
    const { renderToString } = await import('react-dom/server')
    console.log(renderToString(createElement(WorldCanvas, { fallback: 'Growing <b>' }, createElement(GrassField))))`
  expect(node(app, program)).toMatch(/<canvas.*Growing &lt;b&gt;/)
})

test('the browser entries import in bare Node, and a web app gets no Dawn', () => {
  const program =
    "for (const entry of ['', '/systems', '/shaders']) console.log(Object.keys(await import('backlot' + entry)).length > 0)"
  expect(node(app, program)).toBe('true\ntrue\ntrue')
  expect(readFileSync(join(app, 'node_modules/backlot/dist/index.js'), 'utf8')).toMatch(/^["']use client["']/)
  expect(existsSync(join(app, 'node_modules/webgpu'))).toBe(false)
})

test('backlot/headless asks for Dawn, and draws once it is there', () => {
  const program = `
    const { renderScene } = await import('backlot/headless')
    const { GrassField } = await import('backlot')
    const { createElement } = await import('react')
    const scene = await renderScene(createElement(GrassField), { width: 32, height: 18 }).catch((error) => error)
    console.log(scene.message ?? (await scene.stats()).draws)
    process.exit()`
  expect(node(app, program)).toMatch(/npm install --save-dev webgpu/)
  symlinkSync(join(checkout, 'node_modules/webgpu'), join(app, 'node_modules/webgpu'))
  onTestFinished(() => rmSync(join(app, 'node_modules/webgpu')))
  expect(node(app, program)).toBe('5')
})

test('a bundle holds only the features that it imports', async () => {
  const bundle = async (names) => {
    const entry = join(app, 'entry.js')
    writeFileSync(entry, `export { ${names} } from 'backlot'`)
    const external = (id) => /^(react|three|@react-three)/.test(id)
    const [{ output }] = await build({
      root: app,
      configFile: false,
      logLevel: 'error',
      build: { write: false, lib: { entry, formats: ['es'] }, rolldownOptions: { external } },
    })
    return ['grass', 'terrain', 'sky'].filter((feature) =>
      output.some(({ code }) => code.includes(`Backlot ${feature}`)),
    )
  }
  expect(await bundle('World, GrassField')).toEqual(['grass'])
  expect(await bundle('WorldCanvas, Sky')).toEqual(['sky'])
})

// npm installs every development dependency to build it, which takes too long for each run.
test.runIf(SOAK)('it installs from a git URL', () => {
  const folder = join(scratch, 'from-git')
  createApp(folder, `git+${pathToFileURL(checkout)}`)
  expect(node(folder, "console.log(typeof (await import('backlot')).GrassField)")).toBe('function')
})
