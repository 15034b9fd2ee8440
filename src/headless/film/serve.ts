import { messageOf } from '../../systems/base/errors.js'
import { installWebGpu } from '../environment.js'
import type { Reply, Request } from './messages.js'
import { cameraOf, elementOf, type SceneModule } from './sceneModule.js'
import { Site } from './site.js'
import { seedMathRandom, Take } from './take.js'
import { installTextureLoader } from './textures.js'
import { countLoads } from './waiting.js'

const reply = (message: Reply): void => void process.send!(message)

/** What is said of a scene that brings a canvas or a world of its own. */
const WHOLE_APP = /Canvas is not part of the THREE namespace|this world is already on a canvas/
const CONTENTS_ONLY = 'its default export has a canvas or a <World> in it. Export only what goes inside the <World>.'

function fail(error: unknown): void {
  const message = WHOLE_APP.test(messageOf(error)) ? CONTENTS_ONLY : messageOf(error)
  reply({ type: 'failed', message, stack: (error instanceof Error && error.stack) || '' })
}

/** An error that is only logged ends the film too: with no `onError`, a model that is missing leaves its stand-in. */
function watchConsole(): void {
  const { error, warn } = console
  console.error = (...parts: unknown[]) => (parts[0] instanceof Error ? fail(parts[0]) : error(...parts))
  // fiber 9 uses it, and no scene can help that.
  console.warn = (...parts: unknown[]) => String(parts[0]).includes('THREE.Clock') || warn(...parts)
}

async function open(load: () => Promise<SceneModule>, request: Extract<Request, { type: 'open' }>): Promise<Take> {
  const { shoot, scene, project } = request
  await installWebGpu()
  const site = new Site(scene, project)
  site.install()
  installTextureLoader()
  const loads = countLoads()
  seedMathRandom(shoot.seed, 'loading')
  const module = await load()
  const camera = { ...cameraOf(module), ...shoot.camera }
  return Take.open(elementOf(module), { ...shoot, camera }, () => site.pending + loads() > 0)
}

/** The main function of the process that `backlot film` starts, which is bundled with the scene. */
export function serve(load: () => Promise<SceneModule>): void {
  let take: Take
  async function answer(request: Request): Promise<Reply> {
    if (request.type === 'draw')
      return { type: 'drawn', pixels: await take.draw(request.frame, (frame) => reply({ type: 'passed', frame })) }
    take = await open(load, request)
    return { type: 'ready', adapter: take.adapter }
  }

  watchConsole()
  process.on('uncaughtException', fail)
  process.on('message', (request: Request) => void answer(request).then(reply, fail))
  process.on('disconnect', () => process.exit())
  // A terminal sends Ctrl-C to both processes, and the command decides what follows.
  process.on('SIGINT', () => {})
}
