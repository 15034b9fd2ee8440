// Installs what a command lacks, and says so: node scripts/setup.mjs [--gpu] [--browser].
// It runs before any package is installed, so it imports none.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { findChromium, onPath } from './chromium.mjs'

const root = resolve(import.meta.dirname, '..')
const linux = process.platform === 'linux'

function run(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  // npm is a batch file on Windows, which only a shell can start.
  return (
    spawnSync(command, args, { cwd: root, env, stdio: 'inherit', shell: process.platform === 'win32' }).status === 0
  )
}

function stop(message) {
  console.error(`\n${message}\n`)
  process.exit(1)
}

function packagesMatchLockfile() {
  const read = (path) => JSON.parse(readFileSync(join(root, path), 'utf8')).packages
  if (!existsSync(join(root, 'node_modules/.package-lock.json'))) return false
  const installed = read('node_modules/.package-lock.json')
  return Object.entries(read('package-lock.json')).every(
    ([path, entry]) => !path || entry.optional || installed[path]?.version === entry.version,
  )
}

function installSystemPackage(name, purpose) {
  if (linux && onPath('apt-get') && process.getuid() === 0) {
    console.log(`Installing ${name}, ${purpose}.`)
    if (run('apt-get', 'update', '-qq') && run('apt-get', 'install', '-y', '-qq', name)) return
  }
  const command = linux ? `sudo apt-get install -y ${name}` : `brew install --cask ${name}`
  const setting = name === 'chromium' ? '\n\nOr name a Chromium or Chrome in BACKLOT_CHROMIUM.' : ''
  stop(`${name} is missing, ${purpose}. Install it, then try again:\n\n  ${command}${setting}`)
}

function machineHasAdapter() {
  const probe = "const gpu = (await import('webgpu')).create([]); process.exit((await gpu.requestAdapter()) ? 0 : 1)"
  const env = { XDG_RUNTIME_DIR: tmpdir(), ...process.env }
  return (
    spawnSync(process.execPath, ['--input-type=module', '-e', probe], { cwd: root, env, stdio: 'ignore' }).status === 0
  )
}

function ensureBrowser(purpose) {
  if (!findChromium()) installSystemPackage('chromium', purpose)
}

function ensureGpu() {
  if (!linux) return
  const libraries = spawnSync(onPath('ldconfig') ?? '/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout
  if (libraries && !libraries.includes('libvulkan.so.1'))
    installSystemPackage('libvulkan1', 'which WebGPU needs in Node')

  const lavapipe = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'backlot/lavapipe')
  if (existsSync(join(lavapipe, 'share/vulkan/icd.d')) || machineHasAdapter()) return
  if (onPath('micromamba')) {
    console.log(`There is no GPU, so installing lavapipe, a software driver, in ${lavapipe}.`)
    if (
      run(
        'micromamba',
        'create',
        '-y',
        '-q',
        '-p',
        lavapipe,
        '--override-channels',
        '-c',
        'conda-forge',
        'mesa-lavapipe',
      )
    )
      return
  }
  ensureBrowser('whose software driver stands in for a GPU')
  console.log(`There is no GPU, so Chromium's software driver will draw. For one many times faster:\n
  micromamba create -y -p ${lavapipe} -c conda-forge mesa-lavapipe\n`)
}

if (!packagesMatchLockfile()) {
  console.log('Installing the npm packages.')
  if (!run('npm', 'ci', '--include=dev', '--ignore-scripts')) stop('npm ci failed.')
}
if (process.argv.includes('--browser')) ensureBrowser('which the browser tests drive')
if (process.argv.includes('--gpu')) ensureGpu()
