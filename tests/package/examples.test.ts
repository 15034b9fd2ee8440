import { spawn } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest'
import { serveFolder, visit } from '../support/browser.js'
import { corpusFile } from '../support/corpus.js'
import { isGrassy, isSky, meanColor, roughness, share } from '../support/picture.js'
import { SOAK } from '../support/soak.js'
import { checkout, env, install, manifestOf, run } from './freshApp.js'

const NAMES = ['game', 'next', 'three']
/** What running an example in the checkout leaves there. */
const LEFT_BEHIND = /^(node_modules|dist|\.next|package-lock\.json|hero\.glb)$/

const scratch = inject('scratch')
const app = join(scratch, 'app')
const examples = join(SOAK ? scratch : app, 'examples')
const npm = (name, script) => run(join(examples, name), 'npm', ['run', script], { NO_COLOR: '1' })
const eventually = (check) => expect.poll(check, { timeout: 90_000 })

/** One install of what the fresh app above them lacks, which leaves that app as plain as it was. */
function installTogether() {
  const wanted = NAMES.map((name) => manifestOf(examples, name)).flatMap(({ dependencies, devDependencies }) =>
    Object.entries({ ...dependencies, ...devDependencies }),
  )
  const lacking = wanted.filter(([name]) => !existsSync(join(app, 'node_modules', name)))
  writeFileSync(join(examples, 'package.json'), JSON.stringify({ dependencies: Object.fromEntries(lacking) }))
  install(examples, '--legacy-peer-deps', '--no-package-lock')
  // From up there it would not find Testing Library.
  cpSync(join(app, 'node_modules/backlot'), join(examples, 'node_modules/backlot'), { recursive: true })
}

beforeAll(() => {
  cpSync(join(checkout, 'examples'), examples, { recursive: true, filter: (path) => !LEFT_BEHIND.test(basename(path)) })
  if (SOAK) for (const name of NAMES) install(join(examples, name))
  else installTogether()
})

test('every example is built here, and names the file that npm pack makes', () => {
  const folders = readdirSync(join(checkout, 'examples'), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  )
  expect(folders.map(({ name }) => name).sort()).toEqual(NAMES)
  for (const name of NAMES) {
    const packed = manifestOf(examples, name).dependencies.backlot.replace('file:', '')
    expect(existsSync(resolve(scratch, 'examples', name, packed))).toBe(true)
  }
})

async function visitBuilt(name) {
  const server = await serveFolder(join(examples, name, 'dist'))
  onTestFinished(server.close)
  return visit(server.url, { width: 400, height: 300 })
}

describe('the Vite game', () => {
  beforeAll(() => void npm('game', 'build'))

  test('builds, and passes its hook test', () => {
    expect(npm('game', 'test')).toMatch(/Tests +1 passed/)
  })

  test.runIf(SOAK)('says that it has no model, and a built-in person lights a lantern', async () => {
    const { page, picture, complaints, strays } = await visitBuilt('game')
    await page.getByText('you are a built-in person').waitFor()
    await page.locator('.loading').waitFor({ state: 'detached' })
    await eventually(async () => share(await picture(), isGrassy, [0.4, 0.7])).toBeGreaterThan(0.3)
    await page.keyboard.down('KeyW')
    await page.getByText('1 of 7 lanterns lit').waitFor()
    expect([complaints, strays]).toEqual([[], []])
  })

  test.runIf(SOAK)('plays as a rig from its public folder', async (context) => {
    mkdirSync(join(examples, 'game/public'), { recursive: true })
    writeFileSync(join(examples, 'game/public/hero.glb'), corpusFile(context, 'rigs/kaykit-rogue.glb'))
    npm('game', 'build')
    const { page, complaints, strays } = await visitBuilt('game')
    await eventually(() => page.locator('footer').textContent()).toContain('Playing as public/hero.glb')
    await page.keyboard.down('KeyW')
    await page.getByText('1 of 7 lanterns lit').waitFor()
    expect([complaints, strays]).toEqual([[], []])
  })
})

describe('the plain three.js page', () => {
  beforeAll(() => void npm('three', 'build'))

  test('builds with no React in it', () => {
    const assets = join(examples, 'three/dist/assets')
    const code = readdirSync(assets).map((file) => readFileSync(join(assets, file), 'utf8'))
    const holds = (text) => code.some((chunk) => chunk.includes(text))
    expect([holds('Backlot grass'), holds('react.transitional.element')]).toEqual([true, false])
  })

  test.runIf(SOAK)('draws wheat under a sky, and its slider brings the night', async () => {
    const { page, picture, complaints, strays } = await visitBuilt('three')
    await page.locator('[aria-busy=false]').waitFor()
    await eventually(async () => share(await picture(), isSky, [0, 0.3])).toBeGreaterThan(0.2)
    expect(share(await picture(), (r, g, b) => r > g && g > b * 1.3, [0.7, 0.8])).toBeGreaterThan(0.6)
    await page.getByLabel('Hour').fill('0')
    await eventually(async () => share(await picture(), isSky, [0, 0.3])).toBeLessThan(0.05)
    expect([complaints, strays]).toEqual([[], []])
  })
})

function startNext() {
  const cwd = join(examples, 'next')
  const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1', '--port', '0']
  const server = spawn(process.execPath, args, { cwd, env })
  onTestFinished(() => void server.kill())
  let said = ''
  return new Promise((resolve, reject) => {
    server.on('exit', () => reject(new Error(`Next.js stopped: ${said}`)))
    server.stdout.on('data', (text) => /Ready/.test((said += text)) && resolve(/http:\/\/127[\d.:]+/.exec(said)[0]))
  })
}

describe('the Next.js page', () => {
  let log
  beforeAll(() => {
    // On a CI server Next.js warns if it finds no folder for its cache, whatever it builds.
    mkdirSync(join(examples, 'next/.next/cache'), { recursive: true })
    log = npm('next', 'build')
  })

  test('builds with no warning, and the server renders its canvas, fallback and controls', () => {
    expect(log).not.toMatch(/warn|⚠/i)
    const html = readFileSync(join(examples, 'next/.next/server/app/index.html'), 'utf8')
    expect(html).toMatch(/<canvas.*<progress.*aria-pressed="true">clear/s)
  })

  test.runIf(SOAK)('hydrates, gets ready below the fold, and obeys the controls beside it', async () => {
    const { page, picture, complaints, strays } = await visit(await startNext(), { width: 640, height: 300 })
    await page.locator('progress').waitFor({ state: 'detached' })
    expect((await page.locator('canvas').boundingBox()).y).toBeGreaterThan(300)
    await page.getByRole('link').click()
    await eventually(async () => roughness(await picture(), [0.3, 0.7])).toBeGreaterThan(5)
    const noon = meanColor(await picture())[1]
    await page.getByRole('slider').fill('0')
    await eventually(async () => meanColor(await picture())[1]).toBeLessThan(noon - 20)
    await page.getByRole('button', { name: 'rain' }).click()
    await page.getByText(/are [1-9]\d*% wet/).waitFor()
    expect([complaints, strays]).toEqual([[], []])
  })
})
