import { show } from '../../../../systems/base/errors.js'
import { textOf } from '../../../../systems/model/sniff.js'
import { FURTHEST } from '../../common/fields.js'
import { shown } from '../../common/names.js'

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i
/** Characters of a bad word that a message quotes. */
const QUOTED = 40

/** One line of an OBJ or MTL file. */
export class Statement {
  constructor(
    readonly keyword: string,
    /** All after the keyword, as a name or a path takes it. */
    readonly rest: string,
    private readonly path: string,
    private readonly line: number,
  ) {}

  /** The words after the keyword, up to a comment. */
  get words(): string[] {
    const code = this.rest.split('#', 1)[0].trim()
    return code ? code.split(/\s+/) : []
  }

  fault(problem: string, word?: string): Error {
    const quote = word === undefined ? '' : `${show(word.slice(0, QUOTED))} `
    return new Error(`${shown(this.path)}, line ${this.line}: ${quote}${problem}`)
  }

  numbers(least: number): number[] {
    const values = this.words.map((word) => {
      if (NUMBER.test(word) && Math.abs(Number(word)) <= FURTHEST) return Number(word)
      if (/^[+-]?\d+,\d+$/.test(word)) throw this.fault('has a decimal comma. Export it with points, as in 0.5.', word)
      throw this.fault(`is not a number within ±${FURTHEST.toExponential()}. Export the file again.`, word)
    })
    if (values.length >= least) return values
    throw this.fault(`has ${values.length} numbers, and needs ${least}. The file may be cut short.`, this.keyword)
  }
}

/** The lines that say something, with those that end in a backslash joined to the next. Keywords are in lower case. */
export function* statementsOf(bytes: Uint8Array, path: string): Generator<Statement> {
  let [line, carried] = [0, '']
  for (const [, text] of textOf(bytes).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++
    const part = text.trim()
    if (part.startsWith('#')) continue
    if (part.endsWith('\\')) {
      carried += `${part.slice(0, -1)} `
      continue
    }
    const whole = (carried + part).trim()
    carried = ''
    const gap = whole.search(/\s|$/)
    if (whole) yield new Statement(whole.slice(0, gap).toLowerCase(), whole.slice(gap).trim(), path, line)
  }
}
