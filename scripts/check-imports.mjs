// Checks that imports in src run only in the directions that layers.mjs allows.
import { readdirSync, readFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { checkLayers } from './layers.mjs'

const src = join(import.meta.dirname, '../src')
const files = readdirSync(src, { recursive: true }).filter((file) => /\.tsx?$/.test(file))
const faults = files.flatMap((file) =>
  checkLayers(file.replaceAll(sep, '/'), readFileSync(join(src, file), 'utf8')).map((fault) => `src/${file}: ${fault}`),
)
console.log(faults.length > 0 ? faults.join('\n') : `Imports run the right way in ${files.length} files.`)
process.exitCode = faults.length > 0 ? 1 : 0
