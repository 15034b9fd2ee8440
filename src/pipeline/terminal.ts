export interface Streams {
  out(text: string): void
  err(text: string): void
  /** The width of the terminal that `err` writes to, or 0 if it is none. */
  columns?(): number
}

/** Control codes, line breaks, and the marks that reverse the text after them. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** Writes control codes as JSON's escapes, so that a name from a file stays text. */
export function printable(line: string): string {
  return line.replace(UNSAFE, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

const ERASE_LINE = '\r\x1b[K'

/** All that a command prints passes through here, a line at a time. */
export class Terminal {
  #status = false

  constructor(private readonly streams: Streams) {}

  /** 0 where the output is not a terminal. */
  get columns(): number {
    return this.streams.columns?.() ?? 0
  }

  /** On a terminal, shows a line that the next one replaces. */
  status(line: string): void {
    this.streams.err(ERASE_LINE + printable(line).slice(0, this.columns - 1))
    this.#status = true
  }

  print(...lines: string[]): void {
    this.#clearStatus()
    this.streams.out(lines.map((line) => `${printable(line)}\n`).join(''))
  }

  complain(line: string): void {
    this.#clearStatus()
    this.streams.err(`${printable(line)}\n`)
  }

  json(value: unknown): void {
    this.print(...JSON.stringify(value, null, 2).split('\n'))
  }

  #clearStatus(): void {
    if (this.#status) this.streams.err(ERASE_LINE)
    this.#status = false
  }
}

/** Indented lines, in columns. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable))
  const widths = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => row[column].length)))
  return cells.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd())
}

export function count(n: number, one: string, many = `${one}s`): string {
  return `${n} ${n === 1 ? one : many}`
}
