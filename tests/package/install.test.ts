import { spawn } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build, createServer } from 'vite'
import { expect, inject, onTestFinished, test } from 'vitest'
import { serveFolder, visit } from '../support/browser.js'
import { checkout, createApp, run } from './freshApp.js'
import { figureBvh } from '../support/bvhFile.js'
import { figureFbx } from '../support/fbxFile.js'
import { IMAGES } from '../support/images.js'
import { figureGlb, figureVrm, jsonOf } from '../support/modelFiles.js'
import { isGrassy, roughness, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'

const scratch = inject('scratch')
const app = join(scratch, 'app')
const node = (cwd, program) => run(cwd, process.execPath, ['--input-type=module', '-e', program]).trim()

test.each([
  ['in its own <Canvas>', ''],
  ["in the README's meadow", '?meadow'],
])('a fresh Vite app grows grass %s under StrictMode', async (_, query) => {
  if (!existsSync(join(app, 'dist')))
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

test("the pipeline's walk-through runs as written, survives a kill, and its module is typed and shipped", async () => {
  const manual = readFileSync(join(checkout, 'docs/pipeline.md'), 'utf8')
  const [init, buildAll, audit, sheet] = /```sh\n(.*?)\n```/s
    .exec(manual)[1]
    .split('\n')
    .map((line) => line.split(' ').slice(1))
  const glbs = () =>
    ['village/baker', 'harbour/pilot'].map((id) => readFileSync(join(app, `src/actors/${id}.glb`), 'latin1'))
  run(app, 'npx', init)
  expect(run(app, 'npx', [...buildAll, '--jobs', '2'])).toContain('3 built, 0 unchanged, 0 failed')
  const built = glbs()

  const recipe = join(app, 'sources/recipe.json')
  const first = readFileSync(recipe, 'utf8')
  expect(existsSync(join(app, 'sources', JSON.parse(first).$schema))).toBe(true)
  writeFileSync(recipe, JSON.stringify({ ...JSON.parse(first), options: { meshopt: false } }))
  const bin = join(app, 'node_modules/backlot/dist/pipeline/bin.js')
  const doomed = spawn(process.execPath, [bin, ...buildAll.slice(1), '--jobs', '1'], { cwd: app })
  await new Promise((resolve) => doomed.on('exit', resolve).stdout.once('data', () => doomed.kill('SIGKILL')))
  expect(glbs()).toEqual(built)
  writeFileSync(recipe, first)
  if (SOAK) run(app, 'npx', [...buildAll, '--force', '--jobs', '1'])
  expect(run(app, 'npx', buildAll)).toContain('0 built, 3 unchanged')
  expect(glbs()).toEqual(built)
  expect(readdirSync(join(app, 'src/actors')).filter((name) => name.startsWith('.'))).toEqual([])

  run(app, 'npx', audit)
  expect(JSON.parse(readFileSync(join(app, 'src/actors/audit.json'), 'utf8'))).toMatchObject({
    blockers: [],
    poses: 57,
  })
  expect(() => run(app, 'npx', sheet)).toThrow(/npm install.*webgpu/)
  if (SOAK) {
    symlinkSync(join(checkout, 'node_modules/webgpu'), join(app, 'node_modules/webgpu'))
    onTestFinished(() => rmSync(join(app, 'node_modules/webgpu')))
    expect(run(app, 'npx', sheet)).toContain('.html')
  }

  const source = `${/```tsx\n(.*?)\n```/s.exec(manual)[1]}\nconsole.log(Village)`
  const options = [
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--jsx',
    'react-jsx',
    '--module',
    'preserve',
    'src/cast.tsx',
  ]
  writeFileSync(join(app, 'src/cast.tsx'), source.replace('village/baker', 'village/barker'))
  expect(() => run(app, join(checkout, 'node_modules/.bin/tsc'), options)).toThrow()
  writeFileSync(join(app, 'src/cast.tsx'), source)
  expect(run(app, join(checkout, 'node_modules/.bin/tsc'), options)).toBe('')
  const { output } = await build({
    root: app,
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      rolldownOptions: { input: join(app, 'src/cast.tsx'), external: /^(backlot|react)/ },
    },
  })
  expect(output.filter(({ fileName }) => fileName.endsWith('.glb'))).toHaveLength(3)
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

test('an app with only grass ships no loader and no decoder', async () => {
  const entry = join(app, 'grass.js')
  writeFileSync(entry, "import { GrassField } from 'backlot'\nconsole.log(GrassField)")
  const { output } = await build({
    root: app,
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false, rolldownOptions: { input: entry } },
  })
  const shipped = output.flatMap((file) => [file.fileName, ...(file.moduleIds ?? [])])
  expect(shipped.filter((name) => /grass/.test(name))).not.toEqual([])
  expect(
    shipped.filter((name) => /systems\/model|jsm\/(loaders|libs)|vendor|jpeg|draco|basis|wasm/.test(name)),
  ).toEqual([])
})

async function modelsApp() {
  const root = join(app, 'models')
  const files = {
    'draco.glb': await figureGlb({ compression: 'draco', image: 'jpeg' }),
    'ktx2.glb': await figureGlb({ compression: 'meshopt', image: 'ktx2' }),
    'toon.vrm': await figureVrm(1),
    'figure.fbx': figureFbx({ binary: true, embedded: IMAGES.png() }),
  }
  mkdirSync(join(root, 'public'), { recursive: true })
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(root, 'public', name), bytes)
  return { config: { root, configFile: false, logLevel: 'error' }, files: [...Object.keys(files), 'ktx2.glb?alone'] }
}

async function serveBuilt(config) {
  await build(config)
  return serveFolder(join(config.root, 'dist'))
}

async function serveForDevelopment(config) {
  const server = await (await createServer({ ...config, server: { host: '127.0.0.1', port: 0 } })).listen()
  return { url: server.resolvedUrls.local[0], close: () => server.close() }
}

function countWorkers() {
  window.workers = { started: 0, ended: 0 }
  window.Worker = class extends Worker {
    started = window.workers.started++
    terminate() {
      window.workers.ended++
      super.terminate()
    }
  }
}

test.each([
  ['build', serveBuilt, ''],
  ['development server', serveForDevelopment, '&webgl'],
  ...(SOAK
    ? [
        ['build on WebGL', serveBuilt, '&webgl'],
        ['development server on WebGPU', serveForDevelopment, ''],
      ]
    : []),
])("a fresh Vite app's %s draws compressed models with its own decoders", async (_, serve, query) => {
  const { config, files } = await modelsApp()
  const server = await serve(config)
  onTestFinished(server.close)
  const url = `${server.url}?files=${files}${query}`
  const { page, picture, complaints } = await visit(url, {
    width: 100 * files.length,
    height: 100,
    before: countWorkers,
  })
  await page.waitForFunction(() => document.title)
  expect([await page.title(), complaints]).toEqual(['drawn', []])
  const { data, width } = await picture()
  const colourAt = (x, y) =>
    Array.from(data.subarray((y * width + x) * 4).subarray(0, 3), (value) => Math.round(value / 255))
  // Each figure's chest is red, and its left foot blue.
  expect(files.map((_file, i) => [colourAt(100 * i + 50, 37), colourAt(100 * i + 55, 95)])).toEqual(
    files.map(() => [
      [1, 0, 0],
      [0, 0, 1],
    ]),
  )
  const { workers, asked } = await page.evaluate(() => ({
    workers: window.workers,
    asked: performance.getEntriesByType('resource').map(({ name }) => name),
  }))
  expect(workers.started).toBeGreaterThan(0)
  expect(workers.ended).toBe(workers.started)
  expect(asked.filter((name) => /(DRACO|KTX2)Loader/.test(name))).toHaveLength(2)
  expect(asked.filter((name) => !name.startsWith(server.url) || /jpeg-js/.test(name))).toEqual([])
})

test('the command runs from the installed package, with no React', async () => {
  writeFileSync(join(app, 'walk.bvh'), figureBvh())
  writeFileSync(join(app, 'figure.glb'), await figureGlb({ compression: 'draco' }))
  writeFileSync(join(app, 'figure.fbx'), figureFbx({ embedded: IMAGES.png() }))
  const hook = `export const resolve = (name, context, next) => next(/react/.test(name) ? 'refused:' + name : name, context)`
  writeFileSync(
    join(app, 'no-react.js'),
    `import { register } from 'node:module'\nregister(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)})`,
  )
  const backlot = (...args) =>
    run(app, join(app, 'node_modules/.bin/backlot'), args, { NODE_OPTIONS: '--import ./no-react.js' })
  expect(backlot('--version')).toMatch(/^\d+\.\d+\.\d+/)
  expect(JSON.parse(backlot('inspect', 'figure.glb', '--json')).bones.hips).toBe('Hips')
  backlot('retarget', 'walk.bvh', 'figure.fbx', '-o', 'out.glb')
  expect(jsonOf(readFileSync(join(app, 'out.glb'))).animations).toHaveLength(1)
  expect(() => backlot('inspect', 'package.json')).toThrow(
    expect.objectContaining({
      status: 1,
      stderr: expect.stringMatching(/^backlot: "package.json" is not a model.*\n$/),
    }),
  )
})

// npm installs every development dependency to build it, which takes too long for each run.
test.runIf(SOAK)('it installs from a git URL', () => {
  const folder = join(scratch, 'from-git')
  createApp(folder, `git+${pathToFileURL(checkout)}`)
  expect(node(folder, "console.log(typeof (await import('backlot')).GrassField)")).toBe('function')
})
