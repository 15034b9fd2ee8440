import { useEffect } from 'react'
import { useStage } from '../../src/hooks/useStage.js'
import { outdoorSize } from '../../src/systems/gig/platform.js'

/** A chorus that runs on the world's clock. Assign to its fields to change it. */
export function steadyBeat(world, bpm = 120) {
  return {
    bpm,
    get beats() {
      return (world.clock.time * this.bpm) / 60
    },
    playing: true,
    song: 0,
    section: 'chorus',
    sectionStart: 0,
    engaged: 1,
    energy: 1,
    cheer: 0,
  }
}

/** An outdoor stage at the origin, whose band faces +Z. */
export function outdoors(audience = 0) {
  const size = outdoorSize(audience)
  return { ...size, frame: { x: 0, y: size.rise, z: 0, heading: Math.PI }, room: null }
}

/** Mounts one part of a gig by itself. `make(stage, gig)` returns it, and must not change. */
export function GigPart({ make, platform }) {
  const stage = useStage('test')
  useEffect(() => {
    const gig = { seed: 'test', platform: platform ?? outdoors(), beat: steadyBeat(stage.world), on: true, shown: true }
    const part = make(stage, gig)
    return () => part.dispose()
  }, [stage, make, platform])
  return null
}
