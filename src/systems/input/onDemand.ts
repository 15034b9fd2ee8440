// A module to import dynamically. Bundlers warn of one that is also imported statically, as `inputOf.ts` is.
export { inputOf } from './inputOf.js'
