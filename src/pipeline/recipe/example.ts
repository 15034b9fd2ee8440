import { mkdir, readdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { Document, NodeIO, type Accessor, type GLTF, type Node, type TypedArray } from '@gltf-transform/core'
import type { AnimationClip, BufferAttribute } from 'three/webgpu'
import { show } from '../../systems/base/errors.js'
import { appearanceOf } from '../../systems/cast/appearance.js'
import { castClip } from '../../systems/cast/castRig.js'
import type { CastClipName } from '../../systems/cast/clips.js'
import { createPersonGeometry } from '../../systems/cast/person.js'
import { createCastBones } from '../../systems/cast/skeleton.js'

const PATHS: Record<string, GLTF.AnimationChannelTargetPath> = { position: 'translation', quaternion: 'rotation' }
const PEOPLE = { 'village/baker': 3, 'village/smith': 8, 'harbour/pilot': 14 } as const
const CLIPS: readonly CastClipName[] = ['idle', 'walk', 'run', 'jump', 'wave', 'dance1']

/** A GLB of the built-in cast's skeleton, with one seed's person on it or none, and some clips. */
export function castGlb(seed: number | null, clips: readonly AnimationClip[]): Promise<Uint8Array> {
  const document = new Document()
  const buffer = document.createBuffer()
  const accessor = (type: GLTF.AccessorType, values: ArrayLike<number>): Accessor =>
    document
      .createAccessor()
      .setType(type)
      .setArray(values as TypedArray)
      .setBuffer(buffer)
  const bones = createCastBones()
  const nodes = new Map<string, Node>()
  const scene = document.createScene()
  for (const { name, position, parent } of bones) {
    nodes.set(name, document.createNode(name).setTranslation(position.toArray()))
    ;(parent ? nodes.get(parent.name)! : scene).addChild(nodes.get(name)!)
  }
  bones[0].updateMatrixWorld(true)
  const binds = Float32Array.from(bones.flatMap(({ matrixWorld }) => matrixWorld.clone().invert().elements))
  const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', binds))
  for (const node of nodes.values()) skin.addJoint(node)

  if (seed !== null) {
    const { attributes, index } = createPersonGeometry(appearanceOf(seed))
    const floats = (name: string, size: number): Float32Array =>
      Float32Array.from({ length: attributes[name].count * size }, (_, i) =>
        (attributes[name] as BufferAttribute).getComponent(Math.floor(i / size), i % size),
      )
    const primitive = document
      .createPrimitive()
      .setMaterial(document.createMaterial('clothes').setMetallicFactor(0).setRoughnessFactor(0.8))
      .setIndices(accessor('SCALAR', Uint16Array.from(index!.array)))
      .setAttribute('POSITION', accessor('VEC3', floats('position', 3)))
      .setAttribute('NORMAL', accessor('VEC3', floats('normal', 3)))
      .setAttribute('COLOR_0', accessor('VEC3', floats('color', 3)))
      .setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.from(floats('skinIndex', 4))))
      .setAttribute('WEIGHTS_0', accessor('VEC4', floats('skinWeight', 4)))
    scene.addChild(document.createNode('person').setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin))
  }

  for (const { name, tracks } of clips) {
    const animation = document.createAnimation(name)
    for (const { name: target, times, values } of tracks) {
      const [bone, property] = target.split('.')
      const output = accessor(property === 'quaternion' ? 'VEC4' : 'VEC3', values)
      const sampler = document.createAnimationSampler().setInput(accessor('SCALAR', times)).setOutput(output)
      const channel = document.createAnimationChannel().setTargetNode(nodes.get(bone)!).setTargetPath(PATHS[property])
      animation.addSampler(sampler).addChannel(channel.setSampler(sampler))
    }
  }
  return new NodeIO().writeBinary(document)
}

/** Fills a new or empty folder with source files to try the pipeline on. */
export async function writeExample(folder: string): Promise<void> {
  if ((await readdir(folder).catch(() => [])).length > 0)
    throw new Error(`${show(folder)} is not empty. Name a new folder for the example.`)
  const put = async (name: string, bytes: Promise<Uint8Array>): Promise<void> => {
    const path = join(folder, `${name}.glb`)
    await mkdir(dirname(path), { recursive: true })
    await writeFile(path, await bytes)
  }
  for (const [name, seed] of Object.entries(PEOPLE)) await put(name, castGlb(seed, []))
  for (const name of CLIPS) await put(`clips/${name}`, castGlb(null, [castClip(name)]))
}
