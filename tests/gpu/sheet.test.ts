import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buildActors } from 'backlot/pipeline'
import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { runCli } from '../../src/pipeline/cli.js'
import { CELL, FRAMES, LABEL, MARGIN, TITLE } from '../../src/pipeline/sheet/layout.js'
import { figureGlb } from '../support/modelFiles.js'

/** For each frame of a sheet's first strip, which of its pixels are red, as the figure's upper half is. */
async function framesOf(path) {
  const { data, info } = await sharp(path).removeAlpha().raw().toBuffer({ resolveWithObject: true })
  return Array.from({ length: FRAMES }, (_, frame) =>
    Array.from({ length: CELL.width * CELL.height }, (_, i) => {
      const at =
        3 * ((TITLE + LABEL + Math.floor(i / CELL.width)) * info.width + MARGIN + frame * CELL.width + (i % CELL.width))
      return data[at] > 100 && data[at + 1] < 70
    }),
  )
}

const area = (mask) => mask.filter(Boolean).length
const change = (a, b) => area(a.map((red, i) => red !== b[i]))

test('draws each family of a build with its WebP texture, and goes on past an actor that failed', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'backlot-sheet-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const actors = [
    { id: 'gone', model: 'gone.glb' },
    { id: 'a & b', model: 'man.glb' },
  ]
  writeFileSync(join(folder, 'man.glb'), await figureGlb())
  writeFileSync(
    join(folder, 'recipe.json'),
    JSON.stringify({ version: 1, options: { textureFormat: 'webp' }, groups: [{ id: 'town', actors }] }),
  )
  await buildActors(join(folder, 'recipe.json'), join(folder, 'out'), { jobs: 1 })

  let err = ''
  expect(await runCli(['sheet', join(folder, 'out')], { out() {}, err: (text) => (err += text) })).toBe(1)
  expect(err).toMatch(/^\[1\/2\] town\/gone cannot be drawn\. It did not build[^\n]*\n$/)
  const sheets = join(folder, 'out/sheets')
  const page = readFileSync(join(sheets, 'index.html'), 'utf8')
  const files = [...page.matchAll(/<img src="([^"]+)"/g)].map(([, url]) => decodeURIComponent(url))
  expect(files.map((file) => file.split('.').at(-2))).toEqual(['rest', 'stand', 'walk'])
  expect(readdirSync(join(sheets, 'town'))).toHaveLength(3)

  const [rest, stand, walk] = await Promise.all(files.map((file) => framesOf(join(sheets, file))))
  for (const mask of [...rest, ...stand, ...walk]) expect(area(mask)).toBeGreaterThan(200)
  // The turntable turns, a clip lowers an arm, and a walk's travel is taken out.
  expect(change(rest[0], rest[2])).toBeGreaterThan(200)
  expect(change(rest[0], stand[0])).toBeGreaterThan(100)
  expect(change(walk[0], walk[FRAMES - 1])).toBeLessThan(30)

  // Its own first sheet is drawn again, and a picture in the place of the second is kept.
  writeFileSync(join(sheets, files[1]), 'mine')
  err = ''
  await runCli(['sheet', join(folder, 'out'), '--only', 'town/a & b'], { out() {}, err: (text) => (err += text) })
  expect(err).toContain('is a picture of your own')
  expect(err).toContain('stand.png')
  expect(readFileSync(join(sheets, files[1]), 'utf8')).toBe('mine')
})
