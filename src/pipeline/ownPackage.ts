import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** Backlot's own folder and version. It is looked for upward, since a bundler may have moved this file. */
export function ownPackage(): { folder: string; version: string } {
  for (let folder = dirname(fileURLToPath(import.meta.url)); ; folder = dirname(folder)) {
    const path = join(folder, 'package.json')
    const { name, version } = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : ({} as Record<string, string>)
    if (name === 'backlot') return { folder, version }
    if (folder === dirname(folder))
      throw new Error('its own package.json was not found. Leave backlot out of the bundle.')
  }
}
