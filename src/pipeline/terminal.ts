export interface Streams {
  out(text: string): void
  err(text: string): void
}

/** Control codes, line breaks, and the marks that reverse the text after them. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** Writes control codes as JSON's escapes, so that a name from a file stays text. */
export function printable(line: string): string {
  return line.replace(UNSAFE, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** All that a command prints passes through here, a line at a time. */
export class Terminal {
  constructor(private readonly streams: Streams) {}

  print(...lines: string[]): void {
    this.streams.out(lines.map((line) => `${printable(line)}\n`).join(''))
  }

  complain(line: string): void {
    this.streams.err(`${printable(line)}\n`)
  }

  json(value: unknown): void {
    this.print(...JSON.stringify(value, null, 2).split('\n'))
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
