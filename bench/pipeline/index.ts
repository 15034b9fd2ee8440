import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { castGlb } from '../../src/pipeline/recipe/example.js'
import { castClip } from '../../src/systems/cast/castRig.js'
import { CAST_CLIP_NAMES } from '../../src/systems/cast/clips.js'
import { median, type BenchOptions, type Report } from '../report.js'
import { compareSkinning } from './skinning.js'

const VARIANTS = { full: [80, 322], quick: [4, 16] } as const
/** With three poses for each and the bind pose, 322 variants have 44,758. */
const CLIPS = 46
/** Seconds of each clip. */
const LENGTH = 1
const GROUP = 46
const BIN = resolve('dist/pipeline/bin.js')
/** Has the command say how much memory it took, as it exits. */
const PROBE =
  'data:text/javascript,import t from"node:worker_threads";t.isMainThread&&process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'

interface Run {
  seconds: number
  megabytes: number
  out: string
}

function backlot(...args: string[]): Run {
  const start = performance.now()
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', PROBE, BIN, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  if (status !== 0) throw new Error(`backlot ${args[0]} failed:\n${stderr}${stdout.slice(0, 2000)}`)
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024,
    out: stdout,
  }
}

/** A different person for each variant, each with the clips in their own file. */
async function writeSources(folder: string, count: number): Promise<void> {
  const clips = Array.from({ length: CLIPS }, (_, i) => {
    const name = CAST_CLIP_NAMES[i % CAST_CLIP_NAMES.length]
    const round = Math.floor(i / CAST_CLIP_NAMES.length)
    const clip = Object.assign(castClip(name).clone(), { name: `${name}_${round}`, duration: LENGTH }).trim()
    for (const track of clip.tracks) track.scale(1 + round / 10)
    return clip
  })
  mkdirSync(folder, { recursive: true })
  for (let seed = 0; seed < count; seed++) writeFileSync(join(folder, `${seed}.glb`), await castGlb(seed, clips))
}

function recipeOf(count: number): object {
  const groups = Array.from({ length: Math.ceil(count / GROUP) }, (_, g) => {
    const ids = Array.from({ length: Math.min(GROUP, count - g * GROUP) }, (_, i) => String(g * GROUP + i))
    return {
      id: `zone${g}`,
      templates: ids.map((id) => ({ id, actor: id })),
      actors: ids.map((id) => ({ id, model: `${id}.glb` })),
    }
  })
  return { version: 1, groups }
}

export async function benchPipeline({ quick }: BenchOptions): Promise<Report> {
  const counts = VARIANTS[quick ? 'quick' : 'full']
  const folder = mkdtempSync(join(tmpdir(), 'backlot-bench-'))
  try {
    // The command is timed as users run it, from the built package and with its start-up.
    execFileSync(process.execPath, [
      resolve('node_modules/vite/bin/vite.js'),
      'build',
      '--logLevel',
      'error',
      '--no-emptyOutDir',
    ])
    await writeSources(folder, counts[1])
    const [few, many] = counts.map((count) => {
      const [recipe, out] = [join(folder, `recipe-${count}.json`), join(folder, `out-${count}`)]
      writeFileSync(recipe, JSON.stringify(recipeOf(count)))
      const build = backlot('build', recipe, '-o', out)
      const rebuild = median([0, 1, 2].map(() => backlot('build', recipe, '-o', out).seconds))
      const audit = backlot('audit', out, '--json')
      return {
        'first build, s': build.seconds,
        'unchanged rebuild, s': rebuild,
        'first over unchanged': build.seconds / rebuild,
        'audit, s': audit.seconds,
        poses: JSON.parse(audit.out).poses as number,
        'peak memory of the build, MB': build.megabytes,
        'peak memory of the audit, MB': audit.megabytes,
      }
    })
    const skinning = await compareSkinning(readFileSync(join(folder, `out-${counts[1]}`, 'zone0/0.glb')))
    const names = Object.keys(few) as (keyof typeof few)[]
    return {
      adapter: `${availableParallelism()} cores of ${cpus()[0].model}`,
      speedup: skinning.peer / skinning.ours,
      figures: { few, many, skinning },
      tables: [
        [
          ['variants', ...counts, 'ratio'],
          ...names.map((name) => [name, few[name], many[name], many[name] / few[name]]),
        ],
        [
          [`${skinning.poses} poses of ${skinning.vertices} vertices`, 'getVertexPosition', 'Backlot', 'ratio'],
          ['time, ms', skinning.peer, skinning.ours, skinning.peer / skinning.ours],
        ],
      ],
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
