import { posix } from 'node:path'

/** What each layer of src may import, besides itself: other layers, and packages. */
const LAYERS = {
  stores: { layers: [], packages: ['zustand/vanilla'] },
  shaders: { layers: [], packages: ['three'] },
  systems: {
    layers: ['shaders', 'stores'],
    packages: ['three', 'pure-rand', 'simplex-noise', 'fast-png', 'jpeg-js', 'meshoptimizer'],
  },
  hooks: { layers: ['systems', 'stores'], packages: ['three', 'react', 'zustand', '@react-three/fiber'] },
  components: { layers: ['hooks', 'systems'], packages: ['three', 'react', 'zustand', '@react-three/fiber'] },
  testing: {
    layers: ['components', 'hooks', 'systems'],
    packages: ['three', 'react', '@react-three/fiber', '@testing-library/react'],
  },
  headless: {
    layers: ['testing', 'systems'],
    packages: ['three', 'react', '@react-three/fiber', 'fast-png', 'sharp', 'webgpu', 'node:'],
  },
  pipeline: {
    layers: ['systems', 'headless'],
    packages: [
      'three',
      'fast-png',
      '@gltf-transform',
      'meshoptimizer',
      'draco3dgltf',
      'gltf-validator',
      'rolldown',
      'sharp',
      'valibot',
      'node:',
    ],
  },
}

/** The folders of src/systems that any feature may import. Every other folder there is a feature. */
const BASE_SYSTEMS = [
  'base',
  'world',
  'ground',
  'renderer',
  'stage',
  'input',
  'rig',
  'model',
  'retarget',
  'cast',
  'animator',
  'actions',
  'touch',
  'plan',
  'figures',
  'actor',
  'props',
  'rooms',
]

const FIBER_ADAPTER = 'hooks/useFiberDriver.ts'

function checkImport(file, specifier) {
  const [layer, folder] = file.split('/')
  const rules = LAYERS[layer]
  if (!specifier.startsWith('.')) {
    const allowed = rules.packages.some(
      (name) => specifier === name || specifier.startsWith(name.endsWith(':') ? name : `${name}/`),
    )
    return allowed ? null : `${layer} may not import the package ${specifier}`
  }
  const [toLayer, toFolder] = posix.join(posix.dirname(file), specifier).split('/')
  if (toLayer !== layer) return rules.layers.includes(toLayer) ? null : `${layer} may not import ${toLayer}`
  if (layer !== 'systems' || folder === 'index.ts' || folder === toFolder || BASE_SYSTEMS.includes(toFolder))
    return null
  return `${folder} may not import the feature ${toFolder}; features meet through the world`
}

/** The faults in one source file, whose path is given from src. */
export function checkLayers(file, source) {
  if (file === 'index.ts') return []
  if (!LAYERS[file.split('/')[0]]) return ['it is in no known layer']
  const code = source.replace(/\/\*[\s\S]*?\*\/|`(?:\\.|[^`\\])*`|^\s*\/\/.*$/gm, '')
  const specifiers = [...code.matchAll(/(?<!['"])\b(?:from|import)\s*\(?\s*['"]([^'"]+)['"]/g)].map((match) => match[1])
  const faults = specifiers.map((specifier) => checkImport(file, specifier)).filter(Boolean)
  if (file.startsWith('pipeline/') && /^import (?!type )[^']*'[./]*\/headless\//m.test(code))
    faults.push('pipeline may import headless only on demand, since it needs React')
  if (file !== FIBER_ADAPTER && /\buseFrame\b/.test(code)) faults.push(`only ${FIBER_ADAPTER} may call useFrame`)
  return faults
}
