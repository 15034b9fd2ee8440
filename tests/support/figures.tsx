import { renderScene } from 'backlot/headless'
import { useEffect, useRef } from 'react'
import { useStage } from '../../src/hooks/useStage.js'
import { scramble } from '../../src/systems/base/random.js'
import { Figures } from '../../src/systems/figures/figures.js'
import { FIGURE_CLIPS, Poses } from '../../src/systems/figures/poses.js'

const STANDING = { presence: 1, x: 0, y: 0, z: 0, heading: Math.PI, height: 1.75, look: 0, clip: 'idle', along: 0 }
const AT_EASE = { lastClip: 'idle', lastAlong: 0, lastWeight: 0, headTurn: 0, umbrella: 0 }

/** Puts some people in the first slots. By default each stands at the origin and faces +Z. */
export function place(poses, people) {
  poses.count = people.length
  people.forEach((person, slot) => {
    for (const [field, value] of Object.entries({ ...STANDING, ...AT_EASE, ...person }))
      poses[field][slot] = typeof value === 'string' ? FIGURE_CLIPS.indexOf(value) : value
  })
}

/** Walkers all over a square, a fifth of them under umbrellas. */
export function throng(count, side) {
  return Array.from({ length: count }, (_, i) => {
    const [x, z, turn, along] = [1, 2, 3, 4].map((salt) => scramble(i * 8 + salt) / 2 ** 32)
    const umbrella = i % 5 ? 0 : 1
    return { x: (x - 0.5) * side, z: (z - 0.5) * side, heading: turn * 7, look: i, clip: 'walk', along, umbrella }
  })
}

/** A scene that draws `poses`. With `cpu`, the device passes for one with no storage buffers. */
export async function openFigures({ cpu = false, capacity = 5000, ...options } = {}) {
  const poses = new Poses(capacity)
  const mounted = { figures: null, stage: null }
  function Drawn(looks) {
    const stage = useStage('test')
    const first = useRef(looks)
    useEffect(() => {
      if (cpu) stage.device.maxStorageBytes = 0
      const figures = new Figures(stage, { owner: '<Test>', poses, ...first.current })
      Object.assign(mounted, { figures, stage })
      return () => figures.dispose()
    }, [stage])
    useEffect(() => mounted.figures.set(looks))
    return null
  }
  const content = (looks, others) => (
    <>
      {looks && <Drawn {...looks} />}
      {others}
    </>
  )
  const settings = { width: 384, height: 144, seed: 7, quality: 'high', antialias: 'none', ...options }
  const scene = await renderScene(content({}, null), settings)

  return Object.assign(scene, {
    poses,
    mounted,
    /** With `null` for looks, the figures are unmounted. */
    show: (looks, others = null) => scene.rerender(content(looks, others)),
    aim(position, target, fov = 30) {
      scene.camera.position.set(...position)
      scene.camera.lookAt(...target)
      Object.assign(scene.camera, { fov }).updateProjectionMatrix()
    },
    /** Draws some people, or the same again, with no time passing. */
    async draw(people = null) {
      if (people) place(poses, people)
      await scene.step(1, { delta: 0 })
      const picture = { data: await scene.pixels(), width: scene.width, height: scene.height }
      return { ...picture, ...(await mounted.figures.stats()) }
    },
  })
}

/** The bounds, area and mean brightness of the opaque pixels in some columns. */
export function silhouette({ data, width, height }, [first, last] = [0, width]) {
  const shape = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity, area: 0, brightness: 0 }
  for (let y = 0; y < height; y++) {
    for (let x = Math.round(first); x < Math.round(last); x++) {
      const [r, g, b, a] = data.subarray((y * width + x) * 4)
      if (a < 255) continue
      shape.left = Math.min(shape.left, x)
      shape.right = Math.max(shape.right, x + 1)
      shape.top = Math.min(shape.top, y)
      shape.bottom = y + 1
      shape.area++
      shape.brightness += 0.2126 * r + 0.7152 * g + 0.0722 * b
    }
  }
  return { ...shape, height: shape.bottom - shape.top, brightness: shape.brightness / shape.area }
}
