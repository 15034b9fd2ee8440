import { useDirector, useFilm, useGround, useTick, useWorld, type Shot } from 'backlot'
import { useRef, useState, type ReactElement, type RefObject } from 'react'
import type { Object3D } from 'three/webgpu'
import { Panel } from '../support/Panel.js'

function Button({ label, onClick }: { label: string; onClick: () => void }): ReactElement {
  return (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  )
}

export function ManoeuvrePanel(): ReactElement {
  const director = useDirector()
  const { events } = useWorld()
  const [left, setLeft] = useState(false)
  return (
    <Panel title="Manoeuvres">
      {['bank', 'dive', 'climb', 'kick', 'roll', 'shake'].map((kind) => (
        <Button key={kind} label={kind} onClick={() => director.enqueue({ kind, dir: left ? -1 : 1 })} />
      ))}
      <Button label="Emit intrusion" onClick={() => events.emit({ kind: 'intrusion' })} />
      <Button label="Cancel all" onClick={director.cancel} />
      <label>
        <input type="checkbox" checked={left} onChange={(event) => setLeft(event.target.checked)} /> To the left
      </label>
    </Panel>
  )
}

export function ShotPanel({ runner }: { runner: RefObject<Object3D | null> }): ReactElement {
  const director = useDirector()
  const ground = useGround()
  const [cuts, setCuts] = useState(false)
  const shoot = (kind: Shot['kind']): void => {
    const subject = kind === 'follow' || kind === 'frame' ? runner : ([0, ground.heightAt(0, 0) + 1.1, 0] as const)
    director.shoot({ kind, subject, size: kind === 'frame' ? 3 : 1.8, blend: cuts ? 0 : 2 })
  }
  return (
    <Panel title="Shots">
      {(['orbit', 'dolly', 'crane', 'follow', 'frame'] as const).map((kind) => (
        <Button key={kind} label={kind} onClick={() => shoot(kind)} />
      ))}
      <Button label="Release" onClick={() => director.release()} />
      <label>
        <input type="checkbox" checked={cuts} onChange={(event) => setCuts(event.target.checked)} /> Cut
      </label>
    </Panel>
  )
}

export function FilmPanel({ locations }: { locations: string[] }): ReactElement {
  const { location, destination, beat, paused, go, pause, resume, skip, restart } = useFilm()
  const where = destination ? `On the way to the ${destination}` : location ? `In the ${location}` : 'Loading'
  return (
    <Panel title="The film">
      <p>{beat ? `${where}: ${beat.act}, ${beat.shot?.kind ?? 'flight'}` : where}</p>
      {locations.map((name) => (
        <Button key={name} label={`To the ${name}`} onClick={() => go(name)} />
      ))}
      <Button label={paused ? 'Resume' : 'Pause'} onClick={paused ? resume : pause} />
      {beat && <Button label="Skip" onClick={skip} />}
      <Button label="Restart" onClick={restart} />
    </Panel>
  )
}

/** Starts one transition, some seconds after the film has opened. */
export function SetOff({ to, after }: { to: string; after: number }): null {
  const { location, go } = useFilm()
  const left = useRef(after)
  useTick('simulate', (delta) => {
    if (location && left.current > 0 && (left.current -= delta) <= 0) go(to)
  })
  return null
}
