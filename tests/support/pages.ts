import { resolve } from 'node:path'
import { afterAll, beforeAll } from 'vitest'
import { alias } from '../../scripts/entries.mjs'
import { serveApp, visit } from './browser.js'

let app
beforeAll(
  async () =>
    void (app = await serveApp({
      configFile: false,
      root: resolve(import.meta.dirname, '../browser/pages'),
      resolve: { alias },
    })),
)
afterAll(() => app?.close())

/** Opens one of the scenes in tests/browser/pages, with its clock paused. */
export async function showScene(name, props, { query = '', ...options } = {}) {
  const visited = await visit(app.url + query, options)
  await visited.page.evaluate(([name, props]) => (world.clock.pause(), show(name, props)), [name, props])
  return visited
}

export const ready = (page) => page.waitForFunction(() => seen.ready > 0)
