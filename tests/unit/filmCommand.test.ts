import { execFileSync, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Destination } from '../../src/pipeline/film/destination.js'
import { encode } from '../../src/pipeline/film/ffmpeg.js'
import { frameName, takeOf, writeFrame } from '../../src/pipeline/film/pictures.js'
import { readPlan } from '../../src/pipeline/film/plan.js'
import { Progress } from '../../src/pipeline/film/progress.js'
import { loadBundler } from '../../src/pipeline/film/tools.js'
import { Terminal } from '../../src/pipeline/terminal.js'
import { backlot, folderOf } from '../support/folders.js'

const [TAKE, OTHER_TAKE] = ['a', 'b'].map((digit) => digit.repeat(16))
const ORANGE = [230, 120, 30, 255]

const planOf = (line, ...more) => readPlan(['scene.tsx', ...line.split(' '), ...more])

/** All that the command does with a film, but for drawing it. */
async function deliver(output, line, take = TAKE) {
  const plan = planOf(`--fps 1 --size 5x3 ${line}`, '-o', output)
  const destination = new Destination(plan)
  try {
    destination.check(take)
    const pixels = Uint8Array.from({ length: 5 * 3 * 4 }, (_, i) => ORANGE[i % 4])
    for (const frame of plan.frames) await writeFrame(join(destination.draft, frameName(frame)), pixels, plan, take)
    const { signal } = new AbortController()
    return destination.commit(
      take,
      plan.medium === 'frames' ? null : await encode(destination.draft, plan, take, signal),
    )
  } finally {
    destination.close()
  }
}

describe('the command line', () => {
  test('gives frames their numbers in the whole film', () => {
    expect(planOf('--seconds 20 --fps 30').frames).toHaveLength(600)
    expect(planOf('--from 10 --seconds 0.1 --fps 30').frames).toEqual([300, 301, 302])
    expect(planOf('--from 1 --seconds 8 --fps 10 --sheet 4').frames).toEqual([10, 30, 50, 70])
  })

  test('takes values that start with a dash', () => {
    const { output, medium, shoot } = planOf('-o -a.MP4 --camera -3,2,-1 --seed -7 --size 10x6 --scale 2')
    expect({ output, medium }).toEqual({ output: '-a.MP4', medium: 'mp4' })
    expect(shoot).toMatchObject({ seed: '-7', width: 20, height: 12, camera: { position: [-3, 2, -1] } })
  })

  test.each([
    ['--size 1280', '--size is "1280"'],
    ['--size 5000x10 --scale 2', '8192'],
    ['--seconds 0', '--seconds is 0'],
    ['--from -1', '--from is -1'],
    ['--fps fast', '--fps is "fast"'],
    ['--fps 60 -o a.gif', 'A GIF shows 50'],
    ['--antialias traa', '"fxaa"'],
    ['--camera 1,2', 'x,y,z'],
    ['-o a.webm', 'an .mp4 or a .gif'],
    ['--sheet 4 -o out', '.png'],
    ['--sheet 40 --seconds 1', 'from 1 to 30'],
  ])('refuses %s', async (line, reason) => {
    const { status, err } = await backlot('film', 'scene.tsx', ...line.split(' '))
    expect([status, err]).toEqual([2, expect.stringContaining(reason)])
  })
})

describe('before anything is drawn', () => {
  test('names every package that is lacking', async () => {
    const find = (name) => (/rolldown|webgpu/.test(name) ? null : name)
    await expect(loadBundler(find)).rejects.toThrow('npm install --save-dev rolldown webgpu')
  })

  test.each([
    [{}, /scene\.tsx" was not found/],
    [{ 'scene.tsx': "import './Part.js'", 'Part.tsx': '\nconst a = <' }, /Part\.tsx:2:\d+: /],
    [{ 'scene.tsx': "\n\nimport url from './gone.glb'\nexport default url" }, /scene\.tsx:3:\d+: .*gone\.glb/],
    [{ 'scene.tsx': "import 'no-such-package'" }, /scene\.tsx:1:\d+: .*no-such-package/],
  ])('says where a scene is wrong, and leaves nothing: %#', async (files, reason) => {
    const { at } = await folderOf(files)
    const { status, err } = await backlot('film', at('scene.tsx'), '-o', at('a/b'))
    expect([status, err]).toEqual([1, expect.stringMatching(reason)])
    expect(readdirSync(at()).toSorted()).toEqual(Object.keys(files).toSorted())
  })

  test('finds that ffmpeg is missing', async () => {
    const { at } = await folderOf({ 'scene.tsx': "throw new Error('it was run')" })
    vi.stubEnv('PATH', at())
    onTestFinished(vi.unstubAllEnvs)
    const { status, err } = await backlot('film', at('scene.tsx'), '--size', '8x8', '-o', at('a.mp4'))
    expect([status, err]).toEqual([1, expect.stringContaining('ffmpeg, which is not on PATH')])
    expect(readdirSync(at())).toEqual(['scene.tsx'])
  })
})

describe('the output', () => {
  test('a whole film replaces an earlier one, and nothing else', async () => {
    const { at } = await folderOf({ 'out/notes.txt': 'mine', 'out/.backlot-film-4194305-x/film.mjs': '' })
    await deliver(at('out'), '--seconds 3')
    expect(await deliver(at('out'), '--seconds 1', OTHER_TAKE)).toBe(2)
    expect(readdirSync(at('out'))).toEqual([frameName(0), 'notes.txt'])
    expect(takeOf(at(`out/${frameName(0)}`))).toBe(OTHER_TAKE)
  })

  test('--from adds to its own film, and refuses to join another', async () => {
    const { at, contents } = await folderOf()
    await deliver(at('out'), '--seconds 1')
    await deliver(at('out'), '--from 1 --seconds 1')
    const before = contents('out')
    expect(Object.keys(before)).toEqual([frameName(0), frameName(1)])
    await expect(deliver(at('out'), '--from 1 --seconds 1', OTHER_TAKE)).rejects.toThrow('would mix')
    expect(contents('out')).toEqual(before)
  })

  test.each([
    ['out', `out/${frameName(7)}`],
    ['holiday.mp4', 'holiday.mp4'],
    ['out', 'out'],
  ])('-o %s spares a file %s of the user’s', async (output, file) => {
    const { at, contents } = await folderOf({ [file]: 'mine' })
    await expect(deliver(at(output), '--seconds 1')).rejects.toThrow('Name another')
    expect(contents()).toEqual({ [file]: 'mine' })
  })

  test.skipIf(spawnSync('ffmpeg', ['-version']).error).each([
    ['mp4', 6 * 4],
    ['gif', 5 * 3],
  ])('an odd-sized %s with an awkward name has every frame, in its colour', async (medium, pixels) => {
    const { at } = await folderOf()
    const output = at(`-my film: 100%d.${medium}`)
    await deliver(output, '--from 4 --seconds 3')
    const shown =
      medium === 'gif'
        ? await sharp(readFileSync(output), { animated: true }).removeAlpha().raw().toBuffer()
        : execFileSync('ffmpeg', ['-v', 'error', '-i', `file:${output}`, '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-'])
    expect(shown).toHaveLength(3 * pixels * 3)
    expect(Math.max(...shown.map((value, i) => Math.abs(value - ORANGE[i % 3])))).toBeLessThan(6)
    expect(takeOf(output)).toBe(TAKE)
  })
})

test.each([
  [0, /^(Frame \d+\/200 [^\r]*?\n){10}$/],
  [80, /\r.{3}Frame █{24} 200\/200 100%$/],
])('progress with %i columns', (columns, look) => {
  let heard = ''
  const progress = new Progress(new Terminal({ err: (text) => (heard += text), columns: () => columns }), 'Frame', 200)
  for (let done = 1; done <= 200; done++) progress.show(done)
  expect(heard).toMatch(look)
})
