import { BandGig, ScreenGrade, Sky, Terrain, type BandMember, type GigHandle } from 'backlot'
import { useRef, useState, type ReactElement } from 'react'
import { DropZone } from '../support/DropZone.js'
import { Panel } from '../support/Panel.js'
import { messageOf, Problems } from '../support/Problems.js'
import { Viewpoint, type View } from './Viewpoint.js'

export interface PlayersProps {
  role: BandMember['role']
  from: 'front' | 'side'
  seed: number
}

/** Metres back from the front of the stage that a lone player is, and up to the middle of them. */
const MIDDLE = { singer: [0.7, 1], guitar: [0.85, 0.95], bass: [0.85, 0.95], drums: [3.6, 0.75] } as const

function viewOf({ role, from }: PlayersProps): View {
  const [z, y] = MIDDLE[role]
  return { of: 'stage', from: from === 'front' ? [-0.4, 1.5, z - 2.5] : [2.3, 1.5, z - 1], to: [0, y, z] }
}

/** One player, close up. Drop a humanoid model on the page to give it the part. */
export function Players(props: PlayersProps): ReactElement {
  const gig = useRef<GigHandle>(null)
  const [model, setModel] = useState<File>()
  const [problems, setProblems] = useState<string[]>([])
  const onError = (error: unknown): void => setProblems([messageOf(error)])
  return (
    <>
      <Sky hour={18.5} />
      <Terrain />
      <BandGig ref={gig} seed={props.seed} lineUp={[{ role: props.role, model }]} audience={0} onError={onError} />
      <Viewpoint gig={gig} view={viewOf(props)} />
      <ScreenGrade />
      <Panel title="Your own player">
        <DropZone title="Drop a model" onFiles={(files) => setModel(files[0])} onError={onError}>
          A humanoid GLB, VRM or FBX
        </DropZone>
        <Problems messages={problems} onDismiss={() => setProblems([])} />
      </Panel>
    </>
  )
}
