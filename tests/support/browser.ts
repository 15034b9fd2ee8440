import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { PNG } from 'pngjs'
import { build, preview } from 'vite'
import { onTestFinished } from 'vitest'
import { findChromium } from '../../scripts/chromium.mjs'

const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]
// Without the Vulkan and ANGLE flags, a screenshot of a software adapter's canvas is blank.
const SOFTWARE = [
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
]

/** fiber's own use of a deprecated class, React's advertisement, and the software driver's note on being read back. */
const NOT_OURS = /THREE\.Clock|React DevTools|GPU stall due to ReadPixels/

/** Serves a built folder on this machine. */
export async function serveFolder(outDir) {
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  })
  return { url: server.resolvedUrls.local[0], close: () => server.close() }
}

/** Builds a Vite app with React's development checks on, and serves it. */
export async function serveApp(config) {
  const outDir = mkdtempSync(join(tmpdir(), 'backlot-app-'))
  await build({
    logLevel: 'error',
    mode: 'development',
    ...config,
    build: { outDir, emptyOutDir: true, minify: false },
  })
  const server = await serveFolder(outDir)
  return { url: server.url, close: () => server.close().finally(() => rmSync(outDir, { recursive: true })) }
}

export function launchChromium({ software = false } = {}) {
  const executablePath = findChromium()
  if (!executablePath) throw new Error('There is no Chromium. Run npm test, or name one in BACKLOT_CHROMIUM.')
  const driver = software || process.platform === 'linux' ? SOFTWARE : []
  return chromium.launch({ executablePath, args: ['--enable-unsafe-webgpu', ...driver, ...QUIET] })
}

/** Opens a page. `complaints` gathers what reaches the console, and `strays` what is asked of another origin. */
export async function openPage(
  browser,
  url,
  { width = 320, height = 180, pixelRatio = 1, before, touch = false } = {},
) {
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: pixelRatio, hasTouch: touch })
  page.setDefaultTimeout(150_000)
  const complaints = []
  const strays = []
  page.on(
    'console',
    (message) =>
      ['warning', 'error'].includes(message.type()) &&
      !NOT_OURS.test(message.text()) &&
      complaints.push(message.text()),
  )
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('request', (request) => {
    const { origin, protocol, href } = new URL(request.url())
    if (protocol !== 'data:' && origin !== new URL(url).origin) strays.push(href)
  })
  if (before) await page.addInitScript(before)
  await page.goto(url)
  return { page, complaints, strays, picture: async () => PNG.sync.read(await page.screenshot()) }
}

/** Opens a page in a Chromium that closes with the test. */
export async function visit(url, options = {}) {
  const browser = await launchChromium(options)
  onTestFinished(() => browser.close())
  return openPage(browser, url, options)
}
