import type { Quality } from 'backlot'

/** What a benchmark hands back. */
export interface Report {
  /** The peer's time over ours. */
  speedup: number
  adapter: string
  /** Each is printed as a table whose first row is its heading. */
  tables: (string | number)[][][]
  /** Goes into the JSON beside `speedup`. */
  figures: Record<string, unknown>
}

export interface BenchOptions {
  /** Fewer frames at a smaller size: enough to see that it runs, too few to quote. */
  quick: boolean
  /** The only quality to run, where a benchmark has several. */
  quality?: Quality
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

export function formatTable(rows: (string | number)[][]): string {
  const format = (cell: string | number): string =>
    typeof cell === 'string' ? cell : cell.toLocaleString('en-US', { maximumFractionDigits: cell >= 100 ? 0 : 2 })
  const cells = rows.map((row) => row.map(format))
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)))
  const line = (row: string[]): string =>
    row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join('   ')
  return [cells[0], widths.map((width) => '-'.repeat(width)), ...cells.slice(1)].map(line).join('\n')
}
