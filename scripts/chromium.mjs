import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe']
const APPS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
]

/** The first of some commands that is on PATH, or null. */
export function onPath(...commands) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  return commands.flatMap((command) => folders.map((folder) => join(folder, command))).find(existsSync) ?? null
}

/** The browser that BACKLOT_CHROMIUM names, else one on PATH, else null. */
export function findChromium() {
  const named = process.env.BACKLOT_CHROMIUM
  if (named && !existsSync(named)) throw new Error(`BACKLOT_CHROMIUM is ${named}, and there is no such file.`)
  return named || (onPath(...COMMANDS) ?? APPS.find(existsSync) ?? null)
}
