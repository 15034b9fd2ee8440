import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { auditFolder, buildActors, takeApart } from 'backlot/pipeline'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { auditGlb } from '../../src/pipeline/audit/auditGlb.js'
import { markdownOf } from '../../src/pipeline/audit/markdown.js'
import { findNearMiss, findSkipped } from '../../src/pipeline/audit/naming.js'
import { checkReadiness } from '../../src/pipeline/audit/readiness.js'
import { runCli } from '../../src/pipeline/cli.js'
import { reviewPage } from '../../src/pipeline/sheet/reviewPage.js'
import { openStudio } from '../../src/pipeline/sheet/studio.js'
import { animationOf, FAULTS, personDocument, setTrack } from '../support/faults.js'
import { editGlb, figureDocument, figureGlb, glbOf } from '../support/modelFiles.js'

const root = mkdtempSync(join(tmpdir(), 'backlot-audit-'))
afterAll(() => rmSync(root, { recursive: true }))

const RECIPE = {
  version: 1,
  groups: [
    {
      id: 'town',
      templates: [
        { id: 'guard', actor: 'man' },
        { id: 'baker', actor: 'man' },
      ],
      actors: [
        { id: 'man', model: 'man.glb' },
        { id: 'statue', model: 'statue.glb', poseOnly: 'It is stone' },
      ],
    },
    { id: 'moor' },
  ],
}

beforeAll(async () => {
  const built = mkdtempSync(join(root, 'x'))
  const statue = figureDocument()
  statue.getRoot().listAnimations()[0].dispose()
  writeFileSync(join(built, 'man.glb'), await figureGlb())
  writeFileSync(join(built, 'statue.glb'), await glbOf(statue))
  writeFileSync(join(built, 'recipe.json'), JSON.stringify(RECIPE))
  await buildActors(join(built, 'recipe.json'), join(built, 'out'), { jobs: 1 })
  cpSync(built, join(root, 'built'), { recursive: true })
}, 60_000)

/** A copy of the built project, in another place. */
function project() {
  const folder = mkdtempSync(join(root, 'copy '))
  cpSync(join(root, 'built'), folder, { recursive: true })
  const at = (path) => join(folder, path)
  const edit = (path, change) => {
    const json = JSON.parse(readFileSync(at(path), 'utf8'))
    change(json)
    writeFileSync(at(path), JSON.stringify(json))
  }
  return {
    at,
    edit,
    audit: () => auditFolder(at('out')),
    build: () => buildActors(at('recipe.json'), at('out'), { jobs: 1 }),
  }
}

const brief = (findings) => findings.map(({ subject, kind }) => `${subject} ${kind}`)

async function cli(...args) {
  const result = { out: '', err: '' }
  const status = await runCli(args, { out: (text) => (result.out += text), err: (text) => (result.err += text) })
  return { ...result, status }
}

describe('a folder', () => {
  test('is counted, with its empty group and its unused actor', async () => {
    const report = await project().audit()
    expect(report).toMatchObject({ ready: true, blockers: [], poses: 1 + 3 * 2 + 1 + 3 })
    expect(report.inventory).toEqual({
      groups: 2,
      templates: 2,
      actors: 2,
      variants: 2,
      shipped: 2,
      clips: 3,
      missing: [],
      unused: ['town/statue'],
    })
    expect(brief(report.warnings)).toEqual(['town/statue unused'])
    expect(report.groups).toMatchObject([
      { id: 'town', templates: 2, ready: 2, variants: 2 },
      { id: 'moor', templates: 0 },
    ])
    expect(report.variants).toMatchObject([
      { templates: ['town/guard', 'town/baker'], measured: { mode: 'animated', families: { walk: 1, stand: 1 } } },
      { reason: 'It is stone', measured: { mode: 'pose-only' } },
    ])
  })

  const BREAKS = {
    'a GLB that is gone': [['town/man missing'], ({ at }) => rmSync(at('out/town/man.glb'))],
    'a GLB that is cut short': [
      ['town/man altered', 'town/man unreadable'],
      ({ at }) => writeFileSync(at('out/town/man.glb'), readFileSync(at('out/town/man.glb')).subarray(0, 999)),
    ],
    "another actor's GLB": [
      ['town/man altered', 'town/man undeclared'],
      ({ at }) => cpSync(at('out/town/statue.glb'), at('out/town/man.glb')),
    ],
    'a manifest with other clips': [
      ['town/man manifest'],
      ({ edit }) => edit('out/manifest.json', (m) => (m.actors[0].clips[0].meaning = 'run')),
    ],
    'a source that has changed': [['town/man stale'], ({ at }) => cpSync(at('statue.glb'), at('man.glb'))],
    'options that have changed': [
      ['town/man stale'],
      ({ edit }) => edit('recipe.json', (r) => (r.groups[0].actors[0].height = 2)),
    ],
    'a failed rebuild': [['town/man stale'], ({ at, build }) => (writeFileSync(at('man.glb'), 'x'), build())],
    'an actor that was never built': [
      ['moor/new missing'],
      ({ edit }) => edit('recipe.json', (r) => (r.groups[1].actors = [{ id: 'new', model: 'x' }])),
    ],
    'an actor that failed': [
      ['moor/new failed'],
      ({ edit, build }) => (edit('recipe.json', (r) => (r.groups[1].actors = [{ id: 'new', model: 'x' }])), build()),
    ],
    'a template with no actor': [
      ['town/baker missing'],
      ({ edit }) => edit('recipe.json', (r) => (r.groups[0].templates[1].actor = 'nobody')),
    ],
    'a reason that is taken away': [
      ['town/statue undeclared'],
      ({ edit }) => edit('recipe.json', (r) => delete r.groups[0].actors[1].poseOnly),
    ],
    'a broken recipe': [['../recipe.json recipe'], ({ at }) => writeFileSync(at('recipe.json'), '{')],
  }
  test.for(Object.keys(BREAKS))('is blocked by %s', async (name) => {
    const [blockers, change] = BREAKS[name]
    const copy = project()
    await change(copy)
    const report = await copy.audit()
    expect(brief(report.blockers)).toEqual(blockers)
    expect(report.ready).toBe(false)
  })

  test('goes by its manifest where the recipe is gone, and says so', async () => {
    const { at, audit } = project()
    rmSync(at('recipe.json'))
    const report = await audit()
    expect(report).toMatchObject({ blockers: [], inventory: { groups: 2, templates: 2, variants: 2 } })
    expect(brief(report.warnings)).toContain('../recipe.json recipe')
  })

  test('lists a GLB that the recipe has dropped', async () => {
    const { edit, audit } = project()
    edit('recipe.json', (recipe) => recipe.groups[0].actors.pop())
    const report = await audit()
    expect(report.inventory).toMatchObject({ variants: 1, unused: ['town/statue.glb'] })
    expect(brief(report.warnings)).toEqual(['../recipe.json recipe', 'town/statue.glb unused'])
  })

  test('is blocked by a wrong reflection that built and passed the validator', async () => {
    const { at, audit, build } = project()
    const document = personDocument()
    FAULTS['the wrong reflection'][1](document)
    writeFileSync(at('man.glb'), await glbOf(document))
    expect((await build()).failed).toEqual([])
    expect((await audit()).blockers).toContainEqual(
      expect.objectContaining({ subject: 'town/man', kind: 'axis', clip: 'Walk' }),
    )
  })

  test('passes a finding that the recipe waives, and no other, also once the recipe is gone', async () => {
    const { at, edit, audit, build } = project()
    const document = personDocument({ Idle: 'idle', Walk: 'walk', Élan: 'idle', Spawn: 'idle' })
    const hips = document.getRoot().listSkins()[0].listJoints()[0]
    const [x, y, z] = hips.getTranslation()
    const blink = [x, y, z, x, y, z, x + 3, y, z, x + 3, y, z]
    setTrack(document, animationOf(document, 'Élan'), hips, 'translation', [0, 0.5, 0.51, 1], blink)
    setTrack(document, animationOf(document, 'Spawn'), hips, 'scale', [0, 1], [0, 0, 0, 1, 1, 1])
    writeFileSync(at('man.glb'), await glbOf(document))
    await build()
    const blockers = async () => (await audit()).blockers.map(({ clip, kind }) => `${clip} ${kind}`)
    const waive = (...waivers) => edit('recipe.json', (recipe) => (recipe.groups[0].actors[0].waive = waivers))
    const jump = { kind: 'jump', clip: 'Élan'.normalize('NFD'), reason: 'It teleports.' }
    waive(jump, { ...jump, clip: 'Spawn' }, { kind: 'collapsed', reason: 'Not in this clip.' })
    const { warnings } = await audit()
    expect(await blockers()).toEqual(['Spawn collapsed'])
    expect(warnings.find(({ kind }) => kind === 'jump').message).toMatch(/The recipe waives it: It teleports\.$/)
    expect(warnings.filter(({ kind }) => kind === 'stale-declaration')).toHaveLength(2)
    waive(jump, { kind: 'collapsed', clip: 'Spawn', reason: 'It grows.' })
    await build()
    rmSync(at('recipe.json'))
    expect(await blockers()).toEqual([])
  })

  test('warns of a sidecar that gives the wrong hand, and of a doll that nothing dresses', async () => {
    const { at, edit, audit, build } = project()
    for (const [name, bytes] of Object.entries(await takeApart(personDocument(), { handedness: 'left' })))
      writeFileSync(at(name), bytes)
    const actors = [
      { id: 'port', mesh: 'actor.obj', rig: 'actor-rig.json' },
      { id: 'doll', doll: 'man.glb' },
    ]
    edit('recipe.json', (recipe) => (recipe.groups = [{ id: 'town', actors }]))
    const warnings = async () => (await build(), brief((await audit()).warnings))
    expect(await warnings()).toEqual(['town/doll unused'])
    edit('actor-rig.json', (rig) => (rig.handedness = 'right'))
    expect(await warnings()).toEqual(['town/port axis', 'town/doll unused'])
  })

  test('fetches nothing that a GLB points to', async () => {
    const glb = editGlb(await figureGlb(), (json) => (json.images[0] = { uri: 'skin.png' }))
    const { faults } = await auditGlb(new Uint8Array(glb), 'man.glb')
    expect(faults[0].message).toMatch(/"skin.png": it is not inside the GLB/)
  })
})

describe('the command', () => {
  test('writes both reports, the same each time, and fails only for blockers', async () => {
    const { at } = project()
    const reports = () => ['audit.md', 'audit.json'].map((name) => readFileSync(at(`out/${name}`), 'utf8'))
    expect(await cli('audit', at('out'))).toMatchObject({
      status: 0,
      err: '',
      out: expect.stringContaining('Ready: 0 blockers, 1 warning.'),
    })
    const first = reports()
    expect(JSON.parse((await cli('audit', at('out'), '--json')).out)).toEqual(JSON.parse(first[1]))
    expect(reports()).toEqual(first)
    expect(first[0]).toContain('| moor |  | 0 | 0 | 0 | 0 |')
    rmSync(at('out/town/man.glb'))
    expect(await cli('audit', at('out'))).toMatchObject({
      status: 1,
      out: expect.stringContaining('town/man (missing)'),
    })
  })

  test('replaces a report of version 1 with one that has all its fields', async () => {
    const { at } = project()
    const saved = readFileSync(new URL('../fixtures/audit-v1.json', import.meta.url), 'utf8')
    const fieldsOf = (value, path = '') =>
      value && typeof value === 'object'
        ? Object.entries(value).flatMap(([key, part]) => fieldsOf(part, `${path}.${key}`))
        : [`${path}: ${typeof value}`]
    writeFileSync(at('out/audit.json'), saved)
    const { status, out } = await cli('audit', at('out'), '--json')
    expect(status).toBe(0)
    expect(fieldsOf(JSON.parse(out))).toEqual(expect.arrayContaining(fieldsOf(JSON.parse(saved))))
  })

  test.for(['audit.md', 'audit.json'])('keeps an %s that is not its own', async (name) => {
    const { at } = project()
    writeFileSync(at(`out/${name}`), '{ "version": 1 }')
    expect(await cli('audit', at('out'))).toMatchObject({ status: 1, err: expect.stringContaining('would be lost') })
    expect(readFileSync(at(`out/${name}`), 'utf8')).toBe('{ "version": 1 }')
  })

  test('refuses a folder that is no build', async () => {
    expect(await cli('audit', root)).toMatchObject({ status: 1, err: expect.stringContaining('has no manifest.json') })
    expect(existsSync(join(root, 'audit.md'))).toBe(false)
  })
})

describe('readiness', () => {
  const [pose, still] = [{ poseOnly: 'Stone' }, { noLocomotion: 'Rooted' }]
  test.for([
    ['animated', {}, []],
    ['animated', pose, ['warning stale-declaration']],
    ['animated', still, ['warning stale-declaration']],
    ['no-locomotion', {}, ['blocker undeclared']],
    ['no-locomotion', { noLocomotion: ' ' }, ['blocker undeclared']],
    ['no-locomotion', still, []],
    ['no-locomotion', pose, ['warning stale-declaration']],
    ['pose-only', still, ['blocker undeclared']],
    ['pose-only', pose, []],
    ['static', {}, ['blocker undeclared']],
    ['static', pose, []],
    ['static', null, ['warning no-clips']],
  ])('of %s with %j', ([mode, declared, due]) => {
    expect(
      checkReadiness(mode, declared).map(({ blocks, kind }) => `${blocks ? 'blocker' : 'warning'} ${kind}`),
    ).toEqual(due)
  })
})

describe('clip coverage', () => {
  const named = async (names, ids = {}) => {
    const glb = editGlb(await figureGlb(), (json) => {
      json.animations = names.map((name, i) => ({ ...json.animations[0], name, extras: { motionId: ids[i] } }))
    })
    const { faults, measured } = await auditGlb(new Uint8Array(glb), 'man.glb')
    return { faults, combat: measured.combat }
  }

  test('counts attacks that take turns, and deaths that a name or an id reaches', async () => {
    const names = ['Attack', 'Attack', 'Hit', 'Death', 'Death B', 'Death']
    expect(await named(names, { 5: 4 })).toEqual({ faults: [], combat: { clips: 6, reached: 6 } })
    expect(await named(names)).toMatchObject({
      faults: [{ kind: 'unreachable', blocks: true, clip: 'Death' }],
      combat: { reached: 5 },
    })
  })

  test('tells of gaps, near misses and built-in clips that would stand in', async () => {
    const { faults } = await named(['Walk', 'Attack01', 'Attack03', 'Deaht'])
    expect(faults.map(({ message }) => message)).toEqual([
      'Its name means nothing. "Death" would mean "death".',
      'A series of its clips skips "Attack02".',
      'It fights, and has no wound and no death clip.',
      'It has no stand clip, so the built-in "idle" plays in its place.',
    ])
  })

  test.for(['Atack_2', 'wlak', 'Idel', 'runn', 'heavyattack', 'Rig|Runing'])('%s is a near miss', (name) => {
    expect(findNearMiss(name)).toHaveLength(1)
  })

  test('leaves ordinary words and schemes alone', () => {
    expect(['Talk', 'Wall Lean', 'Head Nod', 'Jumping Jacks', 'Ruin', 'Deal'].flatMap(findNearMiss)).toEqual([])
    expect(findSkipped(['a100', 'a200', 'Hit_A', 'Hit_B'])).toEqual([])
    expect(findSkipped(['Hit_A', 'Hit_C'])[0].message).toContain('"Hit_B"')
  })
})

describe('names', () => {
  const NAME = '<img src=x onerror="a()">|[b](c) *d* `e`\n# f & 騎士'

  test('stay text in the Markdown', async () => {
    const report = await project().audit()
    report.warnings = [{ subject: NAME, kind: 'gap', clip: NAME, message: 'www.example.com' }]
    const cell = '&lt;img src=x onerror="a()"&gt;\\|\\[b\\](c) \\*d\\* \\`e\\`\\\\u000a\\# f &amp; 騎士'
    expect(markdownOf(report).split('\n')).toContain(`| ${cell} | gap | ${cell} | www\\.example.com |`)
  })

  test('stay text in the review page', () => {
    const sheets = [{ family: 'walk', title: 'walk', file: 'a b/"c#.png', clips: [NAME], flagged: true }]
    const page = reviewPage([{ id: NAME, faults: [{ kind: 'gap', blocks: true, clip: NAME, message: NAME }], sheets }])
    expect(page.match(/<img/g)).toHaveLength(1)
    expect(page).not.toContain('onerror="')
    expect(page).toContain('src="./a%20b/%22c%23.png"')
    expect(page).toContain('騎士')
  })
})

describe('sheet', () => {
  test('says what to install', async () => {
    const load = () => Promise.reject(new Error("Cannot find package 'react' imported from /app/headless/index.js"))
    await expect(openStudio(load)).rejects.toThrow(/lacks the package react\. Run: npm install .*webgpu react/)
  })

  test('refuses what it cannot draw, and a page that is not its own', async () => {
    const { at } = project()
    expect((await cli('sheet', at('out'), '--only', 'tow')).err).toMatch(/has no actor "tow"\. It has "town\/man"/)
    expect((await cli('sheet', at('none.glb'), '-o', at('x'))).err).toMatch(/^backlot: "none.glb" was not found/)
    writeFileSync(at('index.html'), 'mine')
    expect(await cli('sheet', at('out'), '-o', at('.'))).toMatchObject({
      status: 1,
      err: expect.stringContaining('of your own'),
    })
  })
})
