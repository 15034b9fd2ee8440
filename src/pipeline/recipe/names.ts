import { hashOf } from '../build/diskWorkshop.js'

/** What some file system, a URL or a bundler would take amiss; and names that Windows keeps for devices. */
const UNSAFE = /[^\p{L}\p{M}\p{N} _.,()+-]|^[. ]|[. ]$/gu
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=$|\.)/i
/** The files of an output folder, whose names a group's folder must leave free. */
const TAKEN = /^(manifest\.json|actors\.ts|audit\.(md|json)|index\.html)$/i
/** Characters, of which one may take four of a file name's 255 bytes. */
const LONGEST = 24
const LONGEST_ASCII = 80

/** What is wrong with an id, or `null`. */
export function faultOfId(id: string): string | null {
  if (/[/\\]/.test(id) || /^\.+$/.test(id)) return 'An id is one name, and not a path.'
  return /\p{Cc}/u.test(id) ? 'Leave control characters out of it.' : null
}

/** An id as a name on disk. One that had to be changed carries a hash, so that it stays apart from any other. */
export function fileNameOf(id: string): string {
  const whole = id.normalize('NFC')
  const letters = [...whole.replace(UNSAFE, '_').replace(DEVICE, '$1_').replace(TAKEN, '$1_')]
  const safe = letters.slice(0, Buffer.byteLength(whole) > LONGEST_ASCII ? LONGEST : undefined).join('')
  return safe === whole ? safe : `${safe}-${hashOf(whole).slice(0, 8)}`
}

/** Equal for two names that some file system takes to be one. */
export const foldOf = (name: string): string => name.normalize('NFC').toLowerCase()
