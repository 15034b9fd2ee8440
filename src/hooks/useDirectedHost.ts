import { useStore, type RootState } from '@react-three/fiber'
import { useEffect } from 'react'
import type { Object3D } from 'three/webgpu'
import { Director } from '../systems/director/director.js'
import type { Controls } from '../systems/director/handover.js'
import type { Stage } from '../systems/stage/stage.js'

type Events = RootState['events']

function isOffStage({ backstage }: Stage, object: Object3D): boolean {
  let hidden = false
  object.traverseAncestors((ancestor) => {
    for (const location of backstage.locations.keys()) hidden ||= location.group === ancestor && !location.active
  })
  return hidden
}

/** Gives the director fiber's default controls, and has fiber's pointer pick from the picture that was drawn. */
export function useDirectedHost(stage: Stage): void {
  const store = useStore()
  useEffect(() => {
    const director = Director.of(stage.world)
    const follow = ({ controls }: RootState): void => void (director.controls = controls as Controls | null)
    follow(store.getState())
    const stopFollowing = store.subscribe(follow)

    let mounted = true
    const { compute, filter } = store.getState().events
    const ours: Pick<Events, 'compute' | 'filter'> = {
      compute(event, state, previous) {
        compute?.(event, state, previous)
        if (mounted) director.viewfinder.aim(state.raycaster.ray, state.pointer, state.camera)
      },
      filter(hits, state) {
        const shown = mounted ? hits.filter(({ object }) => !isOffStage(stage, object)) : hits
        return filter ? filter(shown, state) : shown
      },
    }
    store.getState().setEvents(ours)
    return () => {
      mounted = false
      stopFollowing()
      // Another may have wrapped ours since, and then goes on calling through it.
      const { events, setEvents } = store.getState()
      if (events.compute === ours.compute) setEvents({ compute, filter })
    }
  }, [stage, store])
}
