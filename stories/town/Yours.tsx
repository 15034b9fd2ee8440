import { Crowd, Town, townFromGeoJSON, type MapPlan, type MapReport } from 'backlot'
import { useState, type ReactElement } from 'react'
import { DropZone } from '../support/DropZone.js'
import { Panel } from '../support/Panel.js'
import { messageOf, Problems } from '../support/Problems.js'

const MAP = /\.(geo)?json$/i
const CLIP = /\.bvh$/i
const MODEL = /\.(glb|gltf|vrm|fbx)$/i

interface Dropped {
  source: File
  files: File[]
}

function MapSummary({ report: { read, skipped } }: { report: MapReport }): ReactElement {
  return (
    <>
      <p>
        {read.ways} ways, {read.buildings} buildings and {read.places} places.
      </p>
      <details>
        <summary>What was skipped</summary>
        <ul>
          {skipped.map(({ reason, count }) => (
            <li key={reason}>
              {count} × {reason}
            </li>
          ))}
        </ul>
      </details>
    </>
  )
}

/** A town and a crowd made of whatever the visitor drops. What cannot be read leaves the last good one standing. */
export function Yours(): ReactElement {
  const [plan, setPlan] = useState<MapPlan>()
  const [cast, setCast] = useState<Dropped[]>([])
  const [clips, setClips] = useState<Dropped[]>([])
  const [problems, setProblems] = useState<string[]>([])
  const complain = (problem: unknown): void => setProblems((known) => [...new Set([...known, messageOf(problem)])])

  async function open(files: File[]): Promise<void> {
    const [maps, models, takes] = [MAP, MODEL, CLIP].map((kind) => files.filter(({ name }) => kind.test(name)))
    if (maps.length + models.length + takes.length === 0)
      return complain(`${files.map(({ name }) => name).join(', ')}: no map, model or clip is among these.`)
    setCast((known) => [...known, ...models.map((source) => ({ source, files }))])
    setClips((known) => [...takes.map((source) => ({ source, files })), ...known])
    for (const map of maps) {
      try {
        setPlan(townFromGeoJSON(await map.text()))
      } catch (error) {
        complain(`${map.name}: ${messageOf(error)}`)
      }
    }
  }

  function forget(): void {
    setCast([])
    setClips([])
  }

  return (
    <>
      <Town plan={plan}>
        <Crowd cast={cast} clips={clips} onError={complain} />
      </Town>
      <Panel title="Your streets, your people">
        <DropZone title="Drop a map and models" onFiles={open} onError={complain}>
          GeoJSON from OpenStreetMap; GLB, glTF, FBX or VRM people; BVH clips. Nothing is uploaded.
        </DropZone>
        <Problems messages={problems} onDismiss={(gone) => setProblems(problems.filter((other) => other !== gone))} />
        {plan && <MapSummary report={plan.report} />}
        {cast.length + clips.length > 0 && (
          <p>
            {[...cast, ...clips].map(({ source }) => source.name).join(', ')} <button onClick={forget}>Clear</button>
          </p>
        )}
      </Panel>
    </>
  )
}
