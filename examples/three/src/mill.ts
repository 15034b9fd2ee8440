import {
  BoxGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardNodeMaterial,
  SphereGeometry,
  type BufferGeometry,
} from 'three/webgpu'

const paint = (color: string) => new MeshStandardNodeMaterial({ color, roughness: 0.9, flatShading: true })
const [plaster, stone, tiles, timber, cloth] = ['#efe2c8', '#8d8574', '#a5482e', '#4a3526', '#f6eedc'].map(paint)

function part(geometry: BufferGeometry, material: MeshStandardNodeMaterial, x: number, y: number, z: number): Mesh {
  const mesh = new Mesh(geometry, material)
  mesh.position.set(x, y, z)
  mesh.castShadow = mesh.receiveShadow = true
  return mesh
}

function createSail(quarter: number): Group {
  const bars = [1, 2, 3, 4, 5, 6, 7].map((bar) =>
    part(new BoxGeometry(1.5, 0.06, 0.08), timber, 0.5, 0.6 + bar * 0.7, 0),
  )
  return new Group()
    .add(part(new BoxGeometry(0.16, 5.8, 0.16), timber, 0, 2.9, 0), ...bars)
    .add(part(new BoxGeometry(1.1, 4.2, 0.02), cloth, 0.65, 3.4, -0.03))
    .rotateZ(((quarter + 0.4) * Math.PI) / 2)
}

/** A tower mill that faces +Z. It is plain three.js, and takes the world's light, haze and shadows as it is. */
export function createMill(): { mill: Group; sails: Group } {
  const sails = new Group().add(...[0, 1, 2, 3].map(createSail))
  sails.position.set(0, 8.8, 2.7)
  const mill = new Group().add(
    part(new CylinderGeometry(2.65, 2.8, 1.6, 14), stone, 0, 0.4, 0),
    part(new CylinderGeometry(1.7, 2.6, 8, 14), plaster, 0, 4.2, 0),
    part(new CylinderGeometry(2, 2, 0.2, 14), timber, 0, 8.1, 0),
    part(new SphereGeometry(1.9, 14, 5, 0, Math.PI * 2, 0, Math.PI / 2), tiles, 0, 8.2, 0),
    part(new CylinderGeometry(0.25, 0.25, 1.6, 8).rotateX(Math.PI / 2), timber, 0, 8.8, 2.1),
    part(new BoxGeometry(1, 2.1, 0.6), timber, 0, 1.05, 2.5),
    part(new BoxGeometry(0.55, 0.8, 0.4), timber, 0, 4.8, 1.95),
    sails,
  )
  return { mill, sails }
}
