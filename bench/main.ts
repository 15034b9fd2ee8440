// Runs a benchmark beside its peer: npm run bench -- <name> [--json] [--quick] [--quality <quality>].
import { parseArgs } from 'node:util'
import { QUALITIES } from '../src/stores/status.js'
import { benchCrowd } from './crowd/index.js'
import { benchCrowdSim } from './crowd-sim/index.js'
import { benchGig } from './gig/index.js'
import { benchGrass } from './grass/index.js'
import { benchPipeline } from './pipeline/index.js'
import { benchRetarget } from './retarget/index.js'
import { formatTable, type BenchOptions, type Report } from './report.js'
import { benchWorld } from './world/index.js'

const BENCHMARKS = new Map<string, (options: BenchOptions) => Promise<Report>>([
  ['crowd', benchCrowd],
  ['crowd-sim', benchCrowdSim],
  ['gig', benchGig],
  ['grass', benchGrass],
  ['pipeline', benchPipeline],
  ['retarget', benchRetarget],
  ['world', benchWorld],
])

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: 'boolean' }, quick: { type: 'boolean' }, quality: { type: 'string' } },
})
const [name] = positionals
const benchmark = BENCHMARKS.get(name)
const quality = QUALITIES.find((known) => known === values.quality)
if (!benchmark || (values.quality !== undefined && (!quality || name !== 'world'))) {
  console.error(`Usage: npm run bench -- <name> [--json] [--quick]\nNames: ${[...BENCHMARKS.keys()].join(', ')}`)
  console.error(`world also takes --quality, with one of: ${QUALITIES.join(', ')}`)
  process.exit(1)
}

const { speedup, adapter, tables, figures } = await benchmark({ quick: values.quick ?? false, quality })
console.log(`\n${name}, on ${adapter}\n\n${tables.map(formatTable).join('\n\n')}\n`)
if (values.json) console.log(JSON.stringify({ name, speedup, adapter, ...figures }))
// Dawn keeps the event loop alive.
process.stdout.write('', () => process.exit(0))
