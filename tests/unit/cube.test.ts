import { readFileSync } from 'node:fs'
import { parseCube } from 'backlot/systems'
import { expect, test } from 'vitest'

const WARM = readFileSync(new URL('../fixtures/warm.cube', import.meta.url), 'utf8')

test('a table is read with its title, its domain and red running fastest', () => {
  const lut = parseCube(WARM.replace('DOMAIN_MAX 1.0 1.0 1.0', 'DOMAIN_MAX 2 4 8'))
  expect(lut).toMatchObject({ title: 'Warm #2', size: 2, domainMin: [0, 0, 0], domainMax: [2, 4, 8] })
  expect(Array.from(lut.data.subarray(3, 9))).toEqual([1, 0, 0, Math.fround(0.05), 1, 0])
})

test.each([
  ['a BOM and CRLF', `\uFEFF${WARM.replaceAll('\n', '\r\n')}`],
  ['bare CR', WARM.replaceAll('\n', '\r')],
  [
    'tabs, indents and no last newline',
    WARM.replace(/^(?=\d)/gm, '  ')
      .replace(/(?<=\d) (?=\d)/g, '\t')
      .trimEnd(),
  ],
  ['comments among the rows', WARM.replace('1.00 1.00 0.00', '# yellow\n1.00 1.00 0.00 # here')],
  ['exponents and signs', WARM.replaceAll('0.05', '+5E-2').replaceAll('0.90', '.9')],
  ['an input range', WARM.replace(/DOMAIN_MIN.*\nDOMAIN_MAX.*/, 'LUT_3D_INPUT_RANGE 0.0 1.0\nLUT_IN_VIDEO_RANGE')],
])('it reads the same with %s', (_, text) => {
  expect(parseCube(text)).toEqual(parseCube(WARM))
})

test('a 1D table, alone or as a shaper, is baked into a 3D one', () => {
  const curve = '0 0 0\n0.25 0.5 1\n1 1 1\n'
  const middle = ({ size, data }) => [0, 1, 2].map((channel) => data[((size ** 3) >> 1) * 3 + channel])
  expect(middle(parseCube(`LUT_1D_SIZE 3\n${curve}`))).toEqual([0.25, 0.5, 1])
  const shaped = parseCube(WARM.replace('LUT_3D_SIZE 2', 'LUT_1D_SIZE 3\nLUT_3D_SIZE 2').replace('\n\n', `\n${curve}`))
  expect(middle(shaped)).toEqual([0.2875, 0.5, 0.9].map((value) => expect.closeTo(value)))
})

test.each([
  [WARM.replace('0.05 1.00 0.00', '0.05 1.00'), /line 9: a row needs 3 numbers, and has "0.05 1.00"/],
  [WARM.replace('0.05 1.00 0.00', '0,05 1,00 0,00'), /line 9: a row needs 3 numbers/],
  [WARM.replace('0.05 1.00 0.00', 'nan 0 1e99'), /line 9: a row needs 3 numbers/],
  [WARM.replace('1.00 1.00 0.90\n', ''), /line 13: the table ends after 7 rows, and its size calls for 8/],
  [`${WARM}0 0 0`, /line 15: the table should have ended/],
  [WARM.replace('SIZE 2', 'SIZE 9999'), /line 3: LUT_3D_SIZE is 9999/],
  [WARM.replace('DOMAIN_MIN 0.0', 'DOMAIN_MIN 1.0'), /line 5: the domain's minimum/],
  [WARM.replace('DOMAIN_MIN', 'DOMAIN_MAX'), /line 5: DOMAIN_MAX was already given on line 4/],
  ['<!doctype html>', /line 1: expected LUT_3D_SIZE, and found "<!doctype html>"/],
  ['', /line 1: there is no LUT_3D_SIZE/],
])('fault %# is refused with its line', (text, message) => {
  expect(() => parseCube(text, 'grade.cube')).toThrow(message)
})
