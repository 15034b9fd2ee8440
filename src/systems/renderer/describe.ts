import type { WebGPURenderer } from 'three/webgpu'
import type { Backend } from '../../stores/status.js'
import { BacklotError } from '../base/errors.js'

/** What a renderer runs on. */
export interface RendererDescription {
  backend: Backend
  /** The adapter's name, as far as the browser tells it. */
  adapter: string
  /** Whether the adapter is a CPU standing in for a GPU. */
  software: boolean
  /** Pixels along a texture's side. */
  maxTextureSize: number
  /** Bytes in one storage buffer, or 0 where the vertex stage cannot read any. */
  maxStorageBytes: number
}

/** The handles that three's back ends hold and its types leave out. */
interface BackendHandles {
  device?: GPUDevice
  gl?: WebGL2RenderingContext
}

const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render/i

const CLASSIC_RENDERER = `this canvas has a classic WebGLRenderer, which cannot run node materials. Give the Canvas our renderer, which falls back to WebGL2 by itself:

  import { createRenderer } from 'backlot'
  <Canvas gl={createRenderer}>

or use <WorldCanvas> in place of <Canvas> and <World>.`

export function handlesOf(renderer: WebGPURenderer): BackendHandles {
  return renderer.backend as BackendHandles
}

function assertNodeRenderer(renderer: unknown): asserts renderer is WebGPURenderer {
  if (!(renderer as WebGPURenderer).isWebGPURenderer) throw new BacklotError('<World>', CLASSIC_RENDERER)
  if (!(renderer as WebGPURenderer).initialized) {
    throw new BacklotError('<World>', 'the renderer has not started. Await renderer.init(), or use createRenderer.')
  }
}

function describeDevice({ adapterInfo: info, limits }: GPUDevice): RendererDescription {
  const adapter = info?.description || [info?.vendor, info?.architecture].join(' ').trim() || 'unknown'
  const vertexBuffers = (limits as { maxStorageBuffersInVertexStage?: number }).maxStorageBuffersInVertexStage
  return {
    backend: 'webgpu',
    adapter,
    software: Boolean(info?.isFallbackAdapter) || SOFTWARE.test(`${adapter} ${info?.architecture} ${info?.device}`),
    maxTextureSize: limits.maxTextureDimension2D,
    maxStorageBytes: vertexBuffers === 0 ? 0 : Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize),
  }
}

function describeContext(gl: WebGL2RenderingContext): RendererDescription {
  const unmasked = gl.getExtension('WEBGL_debug_renderer_info')
  const adapter = String(gl.getParameter(unmasked?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER))
  return {
    backend: 'webgl2',
    adapter,
    software: SOFTWARE.test(adapter),
    maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE) as number,
    maxStorageBytes: 0,
  }
}

/** Reads the back end and the adapter of a renderer that has started. */
export function describeRenderer(renderer: WebGPURenderer): RendererDescription {
  assertNodeRenderer(renderer)
  const { device, gl } = handlesOf(renderer)
  return device ? describeDevice(device) : describeContext(gl!)
}
