// Writes a story's picture: npm run shot -- <story> [options].
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { parseArgs } from 'node:util'
import type { Antialias, Quality } from 'backlot'
import { renderScene } from 'backlot/headless'
import { encode } from 'fast-png'
import type { ComponentType } from 'react'
import { STORY_SEED, viewOf, type StoryParameters } from '../stories/support/view.js'

const USAGE = `Usage: npm run shot -- <story> [options]

  --out FILE        Default shots/<story>.png
  --size WxH        Default 960x540
  --scale N         Draws N times as large and scales down, for smooth edges. Default 2
  --quality NAME    Default high
  --antialias NAME  Default none
  --seed SEED       Default ${STORY_SEED}
  --time SECONDS    Lets the world run first
  --strip N         N frames, one under the other, --interval seconds apart (default 0.25)
  --args JSON       Overrides the story's args, as in '{"hour":12}'
  --camera JSON     Overrides its view, as in '{"position":[0,9,9],"target":[0,0,0]}'`

/** TRAA needs this many frames drawn to gather its samples. */
const TRAA_FRAMES = 24

interface Story {
  render: ComponentType<object>
  args?: object
  parameters?: StoryParameters
}

function findStories(): Map<string, Story> {
  const modules = import.meta.glob<Record<string, Story & { title: string }>>('../stories/*.stories.tsx', {
    eager: true,
  })
  const kebab = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase()
  return new Map(
    Object.values(modules).flatMap(({ default: meta, ...stories }) =>
      Object.entries(stories).map(([name, story]) => [`${meta.title.toLowerCase()}--${kebab(name)}`, story] as const),
    ),
  )
}

function scaleDown(pixels: Uint8Array, width: number, height: number, scale: number): Uint8Array {
  return Uint8Array.from({ length: width * height * 4 }, (_, i) => {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)]
    let sum = 0
    for (let k = 0; k < scale * scale; k++)
      sum += pixels[((y * scale + Math.floor(k / scale)) * width * scale + x * scale + (k % scale)) * 4 + (i & 3)] ** 2
    return Math.round(Math.sqrt(sum) / scale)
  })
}

function wholeNumber(name: string, text: string | undefined): number {
  if (!/^[1-9]\d*$/.test(text ?? '')) throw new Error(`${name} needs a whole number above 0, not "${text ?? ''}".`)
  return Number(text)
}

async function main(): Promise<void> {
  const text = { type: 'string' } as const
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      out: text,
      size: text,
      scale: text,
      quality: text,
      antialias: text,
      seed: text,
      time: text,
      strip: text,
      interval: text,
      args: text,
      camera: text,
    },
  })
  const stories = findStories()
  const wanted = positionals[0]?.toLowerCase()
  const matches = [...stories.keys()].filter((id) => id === wanted || id.endsWith(`--${wanted}`))
  if (matches.length !== 1) {
    const problem = wanted ? `"${wanted}" names ${matches.length} stories.\n\n` : ''
    throw new Error(`${problem}${USAGE}\n\nStories:\n  ${[...stories.keys()].join('\n  ')}`)
  }

  const { render: Scene, args, parameters = {} } = stories.get(matches[0])!
  const size = (values.size ?? '960x540').split('x')
  const [width, height] = [wholeNumber('--size', size[0]), wholeNumber('--size', size[1])]
  const [scale, frames] = [wholeNumber('--scale', values.scale ?? '2'), wholeNumber('--strip', values.strip ?? '1')]
  const scene = await renderScene(<Scene {...args} {...JSON.parse(values.args ?? '{}')} />, {
    width: width * scale,
    height: height * scale,
    seed: values.seed ?? STORY_SEED,
    quality: (values.quality ?? 'high') as Quality,
    antialias: (values.antialias ?? 'none') as Antialias,
    camera: { ...viewOf(parameters), ...JSON.parse(values.camera ?? '{}') },
  })

  const data = new Uint8Array(width * height * 4 * frames)
  for (let frame = 0; frame < frames; frame++) {
    const seconds = Number(frame === 0 ? (values.time ?? parameters.shotTime ?? 0) : (values.interval ?? 0.25))
    const steps = Math.round(seconds * 60)
    const gathered = values.antialias === 'traa' ? Math.min(steps, TRAA_FRAMES) : 0
    await scene.step(steps - gathered)
    await scene.step(gathered, { draw: 'all' })
    data.set(scaleDown(await scene.pixels(), width, height, scale), width * height * 4 * frame)
  }
  const { adapter, draws, triangles } = await scene.stats()
  await scene.unmount()

  const out = values.out ?? `shots/${matches[0]}.png`
  mkdirSync(dirname(out), { recursive: true })
  writeFileSync(out, encode({ width, height: height * frames, data }))
  console.log(`${out}: ${draws} draws, ${triangles} triangles, on ${adapter}`)
}

try {
  await main()
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}
// Dawn keeps the event loop alive.
process.exit()
