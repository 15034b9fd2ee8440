import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { takeApart } from 'backlot/pipeline'
import { expect, test } from 'vitest'
import published from '../../recipe.schema.json'
import { recipeJsonSchema } from '../../scripts/recipeJsonSchema.js'
import { fileNameOf } from '../../src/pipeline/recipe/names.js'
import { readRoster } from '../../src/pipeline/recipe/readRoster.js'
import { figureBvh } from '../support/bvhFile.js'
import { nodeOf, personDocument } from '../support/faults.js'
import { backlot, folderOf } from '../support/folders.js'
import { figureGlb, glbOf } from '../support/modelFiles.js'

const saved = readFileSync(new URL('../fixtures/recipe-v1.json', import.meta.url), 'utf8')
const read = async (text) => readRoster((await folderOf({ 'recipe.json': text })).at('recipe.json'))

test('the published schema is the one that is checked with', () => {
  expect(published).toEqual(recipeJsonSchema())
})

test('version 1 opens whole, with a BOM and CRLF too', async () => {
  const { groups, variants } = await read(`\uFEFF${saved.replaceAll('\n', '\r\n')}`)
  const maid = expect.stringMatching(/^people\/human@maid-\w{8}$/)
  expect(groups.map(({ id, actors }) => [id, actors.length])).toEqual([
    ['town', 2],
    ['people', 1],
    ['empty', 0],
  ])
  expect(groups[0].templates.map(({ variant }) => variant)).toEqual(['town/figure', 'town/figure', null, maid, maid])
  expect(new Set(variants.map(({ file }) => file)).size).toBe(4)
  expect(variants[0].spec).toEqual(JSON.parse(saved).groups[0].actors[0])
  expect(variants[0].options).toEqual({ textureSize: 512, textureFormat: 'keep', meshopt: true, triangles: 3000 })
  expect(variants[2].spec.appearance).toBe('looks/maid.json')
})

test.each([
  ['"version": 1', '"version": 2', 'version is 2, and this Backlot reads 1'],
  ['"version": 1,', '', 'version is missing'],
  ['"height": 1.8', '"height": "tall"', 'groups[0].actors[0].height is "tall". Give metres'],
  ['"height"', '"hieght"', 'groups[0].actors[0].hieght is not a field'],
  ['"remove"', '"strip"', 'groups[0].actors[0].clips[1].rootMotion is "strip"'],
  ['"id": "statue"', '"id": "../../up"', 'groups[0].actors[1].id is "../../up". An id is one name'],
  ['"id": "empty"', '"id": ".."', 'groups[2].id is ".."'],
  ['"id": "empty"', '"id": "C:\\\\x"', 'groups[2].id is'],
  ['"id": "statue"', '"id": "FIGURE"', 'groups[0].actors[1].id is "FIGURE". groups[0].actors[0] has it too'],
  ['"rig": "actor-rig.json", ', '', 'groups[0].actors[1].rig is missing'],
  ['"doll"', '"model": "a.glb", "doll"', 'groups[1].actors[0] has model and doll'],
  [', "appearance": "more looks/maid.json"', '', 'groups[0].templates[4].appearance is missing'],
  ['"groups": [', '"groups": ', 'it is not JSON'],
])('%s as %s is refused by its file and field', async (from, to, message) => {
  await expect(read(saved.replace(from, to))).rejects.toThrow(`"recipe.json": ${message}`)
})

test('any id gives a safe file name, and two ids never one', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary', minLength: 1, maxLength: 300 }),
      fc.constantFrom('?', '#', ':', '.', ' '),
      (id, more) => {
        expect(fileNameOf(id)).toMatch(/^[^./\\][^/\\:*?"<>|#%~@\p{Cc}]*$/u)
        expect(Buffer.byteLength(fileNameOf(id))).toBeLessThan(110)
        expect(fileNameOf(id + more)).not.toBe(fileNameOf(`${id}_`))
      },
    ),
    { numRuns: 300, seed: 1 },
  )
  expect(['Ritter Ä 騎士', 'nul'].map(fileNameOf)).toEqual(['Ritter Ä 騎士', expect.stringMatching(/^nul_-/)])
})

test('a mangled recipe is read, or refused by its file', async () => {
  const { at, put } = await folderOf()
  const cut = fc.tuple(
    fc.nat(saved.length),
    fc.nat(12),
    fc.constantFrom('', 'null', '[]', '{}', '"', '1e999', '"__proto__"', '\0'),
  )
  await fc.assert(
    fc.asyncProperty(cut, async ([from, length, filler]) => {
      await put('recipe.json', saved.slice(0, from) + filler + saved.slice(from + length))
      const outcome = await readRoster(at('recipe.json')).then(
        () => '"recipe.json": read',
        ({ message }) => message,
      )
      expect(outcome).toMatch(/^"recipe.json": /)
    }),
    { numRuns: 300, seed: 1 },
  )
})

test('init drafts groups, actors and their clips, tells of a bad file, and keeps a recipe that is there', async () => {
  const { at, json } = await folderOf({
    'heroes/knight.glb': figureGlb(),
    'heroes/old/knight.glb': figureGlb(),
    'heroes/old/limp.bvh': figureBvh(),
    'heroes/broken.glb': 'glTF',
    'shared/walk.bvh': figureBvh(),
    'ports/imp/imp.obj': 'v 0 0 0',
    'ports/imp/actor-rig.json': {},
  })
  expect(await backlot('init', at())).toMatchObject({ status: 0, err: expect.stringContaining('broken.glb') })
  expect(json('recipe.json').groups.map(({ id, actors }) => [id, actors])).toEqual([
    [
      'heroes',
      [
        { id: 'knight', model: 'heroes/knight.glb', clips: ['shared/walk.bvh'] },
        { id: 'knight-2', model: 'heroes/old/knight.glb', clips: ['heroes/old/limp.bvh', 'shared/walk.bvh'] },
      ],
    ],
    ['ports', [{ id: 'imp', mesh: 'ports/imp/imp.obj', rig: 'ports/imp/actor-rig.json', clips: ['shared/walk.bvh'] }]],
  ])
  expect((await readRoster(at('recipe.json'))).variants).toHaveLength(3)
  expect(await backlot('init', at())).toMatchObject({ status: 1, err: expect.stringContaining('is there already') })
})

test('init gives clips only to actors that can play them, and takes a puppet of rigid parts for an actor', async () => {
  const snake = () => {
    const document = personDocument({ Walk: 'walk' })
    const joints = document.getRoot().listSkins()[0].listJoints()
    joints.forEach((joint, i) => joints[i - 1]?.addChild(joint.setName(`Coil${i}`)))
    return document
  }
  const puppet = personDocument({ Walk: 'walk' })
  const [hips] = puppet.getRoot().listSkins()[0].listJoints()
  const primitive = nodeOf(puppet, 'Body').getMesh().listPrimitives()[0]
  primitive.setAttribute('JOINTS_0', null).setAttribute('WEIGHTS_0', null)
  hips.addChild(nodeOf(puppet, 'Body').setSkin(null))
  const { at, json } = await folderOf({
    'man.glb': figureGlb(),
    'puppet.glb': glbOf(puppet),
    'snake.glb': glbOf(snake()),
    ...(await takeApart(snake())),
    'clips/slither.glb': glbOf(snake()),
    'clips/walk.bvh': figureBvh(),
  })
  await backlot('init', at())
  expect(json('recipe.json').groups[0].actors.map(({ id, clips }) => `${id} ${clips}`)).toEqual([
    'man clips/walk.bvh',
    'puppet clips/walk.bvh',
    'snake clips/slither.glb',
    'actor clips/slither.glb',
  ])
})
