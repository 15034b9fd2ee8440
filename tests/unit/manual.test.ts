import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import * as react from 'react'
import { API } from 'typescript/sync'
import { expect, test } from 'vitest'
import { readExports } from '../support/manual/api.js'
import { compile } from '../support/manual/compile.js'
import { examplesOf } from '../support/manual/examples.js'
import { anchorsOf, descendants, linksOf, parsePage, readManual, ROOT, type Page } from '../support/manual/pages.js'
import { faultsOfComponent, sectionsOf } from '../support/manual/sections.js'

const PICTURE_BYTES = 8_000_000

const pages = await readManual()
const [readme] = pages
const links = pages.flatMap((page) => linksOf(page))

const fence = (code: string, language = 'tsx'): string => `\`\`\`${language}\n${code}\n\`\`\``
const MISTAKES = [
  ['a wrong prop', fence('<Sky />\n<Sky hours={3} />'), /:3: .*'hours' does not exist/],
  ['a wrong value', fence('<Weather state="hail" />'), /:2: .*"hail"/],
  ['a free variable', fence('<Sky hour={noon} />'), /:2: Cannot find name 'noon'/],
  ['a wrong declaration', `<!-- declare const noon: string -->\n\n${fence('<Sky hour={noon} />')}`, /:4: .*'string'/],
  ['a missing import', fence("import { Sky } from 'backlot'\n<Weather />"), /:3: Cannot find name 'Weather'/],
  ['an any', `<!-- declare const noon: any -->\n\n${fence('<Sky hour={noon} />')}`, /:1: .*not any/],
  ['no type', `<!-- declare const noon -->\n\n${fence('<Sky hour={noon} />')}`, /:1: .*'noon' implicitly/],
  ['an internal prop', fence('<TouchControls fallback />'), /:2: fallback is internal/],
  ['a silenced error', fence('// @ts-ignore\n<Sky hours={3} />'), /:1: "@ts-ignore"/],
  ['an unchecked language', fence('<Sky hours={3} />', 'jsx'), /:1: .*language/],
  ['broken JSON', fence('{ "version": 1, }', 'json'), /:1: SyntaxError/],
] as const
const mistaken = await Promise.all(MISTAKES.map(([, text], i) => parsePage(`mistake${i}.md`, text)))

const api = new API({ cwd: ROOT })
const { values, types, props } = readExports(api)
const prelude = {
  backlot: [...values, ...types],
  react: Object.keys(react).filter((name) => /^use[A-Z]|^Suspense$/.test(name)),
}
const examples = [...pages, ...mistaken].flatMap((page) => examplesOf(page, prelude).examples)
const compiled = compile(api, examples)
api.close()

const faultsOfCode = (page: Page): string[] => [...examplesOf(page, prelude).faults, ...(compiled.get(page.path) ?? [])]

function faultsOfLinks(page: Page): string[] {
  return linksOf(page).flatMap(({ line, url, text, picture, file, anchor }) => {
    const fault = (message: string): string[] => [`${page.path}:${line}: ${url} ${message}.`]
    if (picture && !text) return fault('has no description')
    if (file === null) return picture ? fault('is on another site') : []
    if (!existsSync(join(ROOT, file))) return fault('leads to no file')
    const target = pages.find(({ path }) => path === file)
    return anchor && target && ![...anchorsOf(target).values()].includes(anchor) ? fault('leads to no heading') : []
  })
}

test.each(pages)('the code of $path compiles, and its links lead somewhere', (page) => {
  expect([...faultsOfCode(page), ...faultsOfLinks(page)]).toEqual([])
})

test.each(MISTAKES.map(([what, , message], i) => [what, message, mistaken[i]] as const))(
  'the check finds %s, by its line',
  (_, message, page) => expect(faultsOfCode(page)).toContainEqual(expect.stringMatching(message)),
)

test.each([...props.keys()])('<%s> has a picture and a row for each prop, and the README leads to it', (name) => {
  expect(faultsOfComponent(name, pages.flatMap(sectionsOf), props, readme)).toEqual([])
})

test('the manual names all that backlot exports, and the README leads to each page', () => {
  const words = new Set(
    pages.flatMap(({ tree }) => descendants(tree).flatMap(({ value }) => value?.match(/\w+/g) ?? [])),
  )
  expect(values.filter((name) => !words.has(name))).toEqual([])
  const listed = linksOf(readme).map(({ file }) => file)
  expect(pages.map(({ path }) => path).filter((path) => path !== readme.path && !listed.includes(path))).toEqual([])
})

test('every picture is shown, and together they are under 8 MB', () => {
  const pictures = readdirSync(join(ROOT, 'docs/images')).map((name) => `docs/images/${name}`)
  expect(pictures.filter((path) => !links.some(({ file }) => file === path))).toEqual([])
  const shown = new Set([...pictures, ...links.filter(({ picture }) => picture).map(({ file }) => file)])
  const sizeOf = (path: string): number => statSync(join(ROOT, path), { throwIfNoEntry: false })?.size ?? 0
  expect([...shown].reduce((sum, path) => sum + sizeOf(path), 0)).toBeLessThan(PICTURE_BYTES)
})
