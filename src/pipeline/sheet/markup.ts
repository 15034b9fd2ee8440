import { printable } from '../terminal.js'

/** What XML may not hold, even as an entity. */
const FORBIDDEN = /[\p{Cs}\ufffe\uffff]/gu

/** Text for an element or a quoted attribute, in HTML or in SVG. */
export function escaped(text: string): string {
  return printable(text)
    .replace(FORBIDDEN, '\ufffd')
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
}
