import { existsSync, readFileSync } from 'node:fs'
import { basename, extname, join } from 'node:path'
import { show } from '../../systems/base/errors.js'
import { portable } from '../build/diskWorkshop.js'
import { readArgs } from '../command.js'
import { drawSheets } from '../sheet/drawSheets.js'
import { PAGE, SIGNATURE } from '../sheet/reviewPage.js'
import { isFolder } from '../sheet/subjects.js'
import { count, type Terminal } from '../terminal.js'

export const help = `Usage: backlot sheet <dir | model> [options]

Draws labelled contact sheets, one for each family of clips, and an ${PAGE} to review them on. It takes a folder that
backlot build wrote to, or one model. It needs the packages of backlot/headless.

  -o, --output <dir>  Default: "sheets" in the folder, or "<model>-sheets" here
  --only <id>         A group, actor or variant to draw. Repeat it for more. Default: all`

export async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, files } = readArgs(args, ['folder or model'], {
    output: { type: 'string', short: 'o' },
    only: { type: 'string', multiple: true },
  })
  const input = portable(files[0])
  const usual = (await isFolder(input)) ? join(input, 'sheets') : `${basename(input, extname(input))}-sheets`
  const output = portable(values.output ?? usual)
  const page = join(output, PAGE)
  if (existsSync(page) && !readFileSync(page, 'utf8').includes(SIGNATURE))
    throw new Error(`${show(page)} is a page of your own, which would be lost. Name another folder with -o.`)

  const reviews = await drawSheets(input, output, {
    only: values.only,
    onProgress({ id, sheets, faults }, done, total) {
      const line = `[${done}/${total}] ${id}`
      if (sheets.length > 0) terminal.print(`${line}: ${count(sheets.length, 'sheet')}`)
      else terminal.complain(`${line} cannot be drawn. ${faults.findLast(({ blocks }) => blocks)?.message}`)
    },
  })
  terminal.print(`Open ${page}`)
  return reviews.every(({ sheets }) => sheets.length > 0) ? 0 : 1
}
