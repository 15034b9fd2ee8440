import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

export const checkout = resolve(import.meta.dirname, '../..')

const PEERS = ['react', 'react-dom', 'three', '@react-three/fiber']
const TOOLS = ['vite', '@types/react', '@types/react-dom', '@types/three']

/** The test runner's own settings must not leak into a user's commands. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV|VITEST)/.test(name),
    ),
  ),
  NEXT_TELEMETRY_DISABLED: '1',
}

export const run = (cwd, command, args, extra = {}) =>
  execFileSync(command, args, { cwd, env: { ...env, ...extra }, encoding: 'utf8', stdio: 'pipe' })

export const install = (folder, ...flags) =>
  run(folder, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...flags])

export const manifestOf = (...folder) => JSON.parse(readFileSync(join(...folder, 'package.json'), 'utf8'))

export function createApp(folder, backlot) {
  const pinned = [...PEERS, ...TOOLS].map((name) => [name, manifestOf(checkout, 'node_modules', name).version])
  cpSync(join(import.meta.dirname, 'app'), folder, { recursive: true })
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ type: 'module', dependencies: { backlot, ...Object.fromEntries(pinned) } }),
  )
  install(folder)
}

/** The project's global set-up: packs the library into a scratch folder, and installs it in `app` there. */
export default function setUp({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'backlot-install-'))
  if (!process.env.BACKLOT_BUILT) run(checkout, 'npm', ['run', 'build'])
  run(checkout, 'npm', ['pack', '--ignore-scripts', '--pack-destination', scratch])
  createApp(join(scratch, 'app'), `file:../${readdirSync(scratch).find((file) => file.endsWith('.tgz'))}`)
  provide('scratch', scratch)
  return () => rm(scratch, { recursive: true, force: true })
}
