import { readFileSync } from 'node:fs'
import { composeItinerary, DEFAULT_GRAMMAR, readItinerary } from 'backlot'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8')
const saved = fixture('itinerary-v1.json')
const compose = (seed, more) => composeItinerary({ seed, locations: ['a', 'b', 'c'], beats: 400, ...more })

test('equal seeds give equal schedules, and others differ', () => {
  expect(compose(7)).toEqual(compose('7'))
  expect(new Set(Array.from({ length: 50 }, (_, seed) => JSON.stringify(compose(seed, { beats: 5 })))).size).toBe(50)
  expect(compose(7).beats.slice(0, 9)).toEqual(compose(7, { beats: 9 }).beats)
})

test('it follows the arc, which drives threat, and goes everywhere', () => {
  const { beats } = compose(3)
  const acts = beats.map(({ act }) => act).filter((act, i, all) => act !== all[i - 1])
  expect(acts).toEqual(acts.map((_, i) => DEFAULT_GRAMMAR.arc[i % 4]))
  const threats = (name) => beats.filter(({ act }) => act === name).map(({ threat }) => threat)
  expect(Math.max(...threats('calm'), ...threats('relief'))).toBeLessThan(Math.min(...threats('pursuit')))
  expect(Math.max(...threats('pursuit'))).toBeLessThan(Math.min(...threats('climax')))
  expect(new Set(beats.map(({ location }) => location))).toEqual(new Set(['a', 'b', 'c']))
})

test('no shot, cue or beat comes twice running, and a location opens on its own camera', () => {
  for (let seed = 0; seed < 20; seed++) {
    const { beats } = compose(seed)
    const cues = beats.flatMap(({ cues = [] }) => cues.map(({ manoeuvre, event }) => (manoeuvre ?? event).kind))
    const pairs = beats.slice(1).map((beat, i) => [beats[i], beat])
    expect(cues.filter((kind, i) => kind === cues[i - 1])).toEqual([])
    expect(pairs.filter(([a, b]) => a.shot && a.shot.kind === b.shot?.kind)).toEqual([])
    expect(pairs.filter(([a, b]) => JSON.stringify(a) === JSON.stringify(b))).toEqual([])
    expect(pairs.filter(([a, b]) => a.location !== b.location && b.shot)).toEqual([])
  }
})

test('what is composed is plain JSON that reads back whole', () => {
  const itinerary = compose(1)
  expect(readItinerary(JSON.stringify(itinerary))).toStrictEqual(itinerary)
})

test('version 1 of an itinerary and of a grammar opens whole, with a BOM and CRLF too', () => {
  expect(readItinerary(`\uFEFF${saved.replaceAll('\n', '\r\n')}`)).toStrictEqual(JSON.parse(saved))
  const rush = compose(1, { grammar: JSON.parse(fixture('grammar-v1.json')) }).beats.filter(({ act }) => act === 'rush')
  expect(rush.length).toBeGreaterThan(150)
  for (const beat of rush) expect(beat).toMatchObject({ duration: 4, speed: 'fast', cues: [{}, {}] })
})

test.each([
  ['"version": 1', '"version": 2', 'itinerary.version is 2. This Backlot reads version 1'],
  ['"duration": 6', '"duration": 0', 'itinerary.beats[1].duration is 0'],
  ['"threat": 0.5', '"threat": 5', 'itinerary.beats[2].threat is 5'],
  ['"threat": 0.5', '"treat": 0.5', 'a key of itinerary.beats[2] is "treat"'],
  ['"orbit"', '"spin"', 'itinerary.beats[1].shot.kind is "spin"'],
  ['"at": 4.25', '"at": 9', 'itinerary.beats[2].cues[1].at is 9'],
  ['"left"', '"up"', 'itinerary.beats[2].cues[0].manoeuvre.dir is "up"'],
  ['[1, 0, 0]', '[1, 0]', 'itinerary.beats[2].cues[1].event.dir is'],
  ['"beats": [', '"beats": ', 'It is not JSON'],
])('%s as %s is refused by its field', (from, to, message) => {
  expect(() => readItinerary(saved.replace(from, to))).toThrow(message)
})

test('a bad grammar names its field', () => {
  const withCalm = (calm) => ({
    ...DEFAULT_GRAMMAR,
    acts: { ...DEFAULT_GRAMMAR.acts, calm: { ...DEFAULT_GRAMMAR.acts.calm, ...calm } },
  })
  expect(() => compose(1, { grammar: withCalm({ beats: [0, 2] }) })).toThrow('grammar.acts.calm.beats[0] is 0')
  expect(() => compose(1, { grammar: withCalm({ shots: { pan: 1 } }) })).toThrow(
    'a key of grammar.acts.calm.shots is "pan"',
  )
  expect(() => compose(1, { grammar: { ...DEFAULT_GRAMMAR, arc: ['toString'] } })).toThrow(
    'grammar.arc[0] is "toString"',
  )
})

test('any value in any field is read, or refused by the reader itself', () => {
  const paths = (value, path = []) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
      : []
  fc.assert(
    fc.property(fc.constantFrom(...paths(JSON.parse(saved))), fc.jsonValue({ maxDepth: 2 }), (path, value) => {
      const broken = JSON.parse(saved)
      path.slice(0, -1).reduce((part, key) => part[key], broken)[path.at(-1)] = value
      let message = 'readItinerary: itinerary'
      try {
        readItinerary(broken)
      } catch (error) {
        message = error.message
      }
      expect(message).toMatch(/^readItinerary: (a key of )?itinerary/)
    }),
    { numRuns: 1500, seed: 1 },
  )
})
