import { mountScene } from 'backlot/testing'
import { castClip, castRig, loadModel, readRig, retarget } from 'backlot/systems'
import { AnimationClip, Box3, Vector3 } from 'three/webgpu'
import { onTestFinished, vi } from 'vitest'
import { afterThisFile } from './leftovers.js'
import { figureDocument, glbOf, posedVertices } from './modelFiles.js'

const spare = []
const unmountSpares = () => Promise.all(spare.splice(0).map((scene) => scene.unmount()))

/** Mounts under StrictMode. A stage costs more than most tests, so an emptied one serves the next. */
export async function mount(element) {
  afterThisFile(unmountSpares)
  const scene = spare.pop() ?? (await mountScene(null, { seed: 7, strict: true }))
  await scene.rerender(element)
  onTestFinished(async () => {
    await scene.rerender(null)
    scene.world.clock.resume()
    spare.push(scene)
  })
  return scene
}

/** The generated figure as a GLB with no clips. */
export function bareGlb(options?) {
  const document = figureDocument(options)
  for (const animation of document.getRoot().listAnimations()) animation.dispose()
  return glbOf(document)
}

export const bareModel = async (options?) => (await loadModel(await bareGlb(options))).scene

/** Built-in clips for a model, cut to a length, under other names: `{ Punch: ['wave', seconds, motionId] }`. */
export async function packOf(clips) {
  const model = await loadModel(await bareGlb())
  const rig = readRig(model)
  model.scene.animations = Object.entries<[never, number?, number?]>(clips).map(([name, [from, seconds, motionId]]) => {
    const { tracks, duration } = retarget(castClip(from), castRig(), rig).clip.clone()
    return Object.assign(new AnimationClip(name, seconds ?? duration, tracks), { userData: { motionId } })
  })
  return model.scene
}

/** Answers `fetch` from some files. One whose name is in `held` waits for `release`. */
export function serve(files, held = []) {
  const asked = []
  let release
  const released = new Promise((resolve) => (release = resolve))
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url) => {
    const name = String(url).split('/').at(-1)
    asked.push(name)
    if (held.includes(name)) await released
    return new Response(files[name] ?? null, { status: files[name] ? 200 : 404 })
  })
  onTestFinished(() => spy.mockRestore())
  return { asked, release }
}

export const at = (animator, bone) => animator.bone(bone).getWorldPosition(new Vector3())

const LANDMARKS = ['head', 'leftHand', 'rightHand', 'leftFoot', 'rightFoot']
export const poseOf = (animator) => LANDMARKS.map((bone) => at(animator, bone))
export const apart = (a, b) => Math.max(...a.map((point, i) => point.distanceTo(b[i])))

/** The sine of the angle by which the lower of the two arms hangs. It is 0 in a T-pose. */
export const droop = (animator) =>
  Math.max(
    ...['left', 'right'].map(
      (side) =>
        at(animator, `${side}UpperArm`)
          .sub(at(animator, `${side}LowerArm`))
          .normalize().y,
    ),
  )

export function shownSkins(root) {
  const skins = []
  root.traverseVisible((node) => node.isSkinnedMesh && skins.push(node))
  return skins
}

export const boxOf = (root) => new Box3().setFromPoints(posedVertices(root))

/** Steps a scene, and gives what `read` returns at the end of each frame. `before` runs at the start of each. */
export async function record(scene, frames, read, { delta = 1 / 60, before = (_frame: number): unknown => null } = {}) {
  const values = []
  const { scheduler } = scene.world
  const stops = [
    scheduler.add('update', () => void before(values.length)),
    scheduler.add('end', () => void values.push(read())),
  ]
  await scene.step(frames, { delta })
  for (const stop of stops) stop()
  return values
}

/** The furthest that a landmark goes from one frame to the next. */
export const greatestStep = (poses) => Math.max(...poses.slice(1).map((pose, i) => apart(pose, poses[i])))

/** Frames that a scene goes on asking for, up to a limit. */
export async function framesWanted(scene, limit = 120) {
  let asked = true
  const stop = scene.world.wanted.subscribe(() => (asked = true))
  let frames = 0
  for (; asked && frames < limit; frames++) {
    asked = false
    await scene.step()
  }
  stop()
  return frames
}
