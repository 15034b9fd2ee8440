// Measures clips on world-space joints through three's own mixer. It shares nothing with the retargeter.
import { AnimationMixer, Box3, LoopOnce, Matrix4, Vector3 } from 'three/webgpu'

const SEGMENTS = ['left', 'right'].flatMap((side) =>
  [
    ['UpperArm', 'LowerArm'],
    ['LowerArm', 'Hand'],
    ['UpperLeg', 'LowerLeg'],
    ['LowerLeg', 'Foot'],
  ].map((pair) => pair.map((part) => side + part)),
)

export const timesOf = (clip, from = 0, rate = 30) => {
  const count = Math.round((clip.duration - from) * rate)
  return Array.from({ length: count + 1 }, (_, i) => from + ((clip.duration - from) * i) / (count || 1))
}

/** Calls `read` at each time of a clip, and leaves the model as it was. */
export function play(scene, clip, times, read) {
  const mixer = new AnimationMixer(scene)
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play()
  action.clampWhenFinished = true
  const frames = times.map((time) => {
    action.paused = false
    action.time = time
    mixer.update(0)
    scene.updateMatrixWorld(true)
    return read(time)
  })
  mixer.stopAllAction()
  scene.updateMatrixWorld(true)
  return frames
}

/** For each time, where each of some nodes is. `facing` is a matrix that brings the figure to a common frame. */
export function jointPaths({ scene, nodes, facing }, clip, times) {
  const where = (node) => {
    const position = new Vector3().setFromMatrixPosition(node.matrixWorld)
    return facing ? position.applyMatrix4(facing) : position
  }
  return play(scene, clip, times, () =>
    Object.fromEntries(Object.entries(nodes).map(([key, node]) => [key, where(node)])),
  )
}

/** The mean angle in degrees between each limb segment of two sets of paths. */
export function limbErrors(a, b) {
  const direction = (frame, [from, to]) => frame[to].clone().sub(frame[from])
  const angle = (segment, i) => direction(a[i], segment).angleTo(direction(b[i], segment))
  return SEGMENTS.map((segment) => (a.reduce((sum, _, i) => sum + angle(segment, i), 0) / a.length) * (180 / Math.PI))
}

export function furthestApart(a, b) {
  return Math.max(...a.flatMap((frame, i) => Object.keys(frame).map((key) => frame[key].distanceTo(b[i][key]))))
}

/** A figure's height and its ankles' height, from the skin at its bind or, with no skin, from the joints. */
export function measureFigure({ scene, nodes }) {
  scene.updateMatrixWorld(true)
  const skins = scene.getObjectsByProperty('isSkinnedMesh', true)
  const world = (node) => new Vector3().setFromMatrixPosition(node.matrixWorld)
  const leg =
    world(nodes.leftUpperLeg).distanceTo(world(nodes.leftLowerLeg)) +
    world(nodes.leftLowerLeg).distanceTo(world(nodes.leftFoot))
  if (skins.length === 0) {
    const box = new Box3().setFromPoints(scene.getObjectsByProperty('isBone', true).map(world))
    return { leg, height: box.max.y - box.min.y, ankle: world(nodes.leftFoot).y }
  }
  const [low, high] = [[], []]
  for (const { skeleton, geometry, bindMatrix } of skins) {
    const bind = (node) =>
      new Vector3().setFromMatrixPosition(skeleton.boneInverses[skeleton.bones.indexOf(node)].clone().invert())
    const [hip, knee, ankle] = [nodes.leftUpperLeg, nodes.leftLowerLeg, nodes.leftFoot].map(bind)
    const scale = world(nodes.leftUpperLeg).distanceTo(world(nodes.leftLowerLeg)) / hip.distanceTo(knee)
    const up = hip.clone().sub(ankle).normalize().round()
    const box = new Box3().setFromBufferAttribute(geometry.attributes.position).applyMatrix4(bindMatrix)
    const ends = [box.min, box.max].map((corner) => corner.clone().sub(ankle).dot(up) * scale)
    low.push(Math.min(...ends))
    high.push(Math.max(...ends))
  }
  const [height, above, standing] = [Math.max(...high) - Math.min(...low), -Math.min(...low), world(nodes.leftFoot).y]
  // Not every figure has its soles on 0. Its nodes say where it stands, unless they are posed.
  const level = Math.abs(standing - world(nodes.rightFoot).y) < 0.002 * height
  return { leg, height, ankle: level ? standing : above }
}

/** Stand-ins for nodes, one above each ankle at the bind pose, which tell how far a skinned foot is tilted. */
export function footMarkers({ scene, nodes }) {
  const skeleton = scene.getObjectByProperty('isSkinnedMesh', true)?.skeleton
  const inverse = (node) => skeleton.boneInverses[skeleton.bones.indexOf(node)]
  const bind = (node) => new Vector3().setFromMatrixPosition(inverse(node).clone().invert())
  const markers = (skeleton ? ['left', 'right'] : []).map((side) => {
    const foot = nodes[`${side}Foot`]
    const above = bind(nodes[`${side}UpperLeg`]).sub(bind(foot)).normalize().round().add(bind(foot))
    const offset = new Matrix4().makeTranslation(above.applyMatrix4(inverse(foot)))
    return [
      `${side}FootAbove`,
      {
        get matrixWorld() {
          return foot.matrixWorld.clone().multiply(offset)
        },
      },
    ]
  })
  return Object.fromEntries(markers)
}

/**
 * The stretches in which a source's ankle is planted: with the foot flat to 5°, within 1 cm of its standing `level`, and slower
 * over the ground than 0.15 m/s and a tenth of the body's speed. `metre` is the source's units in a metre on a 1.75 m
 * figure. With no level, as in motion capture, the lowest that the ankle comes within a third of a second counts.
 */
export function plantedRuns(paths, times, foot, velocity, metre, level) {
  const flat = (frame) => !frame[`${foot}Above`] || frame[`${foot}Above`].clone().sub(frame[foot]).normalize().y > 0.996
  const levelAt = (i) =>
    level ?? Math.min(...paths.filter((_, k) => Math.abs(times[k] - times[i]) < 0.33).map((frame) => frame[foot].y))
  const stands = (i) => Math.abs(paths[i][foot].y - levelAt(i)) < 0.01 * metre && flat(paths[i])
  const limit = 0.15 * metre + 0.1 * velocity.length()
  const runs = [[]]
  for (let i = 0; i + 1 < paths.length; i++) {
    const speed = paths[i + 1][foot]
      .clone()
      .sub(paths[i][foot])
      .divideScalar(times[i + 1] - times[i])
      .add(velocity)
      .length()

    if (stands(i) && stands(i + 1) && speed < limit) runs.at(-1).push(i, i + 1)
    else if (runs.at(-1).length > 0) runs.push([])
  }
  return runs.filter((run) => run.length >= 4)
}

/** How far an ankle strays over the ground within any run, and from its standing height. */
export function footErrors(paths, times, foot, velocity, runs, level) {
  const errors = { slide: 0, height: 0 }
  for (const run of runs) {
    const points = run.map((i) => paths[i][foot].clone().addScaledVector(velocity, times[i]))
    for (const { x, y, z } of points) {
      errors.slide = Math.max(errors.slide, Math.hypot(x - points[0].x, z - points[0].z))
      errors.height = Math.max(errors.height, Math.abs(y - level))
    }
  }
  return errors
}
