import { act, render, renderHook, type RenderHookResult, type RenderResult } from '@testing-library/react'
import { Fragment, useEffect, type ComponentType, type ReactElement, type ReactNode } from 'react'
import { WorldProvider } from '../components/WorldProvider.js'
import { createWorld, type Seed, type WorldHandle } from '../systems/world/world.js'
import { hearKeys } from './keys.js'
import { resolveStep, type StepOptions } from './step.js'

export interface TestWorldOptions {
  /** Default: a new one. */
  world?: WorldHandle
  /** The seed of a new world. */
  seed?: Seed
  /** Mounts under `<StrictMode>`. Default false. */
  strict?: boolean
  /** Goes inside the world's provider and round what is rendered. */
  wrapper?: ComponentType<{ children: ReactNode }>
}

export interface TestWorld {
  world: WorldHandle
  /** Runs whole frames inside `act`, by default one of 1/60 s. */
  step(frames?: number, options?: StepOptions): void
}

interface Setup extends TestWorld {
  wrapper: ComponentType<{ children: ReactNode }>
  reactStrictMode: boolean | undefined
}

function Keys({ world }: { world: WorldHandle }): null {
  useEffect(() => hearKeys(world), [world])
  return null
}

function setUp({ seed, world = createWorld({ seed }), strict, wrapper: Wrapper = Fragment }: TestWorldOptions): Setup {
  return {
    world,
    reactStrictMode: strict,
    wrapper: ({ children }): ReactElement => (
      <WorldProvider world={world}>
        <Keys world={world} />
        <Wrapper>{children}</Wrapper>
      </WorldProvider>
    ),
    step(frames, options) {
      const { count, delta } = resolveStep(frames, options)
      for (let frame = 0; frame < count; frame++) act(() => world.scheduler.frame(delta))
    },
  }
}

/** Testing Library's `render` for a DOM component, in a world that you step by hand. It needs a DOM and no GPU. */
export function renderInWorld(element: ReactNode, options: TestWorldOptions = {}): RenderResult & TestWorld {
  const { world, step, ...rendering } = setUp(options)
  const result: RenderResult = render(element, rendering)
  return Object.assign(result, { world, step })
}

/** Testing Library's `renderHook`, in a world that you step by hand. It needs a DOM and no GPU. */
export function renderWorldHook<Result, Props>(
  hook: (props: Props) => Result,
  options: TestWorldOptions & { initialProps?: Props } = {},
): RenderHookResult<Result, Props> & TestWorld {
  const { world, step, ...rendering } = setUp(options)
  return { ...renderHook(hook, { ...rendering, initialProps: options.initialProps }), world, step }
}
