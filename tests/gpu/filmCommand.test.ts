import { readdirSync, readFileSync } from 'node:fs'
import { PNG } from 'pngjs'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { runCli } from '../../src/pipeline/cli.js'
import { frameName } from '../../src/pipeline/film/pictures.js'
import { backlot, folderOf } from '../support/folders.js'
import { BLUE, IMAGES, RED } from '../support/images.js'
import { figureGlb } from '../support/modelFiles.js'
import { SOAK } from '../support/soak.js'

const BUSY = 'tests/fixtures/scenes/busy.tsx'
const TINY = ['--size', '32x32', '--quality', 'minimal', '--antialias', 'none']

async function film(...args) {
  const result = await backlot('film', ...args)
  expect(result.status, result.err).toBe(0)
  return result
}

test('--from gives the files of a full run, byte for byte', async () => {
  const { at, contents } = await folderOf()
  const run = (...args) => film(BUSY, ...'--size 160x90 --quality minimal --antialias none --fps 8'.split(' '), ...args)
  await Promise.all([
    run('--seconds', '1.25', '-o', at('whole')),
    run('--from', '0.75', '--seconds', '0.5', '-o', at('part')),
  ])
  const [whole, part] = [contents('whole'), contents('part')]
  const names = Object.keys(part)
  expect(names).toEqual(Object.keys(whole).slice(6))
  expect(new Set(Object.values(part)).size).toBe(4)
  expect(names.filter((name) => part[name] !== whole[name])).toEqual([])
})

test.runIf(SOAK)('a sheet of the showcase has the pixels of a full run', async () => {
  const { at } = await folderOf()
  const [width, height, columns, every] = [160, 90, 6, 3]
  const run = (...args) => film('demo/Showcase.tsx', ...'--size 160x90 --fps 1 --seconds 108'.split(' '), ...args)
  await Promise.all([run('-o', at('whole')), run('--sheet', '36', '-o', at('sheet.png'))])
  const rgb = (image) => image.removeAlpha().raw().toBuffer()
  for (let cell = 0; cell < 36; cell++) {
    const [left, top] = [6 + (cell % columns) * (width + 6), 6 + Math.floor(cell / columns) * (height + 24)]
    const shown = await rgb(sharp(at('sheet.png')).extract({ left, top, width, height }))
    const whole = await rgb(sharp(at(`whole/${frameName(cell * every)}`)))
    expect(shown.equals(whole), `at ${cell * every} s`).toBe(true)
  }
})

test('a project’s scene finds its modules, data, textures and models, and goes on a sheet', async () => {
  const { at } = await folderOf({
    'package.json': {},
    'tsconfig.json': { compilerOptions: { jsx: 'preserve', paths: { '@/*': ['./src/*'] } } },
    'node_modules/react/index.js': "throw new Error('a second React')",
    'public/models/a b.glb': figureGlb(),
    'src/own.glb': figureGlb(),
    'src/flag.png': IMAGES.png(),
    'src/size.json': { side: 2 },
    'src/style.css': 'body { margin: 0 }',
    'src/Flag.tsx': `
      import { useLoader } from '@react-three/fiber'
      import { TextureLoader } from 'three'
      import flag from './flag.png'
      import size from '@/size.json'
      export const Flag = () => (
        <mesh>
          <planeGeometry args={[size.side, size.side]} />
          <meshBasicMaterial map={useLoader(TextureLoader, flag)} />
        </mesh>
      )`,
    'src/scene.tsx': `
      import { loadModel } from 'backlot/systems'
      import { Suspense } from 'react'
      import { Flag } from './Flag.js'
      import own from './own.glb?url'
      import './style.css'
      for (const source of ['/models/a b.glb', 'own.glb', own, new URL('./own.glb', import.meta.url)])
        console.log('loaded', (await loadModel(source)).name)
      export const camera = { position: [0, 0, 50], target: [0, 0, 0] }
      export default () => <Suspense><Flag /></Suspense>`,
  })
  const { err } = await film(
    at('src/scene.tsx'),
    ...TINY,
    '--scale',
    '2',
    '--camera',
    '0,0,2',
    '--sheet',
    '2',
    '-o',
    at('s.png'),
  )
  expect(err.match(/^loaded/gm)).toHaveLength(4)
  const { data, width } = PNG.sync.read(readFileSync(at('s.png')))
  const strongest = (x, y) => [0, 1, 2].map((channel) => (data[(y * width + x) * 4 + channel] > 150 ? 255 : 0))
  for (const x of [20, 60]) expect([strongest(x, 12), strongest(x, 32)]).toEqual([RED.slice(0, 3), BLUE.slice(0, 3)])
})

const failing = (body) => `import { Actor, useTick, useWorld, WorldCanvas } from 'backlot'
export default function Scene() {
  const { clock } = useWorld()
  ${body}
}`

test.each(
  [
    ["useTick('update', () => { if (clock.time > 0.1) throw new Error('too late') })", /scene\.tsx:4:\d+: too late\n$/],
    ['return <Actor model="/gone.glb" />', /scene\.tsx: <Actor>.*gone\.glb.* was not found/],
    ['return <WorldCanvas />', /scene\.tsx: .*only what goes inside/],
    ['process.exit(3)', /scene\.tsx: .*ended early \(status 3\)/],
  ].slice(0, SOAK ? undefined : 1),
)('a scene that fails is named, and nothing is written: %s', async (body, reason) => {
  const { at } = await folderOf({ 'scene.tsx': failing(body) })
  const { status, err } = await backlot('film', at('scene.tsx'), ...TINY, '-o', at('out'))
  expect([status, err]).toEqual([1, expect.stringMatching(reason)])
  expect(readdirSync(at())).toEqual(['scene.tsx'])
})

test('Ctrl-C ends the drawing process and leaves nothing', async () => {
  const { at } = await folderOf({
    'scene.tsx': "console.log('pid', process.pid)\nfor (;;) await new Promise(setImmediate)",
  })
  let pid
  const err = (text) => (pid ??= /^pid (\d+)/.exec(text)?.[1]) && process.emit('SIGINT', 'SIGINT')
  expect(await runCli(['film', at('scene.tsx'), '-o', at('out')], { out() {}, err })).toBe(130)
  expect(readdirSync(at())).toEqual(['scene.tsx'])
  expect(() => process.kill(+pid, 0)).toThrow('ESRCH')
})
