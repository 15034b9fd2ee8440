import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial, SphereGeometry } from 'three/webgpu'

const part = (name, geometry, position, color = '#b5651d') => {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color }))
  mesh.position.set(...position)
  return Object.assign(mesh, { name })
}

/** A deep-bodied guitar in centimetres, with its strings toward +Z and its neck along +Y. */
const guitar = () => [
  part('lower', new CylinderGeometry(19, 19, 9, 16).rotateX(Math.PI / 2), [0, 19, 0]),
  part('upper', new CylinderGeometry(14, 14, 9, 16).rotateX(Math.PI / 2), [0, 37, 0]),
  part('hole', new CylinderGeometry(4, 4, 1, 12).rotateX(Math.PI / 2), [0, 34, 4.3], '#111111'),
  part('neck', new BoxGeometry(5, 46, 2.4), [0, 63, 4.2], '#402818'),
  part('head', new BoxGeometry(7.5, 16, 1.5), [0, 94, 3.4]),
]

const microphone = () => [
  part('handle', new CylinderGeometry(1.8, 1.4, 16, 8), [0, 8, 0], '#cc2222'),
  part('ball', new SphereGeometry(3.2, 8, 6), [0, 18, 0], '#dddd44'),
]

/** In centimetres, about the stool, facing +Z. Each node is in the middle of what is struck. */
const kit = () =>
  [
    ['snare', 5, 70, 55],
    ['hat', 45, 82, 62],
    ['floorTom', -52, 66, 48],
    ['seat', 0, 50, -5],
  ].map(([name, ...at]) => part(name, new CylinderGeometry(16, 16, 8, 12).translate(0, -4, 0), at))

/** A model as a user might bring it. A guitar or a microphone lies at a careless angle, away from its origin. */
export function ownInstrument(role) {
  const model = new Group().add(...{ guitar, bass: guitar, singer: microphone, drums: kit }[role]())
  if (role !== 'drums') {
    model.rotation.set(role === 'bass' ? 2.6 : -0.3, 0.8, 0.4)
    model.position.set(30, -20, 10)
  }
  return Object.assign(new Group().add(model), { name: `own ${role}` })
}
