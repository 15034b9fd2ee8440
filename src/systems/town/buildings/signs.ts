import { KIND } from '../../../shaders/town/buildingCodes.js'
import type { Place, PlaceKind } from '../../plan/plan.js'
import { about, type Face, type Span } from './face.js'
import { cellOf, EM, widthOf } from './font.js'
import { GLYPHS } from './glyphs.js'
import type { Paint, Quads } from './quads.js'

const WORDS: Readonly<Record<PlaceKind, string>> = {
  shop: 'SHOP',
  cafe: 'CAFE',
  restaurant: 'RESTAURANT',
  pub: 'PUB',
  venue: 'HALL',
  service: 'OFFICE',
  home: 'HOUSE',
}
/** Characters with no accent to drop, each followed by how it is spelt. */
const SPELLINGS = 'ÆAE ŒOE ØO ŁL ĐD ÐD ÞTH ĦH ẞSS ‘\' ’\' `\' “" ”" „" –- —- ·- ;,'
/** Units of the glyphs' grid. */
const SPACING = { letter: 2.6, word: 3.5 } as const
/** Shares of a board's height: the tallest capital, and the shortest before a name is cut or set on two lines. */
const CAPITAL = { most: 0.52, least: 0.25 } as const
const MAX_LETTERS = 64

/** A place's name in the letters that the font has. If most of its own are not among them, the word for its kind. */
export function signText({ name = '', kind }: Pick<Place, 'name' | 'kind'>): string {
  const plain = [
    ...name
      .replaceAll('´', "'")
      .normalize('NFKD')
      .toUpperCase()
      .replace(/[\p{M}\p{Co}]/gu, ''),
  ]
  const spellings = new Map(SPELLINGS.split(' ').map((entry) => [entry[0], entry.slice(1)]))
  const spelt = plain.map((letter) => spellings.get(letter) ?? letter).join('')
  const known = [...spelt].map((letter) => (Object.hasOwn(GLYPHS, letter) ? letter : ' ')).join('')
  const count = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0
  return count(known) * 2 > count(spelt) ? known.replace(/ +/g, ' ').trim().slice(0, MAX_LETTERS) : WORDS[kind]
}

const advanceOf = (letter: string): number => (letter === ' ' ? SPACING.word : widthOf(letter) + SPACING.letter)
const lengthOf = (text: string): number => [...text].reduce((sum, letter) => sum + advanceOf(letter), 0)

/** One line, or two where that makes the letters larger. What still does not fit loses words from its end. */
export function setLines(text: string, width: number, height: number): { lines: string[]; capital: number } {
  const fit = (lines: string[]) => {
    const tallest = lines.length > 1 ? (height / 2) * (EM.capital / EM.cell) : height * CAPITAL.most
    return { lines, capital: Math.min(tallest, ...lines.map((line) => (width * EM.capital) / lengthOf(line))) }
  }
  const words = text.split(' ')
  const ways = words.map((_, i) => fit(i === 0 ? [text] : [words.slice(0, i).join(' '), words.slice(i).join(' ')]))
  const best = ways.reduce((a, b) => (b.capital > a.capital ? b : a))
  if (best.capital >= height * CAPITAL.least || words.length === 1) return best
  return setLines(words.slice(0, -1).join(' '), width, height)
}

/** A glyph about a middle (u, y), on a piece of board `width` wide. `board.second` is the ink. */
export function drawGlyph(
  quads: Quads,
  face: Face,
  glyph: string,
  middle: Span,
  width: number,
  cell: number,
  out: number,
  board: Paint,
): void {
  const paint = { ...board, kind: KIND.letter, shape: [...cellOf(glyph), cell] }
  face.panel(quads, about(middle[0], width / 2), about(middle[1], cell / 2), out, paint, middle)
}

/** Sets text in the middle of a board. */
export function drawText(quads: Quads, face: Face, text: string, u: Span, y: Span, out: number, board: Paint): void {
  const { lines, capital } = setLines(text, u[1] - u[0], y[1] - y[0])
  const unit = capital / EM.capital
  const cell = unit * EM.cell
  lines.forEach((line, row) => {
    const height = (y[0] + y[1]) / 2 + ((lines.length - 1) / 2 - row) * cell
    let at = (u[0] + u[1] - lengthOf(line) * unit) / 2
    for (const letter of line) {
      const width = advanceOf(letter) * unit
      if (letter !== ' ') drawGlyph(quads, face, letter, [at + width / 2, height], width, cell, out, board)
      at += width
    }
  })
}
