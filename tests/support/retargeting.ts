import { castClip, castRig, readRig, retarget } from 'backlot/systems'
import { Matrix4, Quaternion, Vector3 } from 'three/webgpu'
import { jointPaths, timesOf } from './joints.js'
import { CONVENTIONS, makeRig } from './rigs.js'

export const conventions = Object.keys(CONVENTIONS)
export const made = (...recipe) => {
  const model = makeRig(...recipe)
  return { ...model, rig: readRig(model) }
}
export const cast = {
  rig: castRig(),
  scene: castRig().model.scene,
  nodes: Object.fromEntries(Object.entries(castRig().bones).map(([bone, joint]) => [bone, joint.node])),
  facing: new Matrix4().makeRotationY(Math.PI),
}
/** Retargets a clip, and gives the joints of both figures through it. */
export function both(clip, source, target, options, times = timesOf(clip)) {
  const result = retarget(clip, source.rig, target.rig, options)
  return { ...result, times, from: jointPaths(source, clip, times), onto: jointPaths(target, result.clip, times) }
}
/** The built-in walk on a made rig, carried forward at its own speed. */
export function travellingWalk(figure) {
  const { clip, velocity } = retarget(castClip('walk'), cast.rig, figure.rig)
  const copy = clip.clone()
  const { times, values } = copy.tracks.find((track) => track.name === `${figure.nodes.hips.name}.position`)
  const toParent = figure.nodes.hips.parent.matrixWorld.clone().invert().setPosition(0, 0, 0)
  times.forEach((time, i) =>
    new Vector3()
      .fromArray(values, i * 3)
      .add(velocity.clone().multiplyScalar(time).applyMatrix4(toParent))
      .toArray(values, i * 3),
  )
  return copy
}
export const worldTurn = (node) => node.getWorldQuaternion(new Quaternion())
