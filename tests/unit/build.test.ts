import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { buildActors, readManifest } from 'backlot/pipeline'
import { loadModel } from 'backlot/systems'
import { transformWithOxc } from 'vite'
import { expect, test } from 'vitest'
import { figureBvh } from '../support/bvhFile.js'
import { backlot, folderOf } from '../support/folders.js'
import { figureGlb } from '../support/modelFiles.js'

const recipeOf = (actors, more = {}) => ({
  version: 1,
  groups: [{ id: 'town', actors, templates: actors.map(({ id }) => ({ id, actor: id })) }, { id: 'empty' }],
  ...more,
})
const TWO = [
  { id: 'a', model: 'Modèles\\a 一.glb', clips: ['clips'] },
  { id: 'b', model: 'b.glb' },
]

async function project(actors = TWO) {
  const folder = await folderOf({
    'recipe.json': recipeOf(actors),
    'Modèles/a 一.glb': figureGlb(),
    'b.glb': figureGlb({ size: 0.9 }),
    'clips/stroll.bvh': figureBvh(),
  })
  return { ...folder, build: (options, out = 'out') => buildActors(folder.at('recipe.json'), folder.at(out), options) }
}

test('equal inputs give equal bytes wherever they lie, with no path of theirs', async () => {
  const [one, other] = [await project(), await project()]
  expect(await one.build()).toMatchObject({ built: ['town/a', 'town/b'], failed: [] })
  await other.build()
  expect(Object.keys(one.contents('out'))).toEqual(['actors.ts', 'manifest.json', 'town/a.glb', 'town/b.glb'])
  expect(other.contents('out')).toEqual(one.contents('out'))
  const manifest = await readManifest(one.at('out'))
  expect(manifest).toMatchObject({ recipe: '../recipe.json', groups: [{ id: 'town' }, { id: 'empty' }] })
  expect(manifest.actors[0].sources.map(({ path }) => path)).toEqual(['Modèles/a 一.glb', 'clips/', 'clips/stroll.bvh'])
})

test('it builds again just what has changed: a source, a folder, an option, or the output', async () => {
  const { at, put, build, contents } = await project()
  await build()
  const [first, written] = [contents('out'), statSync(at('out/manifest.json')).mtimeMs]
  expect(await build()).toMatchObject({ built: [], unchanged: ['town/a', 'town/b'] })
  expect([contents('out'), statSync(at('out/manifest.json')).mtimeMs]).toEqual([first, written])
  const after = async (change) => (await change, (await build()).built)
  expect(await after(put('b.glb', figureGlb({ size: 1.1 })))).toEqual(['town/b'])
  for (const stray of ['.DS_Store', '._stroll.bvh', 'notes.txt']) await put(`clips/${stray}`, 'x')
  expect((await build()).built).toEqual([])
  expect(await after(put('clips/amble.bvh', figureBvh({ frames: 7 })))).toEqual(['town/a'])
  expect(await after(put('out/town/b.glb', 'spoilt'))).toEqual(['town/b'])
  expect(await after(put('recipe.json', recipeOf([TWO[0], { ...TWO[1], height: 2 }])))).toEqual(['town/b'])
  expect(await after(put('recipe.json', recipeOf([TWO[0]], { options: { meshopt: false } })))).toEqual(['town/a'])
  expect(existsSync(at('out/town/b.glb'))).toBe(false)
  expect((await build({ keepRaw: true })).manifest.actors[0].raw).toBe('town/a~raw.glb')
})

test('a bad actor keeps its last good GLB, stops no other, and fails the command', async () => {
  const { at, put, build, contents } = await project()
  await build()
  const before = contents('out')
  await put('Modèles/a 一.glb', (await figureGlb()).subarray(0, 900))
  await put('b.glb', figureGlb({ size: 1.1 }))
  const { status, out, err } = await backlot('build', at('recipe.json'), '-o', at('out'))
  expect([status, err]).toEqual([1, expect.stringMatching(/"town\/a" failed: .*a 一\.glb.*cut short/)])
  expect(out).toContain('1 built, 0 unchanged, 1 failed')
  expect(contents('out')['town/a.glb']).toBe(before['town/a.glb'])
  expect(contents('out')['town/b.glb']).not.toBe(before['town/b.glb'])
  expect(await readManifest(at('out'))).toMatchObject({ actors: [{}, {}], failures: [{ id: 'town/a' }] })
})

test('nothing changes until all is built, and a build that was killed while it moved in is finished', async () => {
  const { at, put, build, contents } = await project()
  await build()
  const before = contents('out')
  await put('Modèles/a 一.glb', figureGlb({ size: 1.2 }))
  await put('b.glb', figureGlb({ size: 1.1 }))
  const onProgress = ({ done }) => {
    expect(contents('out')).toMatchObject(before)
    if (done === 2) throw new Error('stop')
  }
  await expect(build({ onProgress })).rejects.toThrow('stop')
  expect(contents('out')).toEqual(before)

  await build({}, 'whole')
  const dead = 'out/.backlot-build-99999999-x'
  cpSync(at('whole'), at(dead), { recursive: true })
  renameSync(at(`${dead}/town/a.glb`), at('out/town/a.glb'))
  expect((await build()).built).toEqual([])
  expect(contents('out')).toEqual(contents('whole'))
})

test('lone models add up in a folder, and nothing of the user is written over', async () => {
  const { at, put, contents } = await project()
  const build = (file, out) => backlot('build', at(file), '-o', at(out))
  await build('b.glb', 'out')
  await build('Modèles/a 一.glb', 'out')
  expect((await readManifest(at('out'))).actors.map(({ file }) => file)).toEqual(['a 一.glb', 'b.glb'])

  await put('site/manifest.json', { name: 'A web app' })
  await put('other/B.glb', figureGlb())
  await put('code/actors.ts', 'export const mine = 1')
  const before = contents('')
  for (const [file, out, message] of [
    ['b.glb', '', 'is its own source'],
    ['b.glb', 'site', "has a manifest that is not a build's"],
    ['b.glb', 'code', 'has an actors.ts of your own'],
    ['recipe.json', 'out', 'holds the build of lone models'],
    ['out/b.glb', 'out', 'is its own source'],
    ['other/B.glb', 'out', 'which some disks take for "B.glb"'],
    ['b.glb', 'recipe.json', 'is a file. Name a folder'],
    ['clips', 'out', 'is a folder. Give a recipe or a model'],
    ['missing.glb', 'out', '"missing.glb" is missing'],
  ])
    expect(await build(file, out)).toMatchObject({ status: 1, err: expect.stringContaining(message) })
  expect(contents('')).toEqual(before)
})

test('a manifest cannot lead a build to delete outside its folder', async () => {
  const { at, put, build, json } = await project()
  await build()
  const manifest = json('out/manifest.json')
  manifest.actors[0].file = '../b.glb'
  await put('out/manifest.json', manifest)
  await expect(build()).rejects.toThrow('actors[0].file is "../b.glb"')
  expect(existsSync(at('b.glb'))).toBe(true)
})

test('names stay text in the module, whose entries load', async () => {
  const id = '"`${x}*<!--#?\u2028\u202e'
  const { at, put, build } = await project([
    { id, model: 'b.glb', clips: [{ file: 'clips/stroll.bvh', name: "'); throw 1 //" }] },
  ])
  await build()
  const source = readFileSync(at('out/actors.ts'), 'utf8')
  expect(source).not.toMatch(/<!--|\u2028|\u202e/)
  await put('out/actors.mjs', (await transformWithOxc(source, 'actors.ts')).code)
  const { actors, templates } = await import(/* @vite-ignore */ pathToFileURL(at('out/actors.mjs')).href)
  expect(templates[`town/${id}`]).toBe(actors[`town/${id}`])
  const { clips } = await loadModel(actors[`town/${id}`])
  expect(clips.map(({ name }) => name)).toEqual(actors[`town/${id}`].clips.map(({ name }) => name))
  expect(clips.at(-1).name).toBe("'); throw 1 //")
})

test('names match in either Unicode form, part by part, and a group may be named as an output is', async () => {
  const [nfc, nfd] = ['NFC', 'NFD'].map((form) => (text) => text.normalize(form))
  const clips = [{ file: 'Modèles/gestes à', only: [nfd('été')] }]
  const actors = [{ id: 'a', model: 'Modèles/é.glb', clips, motionIds: { [nfd('été')]: 7 } }]
  const { at } = await folderOf({
    'recipe.json': { version: 1, groups: [{ id: 'manifest.json', actors }] },
    [`${nfd('Modèles')}/${nfc('é.glb')}`]: figureGlb(),
    [nfd('Modèles/gestes à/été.bvh')]: figureBvh(),
  })
  const { manifest } = await buildActors(at('recipe.json'), at('out'))
  expect(manifest.failures).toEqual([])
  expect(manifest.actors[0].clips.at(-1)).toMatchObject({ name: nfc('été'), motionId: 7 })
  expect((await buildActors(at('recipe.json'), at('out'))).built).toEqual([])
})

test('version 1 of a manifest opens whole', async () => {
  const { at } = await folderOf()
  const fixture = new URL('../fixtures/manifest-v1.json', import.meta.url)
  mkdirSync(at('out'))
  cpSync(fixture, at('out/manifest.json'))
  expect(await readManifest(at('out'))).toEqual(JSON.parse(readFileSync(fixture, 'utf8')))
  rmSync(at('out/manifest.json'))
  await expect(readManifest(at('out'))).rejects.toThrow('has no manifest.json')
})
