import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ownPackage } from '../ownPackage.js'

/** The optional peers that a film needs, and the usual ones that a package manager may have left out. */
const NEEDED = ['rolldown', 'webgpu', 'react', 'three', '@react-three/fiber']

/** The file that a package gives when it is asked for from Backlot's own folder, or `null`. */
export function findPackage(name: string, folder = ownPackage().folder): string | null {
  try {
    return createRequire(join(folder, 'package.json')).resolve(name)
  } catch {
    return null
  }
}

/** Loads the bundler, or says in one line all that is to be installed. */
export async function loadBundler(find: typeof findPackage = findPackage): Promise<typeof import('rolldown')> {
  const lacked = NEEDED.filter((name) => !find(name))
  if (lacked.length > 0)
    throw new Error(`film needs ${lacked.join(' and ')}. Run: npm install --save-dev ${lacked.join(' ')}`)
  return import(/* @vite-ignore */ pathToFileURL(find('rolldown')!).href)
}
