import { BacklotError, messageOf } from '../systems/base/errors.js'
import { UsageError, type Command } from './command.js'
import { ownPackage } from './ownPackage.js'
import { Terminal, type Streams } from './terminal.js'

const COMMANDS = new Map<string, () => Promise<Command>>([
  ['film', () => import('./commands/film.js')],
  ['init', () => import('./commands/init.js')],
  ['build', () => import('./commands/build.js')],
  ['audit', () => import('./commands/audit.js')],
  ['sheet', () => import('./commands/sheet.js')],
  ['inspect', () => import('./commands/inspect.js')],
  ['retarget', () => import('./commands/retarget.js')],
])

const HELP = `Usage: backlot <command> [options]

  film <scene.tsx> -o <out>                Render a scene to PNGs, MP4 or GIF
  init [folder]                            Draft a recipe from a folder of source files
  build <recipe.json | model> -o <dir>     Build validated, optimised GLBs
  audit <dir>                              Check a build's inventory, clips and poses
  sheet <dir | model>                      Render contact sheets of every clip
  inspect <file>                           Show a file's rig, bone map and clips
  retarget <source> <target> -o <out.glb>  Write the target with the source's clips

  -h, --help     Show this, or after a command its options
  -v, --version  Show the version

Models may be GLB, glTF, VRM, FBX or BVH.`

const EXIT = { done: 0, refused: 1, usage: 2 } as const

const asksForHelp = (arg: string): boolean => arg === '--help' || arg === '-h'

async function dispatch([name = '--help', ...args]: string[], terminal: Terminal): Promise<number | void> {
  if (name === 'help') return dispatch([...args, '--help'], terminal)
  if (asksForHelp(name)) return terminal.print(...HELP.split('\n'))
  if (name === '--version' || name === '-v') return terminal.print(ownPackage().version)
  const command = await COMMANDS.get(name)?.()
  if (!command)
    throw new UsageError(`${JSON.stringify(name)} is not a command. Use one of ${[...COMMANDS.keys()].join(', ')}`)
  return args.some(asksForHelp) ? terminal.print(...command.help.split('\n')) : command.run(args, terminal)
}

/** Runs one command line, and returns its exit status. */
export async function runCli(argv: string[], streams: Streams): Promise<number> {
  const terminal = new Terminal(streams)
  try {
    return (await dispatch(argv, terminal)) ?? EXIT.done
  } catch (error) {
    const program = COMMANDS.has(argv[0]) ? `backlot ${argv[0]}` : 'backlot'
    if (error instanceof UsageError) {
      terminal.complain(`backlot: ${error.message}. See ${program} --help.`)
      return EXIT.usage
    }
    const named = error instanceof BacklotError && error.message.startsWith('backlot:')
    terminal.complain(named ? error.message : `backlot: ${messageOf(error)}`)
    return EXIT.refused
  }
}
