import { MEANINGS } from '../../systems/retarget/meaning.js'
import { placeOf } from '../audit/markdown.js'
import type { Fault } from '../audit/report.js'
import { count } from '../terminal.js'
import { SHEET_WIDTH, sheetHeight } from './contactSheet.js'
import { COLOURS } from './layout.js'
import { escaped } from './markup.js'

export const PAGE = 'index.html'
/** It tells our page from one that must not be replaced. */
export const SIGNATURE = '<meta name="generator" content="backlot sheet">'

export interface Sheet {
  family: string
  title: string
  /** From the page, with `/` between its parts. */
  file: string
  clips: string[]
  /** Whether the audit finds anything in its clips. */
  flagged: boolean
}

/** One actor's sheets, and what the audit finds in it. It has no sheets if it cannot be drawn. */
export interface Review {
  id: string
  faults: Fault[]
  sheets: Sheet[]
}

const FAMILIES = ['rest', ...MEANINGS, 'other']

/** The filters are radio buttons and a checkbox that the styles read, so the page needs no script and allows none. */
const STYLE = `
* { box-sizing: border-box }
body { margin: 0; display: grid; grid-template-columns: 17rem minmax(0, 1fr); background: #f0e9dd; color: ${COLOURS.ink}; font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
aside { position: sticky; top: 0; height: 100vh; overflow: auto; padding: 1.25rem; background: ${COLOURS.paper}; border-right: 1px solid ${COLOURS.floor} }
main { max-width: calc(${SHEET_WIDTH}px + 3rem); padding: 0 1.5rem 3rem }
h1 { margin: 0; font-size: 1.25rem }
h2 { margin: 0 0 .6rem; padding-top: 1.4rem; font-size: 1.25rem }
aside p, figcaption { margin: .2rem 0 0; color: ${COLOURS.faint}; font-size: .85rem }
fieldset { display: flex; flex-wrap: wrap; gap: .3rem; margin: 1rem 0; padding: 0; border: 0 }
legend { margin-bottom: .3rem; padding: 0; font-size: .85rem; font-weight: 600 }
fieldset label { position: relative; padding: .1rem .6rem; border: 1px solid ${COLOURS.floor}; border-radius: 1rem; font-size: .85rem; cursor: pointer }
fieldset label:has(:checked) { background: ${COLOURS.ink}; border-color: ${COLOURS.ink}; color: ${COLOURS.paper} }
fieldset label:has(:focus-visible) { outline: 2px solid ${COLOURS.warning} }
fieldset input { position: absolute; opacity: 0 }
nav { margin-top: 1rem; padding-top: .6rem; border-top: 1px solid ${COLOURS.floor} }
nav a { display: flex; justify-content: space-between; align-items: baseline; gap: .5rem; margin: 0 -.5rem; padding: .2rem .5rem; border-radius: .3rem; color: inherit; text-decoration: none }
nav a:hover { background: ${COLOURS.wall} }
b { flex: none; font-size: .8rem; white-space: nowrap }
h2 b { margin-left: .5rem }
.blocker > b, .blocker > h2 b { color: ${COLOURS.blocker} }
.warning > b, .warning > h2 b { color: ${COLOURS.warning} }
.clear b { color: #3d7043 }
ul { margin: 0 0 1rem; padding: 0; list-style: none }
li { margin: .25rem 0; padding: .35rem .7rem; border-left: 3px solid ${COLOURS.warning}; background: ${COLOURS.paper}; font-size: .9rem }
li b { margin-right: .4rem }
li.blocker { border-color: ${COLOURS.blocker} }
figure { margin: 0 0 1rem }
img { display: block; width: 100%; height: auto; border-radius: .5rem; box-shadow: 0 1px 3px #0002 }
body:has(#flagged:checked) :is(section.clear, nav .clear, figure:not(.flagged)) { display: none }
${FAMILIES.map((name) => `body:has(#only-${name}:checked) :is(figure:not(.${name}), section:not(:has(.${name})))`).join(',\n')} { display: none }
@media (max-width: 50rem) { body { display: block } aside { position: static; height: auto } main { padding: 0 .6rem 2rem } }
`

function statusOf({ faults }: Review): { style: string; badge: string } {
  const { length } = faults.filter(({ blocks }) => blocks)
  if (length > 0) return { style: 'blocker', badge: `<b>${count(length, 'blocker')}</b>` }
  if (faults.length > 0) return { style: 'warning', badge: `<b>${count(faults.length, 'warning')}</b>` }
  return { style: 'clear', badge: '<b>clear</b>' }
}

function figureOf(id: string, { family, title, file, clips, flagged }: Sheet): string {
  const url = escaped(`./${file.split('/').map(encodeURIComponent).join('/')}`)
  const size = `width="${SHEET_WIDTH}" height="${sheetHeight(clips.length)}"`
  return `<figure class="${family}${flagged ? ' flagged' : ''}">
<a href="${url}"><img src="${url}" alt="${escaped(`${id}: ${title}`)}" ${size} loading="lazy"></a>
<figcaption>${clips.map(escaped).join(' · ')}</figcaption>
</figure>`
}

function sectionOf(review: Review, index: number): string {
  const { style, badge } = statusOf(review)
  const findings = review.faults
    .toSorted((a, b) => Number(b.blocks) - Number(a.blocks))
    .map((fault) => {
      const place = fault.clip === undefined ? '' : `<strong>${escaped(placeOf(fault))}:</strong> `
      return `<li class="${fault.blocks ? 'blocker' : 'warning'}"><b>${fault.kind}</b> ${place}${escaped(fault.message)}</li>`
    })
  return `<section id="actor-${index}" class="${style}">
<h2>${escaped(review.id)} ${badge}</h2>
${findings.length > 0 ? `<ul>${findings.join('\n')}</ul>` : ''}
${review.sheets.map((sheet) => figureOf(review.id, sheet)).join('\n')}
</section>`
}

/** One page that works from the disk. Every name in it is escaped. */
export function reviewPage(reviews: readonly Review[]): string {
  const sheets = reviews.flatMap((review) => review.sheets)
  const families = FAMILIES.filter((name) => sheets.some(({ family }) => family === name))
  const choice = (name: string): string =>
    `<label><input type="radio" name="family" id="only-${name}"${name === 'all' ? ' checked' : ''}>${name}</label>`
  const links = reviews.map((review, index) => {
    const { style, badge } = statusOf(review)
    return `<a href="#actor-${index}" class="${style}"><span>${escaped(review.id)}</span>${badge}</a>`
  })
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
${SIGNATURE}
<title>Contact sheets</title>
<style>${STYLE}</style>
<aside>
<h1>Contact sheets</h1>
<p>${count(reviews.length, 'actor')}, ${count(sheets.length, 'sheet')}</p>
<fieldset><legend>Family</legend>
${['all', ...families].map(choice).join('\n')}
</fieldset>
<label><input type="checkbox" id="flagged"> Only with findings</label>
<nav>
${links.join('\n')}
</nav>
</aside>
<main>
${reviews.map(sectionOf).join('\n')}
</main>
</html>
`
}
