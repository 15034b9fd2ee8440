import { expect, test } from 'vitest'
import { readOpeningHours } from '../../src/systems/plan/geojson/openingHours.js'
import { isOpen } from '../../src/systems/plan/hours.js'

const written = (spans) =>
  spans.map(({ open, close, days }) => `${days?.join('') ?? 'all'} ${open}-${close}`).join('; ')

test.each([
  ['24/7', 'all 0-24'],
  ['09:00-17:30', 'all 9-17.5'],
  ['Mo-Fr 09:00-18:00; Sa 10:00-13:00', '01234 9-18; 5 10-13'],
  ['Mo,We-Th,Su 08:00-12:00', '0236 8-12'],
  ['Sa-Mo 10:00-16:00', '056 10-16'],
  ['Mo 08:00-12:00,14:00-18:00', '0 8-12; 0 14-18'],
  ['Fr,Sa 20:00-03:00', '45 20-3'],
  ['Fr 18:00-26:00', '4 18-2'],
  ['Fr 18:00-24:00; Sa 18:00-00:00', '45 18-24'],
  ['Su 24:00-02:00', '0 0-2'],
  ['Mo-Su 00:00-00:00', 'all 0-24'],
  ['Mo-Su 10:00-20:00; We off', '013456 10-20'],
  ['24/7; Su closed', '012345 0-24'],
  ['Mo-We 10:00-20:00; Tu 12:00-14:00', '02 10-20; 1 12-14'],
  ['Mo-Tu 10:00-12:00, Tu 15:00-18:00', '01 10-12; 1 15-18'],
  ['Mo 08:00-18:00; Mo 12:00-13:00 off', '0 8-12; 0 13-18'],
  ['Mo,Th 20:00+', '03 20-2'],
  ['Mo 17:00-22:00+', '0 17-22'],
  ['Mo-Su,PH 11:00-23:00', 'all 11-23'],
  ['Mo-Fr 09:00-17:00; PH off; SH Mo-Fr 10:00-11:00', '01234 9-17'],
  ['Mo-Sa 09:00-17:00; Su,PH off', '012345 9-17'],
  ['Mo 09:00-17:00; Dec 24-26 off; Jul-Aug Mo 10:00-11:00; Su[1] 12:00-13:00', '0 9-17'],
  ['Mo 09:00-17:00, Dec 24 off, Tu 10:00-11:00', '0 9-17; 1 10-11'],
  ['Mo 09:00-17:00 "ring the bell; twice" || "by appointment"', '0 9-17'],
  ['mon - fri: 9am – 5:30pm', '01234 9-17.5'],
  ['Mo, Tu 8:00 - 12:00, 13.00-14.00;', '01 8-12; 01 13-14'],
  ['sunrise-sunset', 'all 6-18'],
  ['off', ''],
])('opening hours %s', (text, expected) => {
  expect(written(readOpeningHours(text))).toBe(expected)
})

test.each([
  '',
  '"nach Vereinbarung"',
  'ask',
  'Mo-Fr 09:75-18:00',
  'Mo 50:00-51:00',
  'Mo-Fr 9',
  'Apr-Oct 10:00-18:00',
  'PH off',
])('opening hours %j cannot be read', (text) => expect(readOpeningHours(text)).toBeNull())

test('a night out runs into the next morning, and no further', () => {
  const hours = readOpeningHours('Su 20:00-26:00')
  const at = (hour, day) => isOpen(hours, hour, day)
  expect([at(1, 6), at(21, 6), at(1, 0), at(3, 0), at(21, 0)]).toEqual([false, true, true, false, false])
})
