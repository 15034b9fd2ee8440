import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const GPU_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg']
const CHROMIUM_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/opt/google/chrome',
]

/** The manifests of the software Vulkan drivers on this machine, fastest first. */
function softwareDrivers(): string[] {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache')
  const machine = process.arch === 'arm64' ? 'aarch64' : 'x86_64'
  return [
    join(cache, 'backlot/lavapipe/share/vulkan/icd.d', `lvp_icd.${machine}.json`),
    ...CHROMIUM_FOLDERS.map((folder) => join(folder, 'vk_swiftshader_icd.json')),
  ].filter((manifest) => existsSync(manifest))
}

/** Asks in another process, since a driver that has been loaded once keeps others from loading. */
function givesAdapter(driver: string | null): boolean {
  const dawn = pathToFileURL(createRequire(import.meta.url).resolve('webgpu')).href
  const probe =
    'const gpu = (await import(process.argv[1])).create([]); process.exit((await gpu.requestAdapter()) ? 0 : 1)'
  const env = driver ? { ...process.env, VK_DRIVER_FILES: driver } : process.env
  return spawnSync(process.execPath, ['--input-type=module', '-e', probe, dawn], { env, stdio: 'ignore' }).status === 0
}

/** On Linux, the software driver to use, or `null` to leave it to the machine: it has a GPU, or nothing works. */
export function chooseDriver(): string | null {
  const hasGpu = GPU_DEVICES.some((device) => existsSync(device))
  if (hasGpu && givesAdapter(null)) return null
  return softwareDrivers().find(givesAdapter) ?? null
}

export const DRIVER_ADVICE = `With no GPU, WebGPU needs the Vulkan loader and a software driver. On Debian or Ubuntu:

  sudo apt-get install -y libvulkan1
  micromamba create -y -p ~/.cache/backlot/lavapipe -c conda-forge mesa-lavapipe

Chromium's own driver is found too, and is slower. To use another, name its manifest in VK_DRIVER_FILES.`
