import { getConsoleFunction, setConsoleFunction } from 'three/webgpu'

type Log = Parameters<typeof setConsoleFunction>[0]

/**
 * Hears the errors that three only logs, such as a shader that it could not build. Returns the function that stops.
 * three has one log for the process, so scenes that are open together each hear all of them.
 */
export function listenToThree(onError: (message: string) => void): () => void {
  const previous = getConsoleFunction()
  let listening = true
  const log: Log = (type, message, ...details) => {
    if (listening && type === 'error') onError(message)
    if (previous) previous(type, message, ...details)
    else console[type](message, ...details)
  }
  setConsoleFunction(log)
  return () => {
    listening = false
    if (getConsoleFunction() === log) setConsoleFunction(previous!)
  }
}
