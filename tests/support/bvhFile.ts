import { JOINTS, WALK } from './modelFiles.js'

/** The figure's walk as BVH, in centimetres. With `positions`, every joint has six channels. */
export function figureBvh({ rename = (name) => name, order = 'ZXY', positions = '', frames = 5 } = {}) {
  const columns = []
  const block = ({ name, parent, offset }, indent) => {
    const centimetres = offset.map((x) => +(x * 100).toFixed(4))
    const moves = !parent || positions ? [...'XYZ'] : []
    columns.push((t) => [
      ...moves.map(
        (_, i) => (positions === 'added' ? 0 : centimetres[i]) + (!parent && i === 2 ? WALK.metres * 100 * t : 0),
      ),
      ...[...order].map((axis) => (name === 'LeftArm' && axis === 'Z' ? -WALK.drop : 0)),
    ])
    const channels = [...moves.map((axis) => `${axis}position`), ...[...order].map((axis) => `${axis}rotation`)]
    const children = JOINTS.filter((joint) => joint.parent === name).flatMap((child) => block(child, '\t'))
    const end = ['End Site', '{', `\tOFFSET 0 ${name === 'Head' ? 10 : 0} 0`, '}'].map((line) => `\t${line}`)
    const head = [`${parent ? 'JOINT' : 'ROOT'} ${rename(name)}`, '{', `\tOFFSET ${centimetres.join(' ')}`]
    const lines = [
      ...head,
      `\tCHANNELS ${channels.length} ${channels.join(' ')}`,
      ...(children.length ? children : end),
      '}',
    ]
    return lines.map((line) => indent + line)
  }
  const hierarchy = block(JOINTS[0], '')
  const motion = Array.from({ length: frames }, (_, i) => columns.flatMap((at) => at(i / (frames - 1))).join(' '))
  const timing = [`Frames: ${frames}`, `Frame Time: ${WALK.seconds / Math.max(frames - 1, 1)}`]
  return ['HIERARCHY', ...hierarchy, 'MOTION', ...timing, ...motion, ''].join('\n')
}
