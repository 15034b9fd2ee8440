/** Whether the platform decodes images and runs workers. A simulated DOM in Node does neither. */
export function inBrowser(): boolean {
  return typeof Worker !== 'undefined' && typeof createImageBitmap !== 'undefined'
}

/** Node's own modules, reached with no import that a web bundler would try to resolve. */
export function nodeHost(): Pick<NodeJS.Process, 'getBuiltinModule'> | null {
  const host = globalThis.process as NodeJS.Process | undefined
  return typeof host?.getBuiltinModule === 'function' ? host : null
}

/** In Node, starts one of the WebAssembly decoders that three ships, by its paths under `three/addons/libs`. */
export async function startDecoder<T>(script: string, wasm: string): Promise<T> {
  const host = nodeHost()
  if (!host) throw new Error('its decoder needs a browser or Node')
  const { readFile } = host.getBuiltinModule('fs/promises')
  const require = host.getBuiltinModule('module').createRequire(import.meta.url)
  const read = (path: string) => readFile(require.resolve(`three/addons/libs/${path}`))
  const [code, wasmBinary] = await Promise.all([read(script), read(wasm)])
  // They are CommonJS files in a package of ES modules, so neither import nor require can run them.
  const module = { exports: {} }
  const run = host.getBuiltinModule('vm').compileFunction(String(code), ['module', 'exports', 'require', '__dirname'])
  run(module, module.exports, require, '')
  return (module.exports as (options: object) => Promise<T>)({ wasmBinary })
}
